#pragma once

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/engine/support/test_match.hpp"
#include "tests/game/bots/support/bot_match.hpp"

// What the tests of the shipped levels share.

namespace cohort::game {

inline constexpr engine::Seat kFirst{1};
inline constexpr engine::Seat kSecond{2};
inline constexpr std::int32_t kMinute = 60;

inline BotScript level(std::string name) {
    return {std::move(name), {}};
}

inline void expect_no_faults(const BotMatch& match) {
    for (const BotMatch::Record& record : match.records) {
        EXPECT_EQ(record.fault, "");
    }
}

/// A town with trees, berries and idle villagers, on open ground.
inline engine::TestMatch hamlet(const engine::TestMatch::Adjust& adjust = {}) {
    engine::TestMatch scene{72, 40, adjust};
    scene.place(kFirst, "town_centre", {14, 18});
    scene.spawn(kFirst, "villager", {20, 20}, 8);
    for (std::int32_t y = 16; y < 24; ++y) {
        scene.deposit("tree", {10, y});
        scene.deposit("berries", {y - 3, 14});
    }
    scene.stock(kFirst) = {{1'000, 1'000, 1'000, 1'000}};
    return scene;
}

/// A level at the first seat of a scene, and nobody at the others.
inline BotMatch played_by(std::string name, const engine::TestMatch& scene) {
    BotMatch match{scene.world};
    match.seat(kFirst, level(std::move(name)));
    return match;
}

/// Plays a second at a time. False if the time runs out first.
inline bool run_until(BotMatch& match, std::int32_t seconds, const std::function<bool()>& done) {
    for (; seconds > 0 && !done(); --seconds) {
        match.run_seconds(1);
    }
    expect_no_faults(match);
    return done();
}

/// How many of the first seat's units, or buildings, are of a kind.
inline std::int64_t count_of(const BotMatch& match, std::string_view kind) {
    const auto is_one = [&](const auto& entity) {
        return entity.owner == kFirst && match.world.kind(entity).id == kind;
    };
    std::int64_t count = 0;
    for (const engine::Unit& unit : match.world.units) {
        count += is_one(unit) ? 1 : 0;
    }
    for (const engine::Building& building : match.world.buildings) {
        count += is_one(building) && building.finished() ? 1 : 0;
    }
    return count;
}

} // namespace cohort::game
