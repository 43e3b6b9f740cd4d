#pragma once

#include "engine/core/grid.hpp"
#include "engine/core/random.hpp"
#include "engine/paths/path_grid.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/setup.hpp"
#include "engine/state/combat.hpp"
#include "engine/state/entities.hpp"
#include "engine/state/fog_memory.hpp"
#include "engine/state/motion.hpp"
#include "engine/state/player.hpp"
#include "engine/state/pool.hpp"
#include "engine/state/position_history.hpp"
#include "engine/state/sight.hpp"
#include "engine/state/terrain.hpp"

#include <cstdint>
#include <memory>

namespace cohort::engine {

/// The course of the match as a whole.
struct Course {
    Resources market_prices;
    Outcome outcome;
    std::uint32_t last_march = 0;      ///< Always zero. Match files and hashes include it.
    std::uint32_t scripted_orders = 0; ///< How many of the scenario's orders have been given.
    std::int32_t peak_units = 0;       ///< The most that the seats have had together.

    static void fields(auto& self, auto& field) {
        field("market_prices", self.market_prices);
        field("outcome", self.outcome);
        field("last_march", self.last_march);
        field("scripted_orders", self.scripted_orders);
        field("peak_units", self.peak_units);
    }
};

/// The whole state of a match at one tick. A plain value: copies are independent, and share what
/// is big and seldom changes. Assigning to an existing world reuses its memory.
struct World {
    std::shared_ptr<const Rules> rules;
    std::shared_ptr<const MatchSetup> setup;

    Tick tick = 0;
    Random random;
    Course course;
    PerSeat<Player> players;
    Terrain terrain;
    Pool<Unit> units;
    Pool<Building> buildings;
    Motion motion;
    Combat combat;
    Sight sight;
    PositionHistory history;
    FogMemory memory;

    // These follow from the rest, and are not saved.
    PathGrid paths;
    Grid<std::uint16_t> plots; ///< The slot of the started building on each tile, plus one.

    [[nodiscard]] const UnitKind& kind(const Unit& unit) const { return (*rules)[unit.kind]; }
    [[nodiscard]] const BuildingKind& kind(const Building& building) const {
        return (*rules)[building.kind];
    }
    [[nodiscard]] const SeatStats& stats(Seat seat) const { return *players[seat].stats; }
    [[nodiscard]] const Stats& stats(const Unit& unit) const {
        return stats(unit.owner)[unit.kind];
    }
    [[nodiscard]] const Stats& stats(const Building& building) const {
        return stats(building.owner)[building.kind];
    }

    [[nodiscard]] Vec position(UnitId unit) const { return motion[unit].position; }
    /// The seat's team, itself included.
    [[nodiscard]] SeatSet allies(Seat seat) const { return players[seat].allies; }
    [[nodiscard]] bool under_treaty() const { return tick < setup->treaty_ticks; }

    /// The building on a tile of the map, if work on it has begun; else null.
    [[nodiscard]] const Building* building_at(Tile tile) const {
        const std::uint16_t plot = plots[tile];
        return plot == 0 ? nullptr : &buildings.at_slot(plot - 1U);
    }

    /// Each of these is a subsystem with a hash of its own.
    static void fields(auto& self, auto& field) {
        field("tick", self.tick);
        field("random", self.random);
        field("course", self.course);
        field("players", self.players);
        field("terrain", self.terrain);
        field("units", self.units);
        field("buildings", self.buildings);
        field("motion", self.motion);
        field("combat", self.combat);
        field("sight", self.sight);
        field("history", self.history);
        field("memory", self.memory);
    }
};

} // namespace cohort::engine
