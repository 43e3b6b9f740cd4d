#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/rules/resources.hpp"

namespace cohort::engine {

/// How a match is won. Conquest also wins under every other way but `None`.
enum class Victory : std::uint8_t { None, Conquest, Wonder, Regicide, Score };

/// How much of the map each seat knows from the start.
enum class Reveal : std::uint8_t { Normal, Explored, All };

/// One tile of a scenario. Forest is grass with `NatureRules::forest` on it.
enum class ScenarioTile : std::uint8_t { Grass, Dirt, Sand, Water, Cliff, Forest };

[[nodiscard]] constexpr bool is_open(ScenarioTile tile) {
    return tile <= ScenarioTile::Sand;
}

/// A square block of units, at most a tile apart, centred on a tile.
struct ScenarioUnits {
    Seat seat{};
    UnitKindId kind;
    std::int32_t count = 1;
    Tile at{};
    std::uint16_t group = 0; ///< Indexes `Scenario::groups`.
    std::uint8_t facing = 1;

    static void fields(auto& self, auto& field) {
        field("seat", self.seat);
        field("kind", self.kind);
        field("count", self.count);
        field("at", self.at);
        field("group", self.group);
        field("facing", self.facing);
    }
};

/// A finished building.
struct ScenarioBuilding {
    Seat seat{};
    BuildingKindId kind;
    Tile at{}; ///< Its lowest x and y.

    static void fields(auto& self, auto& field) {
        field("seat", self.seat);
        field("kind", self.kind);
        field("at", self.at);
    }
};

struct ScenarioDeposit {
    DepositKindId kind;
    Tile at{};
    std::int32_t amount = 0;

    static void fields(auto& self, auto& field) {
        field("kind", self.kind);
        field("at", self.at);
        field("amount", self.amount);
    }
};

/// An order that a group is given when the clock reaches `tick`.
struct ScenarioOrder {
    enum class Verb : std::uint8_t { Move, AttackMove, Gather, Stop, Patrol };

    std::int32_t tick = 0;
    std::uint16_t group = 0;
    Verb verb = Verb::Move;
    Tile to{};

    static void fields(auto& self, auto& field) {
        field("tick", self.tick);
        field("group", self.group);
        field("verb", self.verb);
        field("to", self.to);
    }
};

/// What a scenario says of one seat. What it leaves out comes from the match's set-up.
struct ScenarioSeat {
    std::string name;
    CivilisationId civilisation;
    std::uint8_t team = 0; ///< Zero: on its own.
    std::optional<Age> age;
    std::optional<Resources> resources;
    std::vector<TechnologyId> technologies;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("civilisation", self.civilisation);
        field("team", self.team);
        field("age", self.age);
        field("resources", self.resources);
        field("technologies", self.technologies);
    }
};

/// A hand-made start. Only what it lists exists.
struct Scenario {
    std::string name;
    std::string description;
    Victory victory = Victory::None;
    std::int32_t time_limit_ticks = 0;
    Reveal reveal = Reveal::Normal;
    std::optional<Tile> camera; ///< Where the view opens.
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<ScenarioTile> terrain;   ///< Row by row.
    std::vector<ScenarioSeat> seats;     ///< From seat 1 to the highest that it mentions.
    std::vector<std::string> groups{""}; ///< Group 0 is "no group".
    std::vector<ScenarioUnits> units;
    std::vector<ScenarioBuilding> buildings;
    std::vector<ScenarioDeposit> deposits;
    std::vector<ScenarioOrder> orders; ///< By tick, and within one in the order given.

    [[nodiscard]] bool contains(Tile tile) const {
        return tile.x >= 0 && tile.y >= 0 && tile.x < width && tile.y < height;
    }
    [[nodiscard]] std::size_t index_of(Tile tile) const {
        return static_cast<std::size_t>(tile.y) * width + tile.x;
    }
    [[nodiscard]] ScenarioTile at(Tile tile) const { return terrain[index_of(tile)]; }

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("description", self.description);
        field("victory", self.victory);
        field("time_limit_ticks", self.time_limit_ticks);
        field("reveal", self.reveal);
        field("camera", self.camera);
        field("width", self.width);
        field("height", self.height);
        field("terrain", self.terrain);
        field("seats", self.seats);
        field("groups", self.groups);
        field("units", self.units);
        field("buildings", self.buildings);
        field("deposits", self.deposits);
        field("orders", self.orders);
    }
};

} // namespace cohort::engine
