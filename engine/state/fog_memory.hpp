#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/state/terrain.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// A building as some seats saw it last.
struct Ghost {
    SeatSet seats;
    BuildingId id;
    BuildingKindId kind;
    Seat owner;
    TileRect area;
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    std::int32_t progress = 0;
    std::int32_t crop = 0;

    static void fields(auto& self, auto& field) {
        field("seats", self.seats);
        field("id", self.id);
        field("kind", self.kind);
        field("owner", self.owner);
        field("area", self.area);
        field("hp", self.hp);
        field("max_hp", self.max_hp);
        field("progress", self.progress);
        field("crop", self.crop);
    }
};

/// A tile whose deposit changed while some seats were not looking.
struct StaleTile {
    SeatSet seats;
    Tile tile;
    DepositKindId was;

    static void fields(auto& self, auto& field) {
        field("seats", self.seats);
        field("tile", self.tile);
        field("was", self.was);
    }
};

/// What seats remember of the map under their fog.
struct FogMemory {
    std::vector<Ghost> ghosts;
    std::vector<StaleTile> stale_tiles;

    /// The terrain's deposits with each seat's stale tiles laid over them. Not saved.
    PerSeat<DepositGrid> deposits;

    static void fields(auto& self, auto& field) {
        field("ghosts", self.ghosts);
        field("stale_tiles", self.stale_tiles);
    }
};

} // namespace cohort::engine
