#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/ids.hpp"
#include "engine/rules/scenario.hpp"

namespace cohort::engine {

struct Rules;

enum class MapType : std::uint8_t { Plains, Forest, River, Highlands, Arena };
enum class MapSize : std::uint8_t { Small, Medium, Large };

// What files and flags call each choice, in the order of its enum.
inline constexpr std::array<std::string_view, 5> kMapTypeIds{"plains", "forest", "river",
                                                             "highlands", "arena"};
inline constexpr std::array<std::string_view, 3> kMapSizeIds{"small", "medium", "large"};
inline constexpr std::array<std::string_view, 5> kVictoryIds{"none", "conquest", "wonder",
                                                             "regicide", "score"};
inline constexpr std::array<std::string_view, 3> kRevealIds{"normal", "explored", "all"};

inline constexpr std::int32_t kDefaultMaxUnits = 250;
inline constexpr std::array<std::int32_t, 3> kUnitsPerSeatPresets{75, 125, 200};

/// Who gives a seat's orders at the start.
enum class Controller : std::uint8_t { Person, Bot, Nobody };

struct SeatSetup {
    std::string name;
    std::uint8_t colour = 0;             ///< From 0 to 7.
    CivilisationId civilisation;         ///< None: plain rules, with no bonus and nothing unique.
    std::uint8_t team = 0;               ///< Zero: on its own.
    std::int32_t handicap_percent = 100; ///< Above 100 helps: see `Advancement`.
    Controller controller = Controller::Person;
    std::string bot;        ///< A level, or the name of the script.
    std::string bot_script; ///< The source of a player's own script, so that any peer can run it.

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("colour", self.colour);
        field("civilisation", self.civilisation);
        field("team", self.team);
        field("handicap_percent", self.handicap_percent);
        field("controller", self.controller);
        field("bot", self.bot);
        field("bot_script", self.bot_script);
    }
};

/// All the choices made before a match. With the rules, it decides the starting world.
struct MatchSetup {
    std::vector<SeatSetup> seats; ///< Seat 1 comes first.
    std::uint64_t seed = 0;
    MapType map = MapType::Plains;
    MapSize map_size = MapSize::Medium;
    Victory victory = Victory::Conquest;
    std::int32_t time_limit_ticks = 0; ///< The best score wins then. Zero: no limit.
    std::uint8_t stockpile = 0;        ///< Indexes `StartRules::stockpiles`.
    Age start_age = 1;
    Reveal reveal = Reveal::Normal;
    std::int32_t speed_percent = 100;
    std::int32_t treaty_ticks = 0;             ///< Until then, seats cannot hurt each other.
    std::int32_t max_units = kDefaultMaxUnits; ///< On the whole map.
    std::optional<Scenario> scenario;          ///< Takes the place of the generated map.

    /// Seat 1 to the last that is taken.
    [[nodiscard]] std::span<const Seat> taken_seats() const {
        return std::span{kPlayerSeats}.first(seats.size());
    }
    /// Each seat's equal share of `max_units`.
    [[nodiscard]] std::int32_t units_per_seat() const;

    static void fields(auto& self, auto& field) {
        field("seats", self.seats);
        field("seed", self.seed);
        field("map", self.map);
        field("map_size", self.map_size);
        field("victory", self.victory);
        field("time_limit_ticks", self.time_limit_ticks);
        field("stockpile", self.stockpile);
        field("start_age", self.start_age);
        field("reveal", self.reveal);
        field("speed_percent", self.speed_percent);
        field("treaty_ticks", self.treaty_ticks);
        field("max_units", self.max_units);
        field("scenario", self.scenario);
    }
};

/// Adds a seat with a name and colour of its own.
SeatSetup& add_seat(MatchSetup& setup, Controller controller);

/// Plays `scenario`: takes over its victory and what it says of seats, and adds any that are
/// missing, with nobody in them.
void use_scenario(MatchSetup& setup, Scenario scenario);

/// Gives each seat without a civilisation one, from the seed, repeating none while others are left.
void draw_civilisations(MatchSetup& setup, const Rules& rules);

} // namespace cohort::engine
