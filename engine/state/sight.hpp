#pragma once

#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"
#include "engine/state/tile_bits.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// What the seats of one team see together.
struct TeamSight {
    SeatSet seats;
    TileBits visible;
    TileBits explored;

    static void fields(auto& self, auto& field) {
        field("seats", self.seats);
        field("visible", self.visible);
        field("explored", self.explored);
    }
};

/// A spot that a seat sees for a while, because it was attacked from there.
struct Glimpse {
    Tile tile;
    Tick until = 0;
    Seat seat;

    static void fields(auto& self, auto& field) {
        field("tile", self.tile);
        field("until", self.until);
        field("seat", self.seat);
    }
};

/// The fog of war. Who sees a unit is in its `Body::seen_by`.
struct Sight {
    std::vector<TeamSight> teams;
    PerSeat<std::uint8_t> team_of; ///< Indexes `teams`. Meaningless for nature.
    SeatSet stale;                 ///< Seats with a unit that has changed tile, come or gone.
    std::vector<Glimpse> glimpses;
    bool all_visible = false;

    [[nodiscard]] TeamSight& operator[](Seat seat) { return teams[team_of[seat]]; }
    [[nodiscard]] const TeamSight& operator[](Seat seat) const { return teams[team_of[seat]]; }

    /// The seats that see a tile of the map.
    [[nodiscard]] SeatSet watchers(Tile tile) const {
        SeatSet seats;
        for (const TeamSight& team : teams) {
            seats.bits |= team.visible[tile] ? team.seats.bits : 0;
        }
        return seats;
    }

    static void fields(auto& self, auto& field) {
        field("teams", self.teams);
        field("team_of", self.team_of);
        field("stale", self.stale);
        field("glimpses", self.glimpses);
        field("all_visible", self.all_visible);
    }
};

} // namespace cohort::engine
