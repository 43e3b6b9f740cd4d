#pragma once

#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/limits.hpp"
#include "engine/rules/resources.hpp"
#include "engine/rules/seat_stats.hpp"
#include "engine/state/refusal.hpp"

#include <array>
#include <cstdint>
#include <memory>

namespace cohort::engine {

/// What a seat has done so far. Its stock is always what it began with, plus `gathered`, `traded`
/// and `received`, less `spent` and `sent`.
struct Tally {
    Resources gathered;
    Resources spent;  ///< Less refunds.
    Resources traded; ///< Bought less sold, and the gold for it.
    Resources sent;   ///< In tribute, with the fee.
    Resources received;
    std::int32_t commands = 0;
    std::int32_t units_trained = 0;
    std::int32_t units_lost = 0;
    std::int32_t units_killed = 0;
    std::int32_t buildings_lost = 0;
    std::int32_t buildings_razed = 0;
    std::int64_t value_destroyed = 0; ///< What its victims had cost.

    bool operator==(const Tally&) const = default;

    static void fields(auto& self, auto& field) {
        field("gathered", self.gathered);
        field("spent", self.spent);
        field("traded", self.traded);
        field("sent", self.sent);
        field("received", self.received);
        field("commands", self.commands);
        field("units_trained", self.units_trained);
        field("units_lost", self.units_lost);
        field("units_killed", self.units_killed);
        field("buildings_lost", self.buildings_lost);
        field("buildings_razed", self.buildings_razed);
        field("value_destroyed", self.value_destroyed);
    }
};

enum class Standing : std::uint8_t { Absent, Playing, Defeated, Resigned, Count };

/// What belongs to a seat and has no place on the map.
struct Player {
    Standing standing = Standing::Absent;
    Resources stock;
    Advancement advancement;
    Tally tally;
    Vec home;             ///< Where it began.
    bool settled = false; ///< It has had a vital building, so it cannot do without one.
    bool crowned = false; ///< It began a regicide match with a king.
    bool bell_rung = false;
    Tick falls_at = 0; ///< When it is defeated unless it has a vital building again; else zero.

    // These follow from the set-up and the rest of the world, and are not saved.
    SeatSet allies; ///< Itself too.
    SeatSet foes;   ///< The seats that it may hurt now: never nature, and nobody during a treaty.
    std::shared_ptr<const SeatStats> stats;
    std::int32_t population = 0;
    std::int32_t housing = 0;
    std::int32_t unit_limit = 0; ///< Its share of the match's.
    TechnologySet researching;
    std::array<std::uint16_t, limits::kKinds> finished_buildings{}; ///< By kind.

    [[nodiscard]] bool playing() const { return standing == Standing::Playing; }
    [[nodiscard]] std::int32_t count(BuildingKindId kind) const {
        return finished_buildings[kind.index];
    }
    /// How many units it may have now.
    [[nodiscard]] std::int32_t population_cap() const {
        return housing < unit_limit ? housing : unit_limit;
    }

    static void fields(auto& self, auto& field) {
        field("standing", self.standing);
        field("stock", self.stock);
        field("advancement", self.advancement);
        field("tally", self.tally);
        field("home", self.home);
        field("settled", self.settled);
        field("crowned", self.crowned);
        field("bell_rung", self.bell_rung);
        field("falls_at", self.falls_at);
    }
};

/// A seat's points.
struct Score {
    std::int32_t economy = 0;
    std::int32_t military = 0;
    std::int32_t technology = 0;
    std::int32_t exploration = 0;

    [[nodiscard]] std::int32_t total() const {
        return economy + military + technology + exploration;
    }
    bool operator==(const Score&) const = default;
};

/// How the match ended, once it has.
struct Outcome {
    enum class Cause : std::uint8_t { Undecided, Conquest, Wonder, Regicide, Score, Count };

    Cause cause = Cause::Undecided;
    SeatSet winners; ///< Whole teams, with their fallen. Empty if the last teams fell together.
    Tick tick = 0;

    [[nodiscard]] bool over() const { return cause != Cause::Undecided; }
    bool operator==(const Outcome&) const = default;

    static void fields(auto& self, auto& field) {
        field("cause", self.cause);
        field("winners", self.winners);
        field("tick", self.tick);
    }
};

} // namespace cohort::engine
