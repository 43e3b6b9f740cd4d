#pragma once

#include <cstdint>

#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

/// How every seat stood at one moment.
struct GraphSample {
    struct SeatStats {
        std::int32_t gathered = 0;
        std::int32_t villagers = 0;
        std::int32_t army = 0;
        std::int32_t score = 0;

        static void fields(auto& self, auto& field) {
            field("gathered", self.gathered);
            field("villagers", self.villagers);
            field("army", self.army);
            field("score", self.score);
        }
    };

    engine::Tick tick = 0;
    engine::PerSeat<SeatStats> seats;

    static void fields(auto& self, auto& field) {
        field("tick", self.tick);
        field("seats", self.seats);
    }
};

/// A point of each of the end screen's graphs.
[[nodiscard]] GraphSample sample_of(const engine::World& world);

} // namespace cohort::game
