#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "net/session/status.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

/// A world's hash by the whole game second.
using Hashes = std::map<std::int32_t, std::uint64_t>;

/// What `--report` tells of a match. Without one, it is all zeros.
struct Report {
    struct Player {
        engine::Seat seat;
        std::string name;
        std::string civilisation;
        int team = 0;
        int age = 0;
        int commands = 0;
        int units_lost = 0;
        int gathered = 0;
    };

    struct Unit {
        engine::Seat seat;
        std::string kind;
        std::string group;
        double x = 0;
        double y = 0;
        int hp = 0;
        double walked = 0;
        bool idle = false;
    };

    engine::Seat seat;
    std::uint64_t seed = 0;
    engine::Tick tick = 0;
    engine::SeatSet winners;
    int peak_units = 0;
    std::uint64_t frames = 0;
    Hashes hashes;
    std::vector<Player> players;
    std::vector<Unit> units;
    net::SessionStatus net;
};

/// Fills in all that a world can tell.
void describe(const engine::World& world, Report& report);

[[nodiscard]] std::string to_json(const Report& report);

} // namespace cohort::game
