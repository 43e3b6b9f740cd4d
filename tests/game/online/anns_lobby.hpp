#pragma once

#include <thread>

#include <gmock/gmock.h>

#include "engine/rules/rules.hpp"
#include "game/base/system/real_time.hpp"
#include "game/online/lobby/lobby_job.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {

using Stage = LobbyView::Stage;

inline bool soon(const std::function<bool()>& condition) {
    const net::Time deadline = real_time() + std::chrono::minutes{2};
    while (!condition() && real_time() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return condition();
}

inline std::vector<std::string> names_in(const engine::MatchSetup& setup) {
    std::vector<std::string> names(setup.seats.size());
    std::ranges::transform(setup.seats, names.begin(), &engine::SeatSetup::name);
    return names;
}

inline Plan plan_for(int people) {
    Plan plan{.rules = engine::shipped_rules()};
    plan.setup.map_size = engine::MapSize::Small;
    for (int person = 0; person < people; ++person) {
        engine::add_seat(plan.setup, engine::Controller::Person);
    }
    return plan;
}

inline void add_idle_bot(Plan& plan, net::MatchOptions& /*options*/) {
    add_bot(plan.setup, {"idle", {}}).name = "Bot";
}

/// Ann hosts on this machine. Everyone has a data folder of their own.
struct AnnsLobby : testing::Test {
    OnlineOptions online(const std::string& name) const {
        return {.name = name, .local = true, .port = 0, .folder = homes / name};
    }

    std::unique_ptr<LobbyJob> arrive(const std::string& name) {
        auto guest = LobbyJob::join(online(name), {ann->view().invite}).value();
        EXPECT_TRUE(soon([&] { return guest->view().stage != Stage::Connecting; }));
        return guest;
    }

    bool may_start() {
        return soon([&] { return ann->view().obstacle.empty(); });
    }

    test::ScratchFolder homes;
    std::unique_ptr<LobbyJob> ann = LobbyJob::host(online("Ann"), {plan_for(1)}).value();
};

} // namespace cohort::game
