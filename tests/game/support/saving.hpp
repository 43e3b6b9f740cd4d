#pragma once

#include <filesystem>
#include <future>

#include <gmock/gmock.h>

#include "game/match/peer.hpp"
#include "game/match/replay/fast_forward.hpp"

// What the tests of saving share.

namespace cohort::game {

/// A solo match on a virtual clock.
struct Solo {
    Solo(Plan plan, PeerOptions options)
        : peer{solo_entry(now, std::move(plan)), std::move(options), [this] { return now; }} {}

    void run_to(engine::Tick tick) {
        while (std::ignore = peer.update(), peer.report().tick < tick) {
            now = peer.next_deadline();
        }
    }

    net::Time now{};
    Peer peer;
};

inline Result<> save_now(Peer& peer, const std::filesystem::path& file) {
    std::promise<Result<>> saved;
    peer.save(file, [&](const Result<>& result) { saved.set_value(result); });
    peer.simulate();
    return saved.get_future().get();
}

/// The report of a file that has passed verification.
inline Report verified(const std::filesystem::path& path) {
    Playback playback = Playback::open(open_match_file(path).value(), 0).value();
    playback.be_thorough();
    Report report = fast_forward(playback, {}).value();
    EXPECT_EQ(verification_failure(playback), std::nullopt);
    return report;
}

} // namespace cohort::game
