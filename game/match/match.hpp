#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/commands/command.hpp"
#include "game/base/errors/result.hpp"
#include "game/match/frame.hpp"
#include "game/records/save_done.hpp"
#include "game/records/seat_numbers.hpp"
#include "net/session/status.hpp"
#include "net/virtual/faults.hpp"

namespace cohort::game {

/// A running match as its player meets it. No call waits for the simulation or the network.
class Match {
public:
    Match() = default;
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    virtual ~Match() = default;

    /// What to draw now, and what has happened since the last call. One caller asks, once a frame.
    [[nodiscard]] virtual Frame frame() = 0;
    /// The numbers for banners and the overlay: who is awaited, votes, pause, speed, progress.
    [[nodiscard]] virtual net::SessionStatus status() const = 0;
    /// Whether other people take part.
    [[nodiscard]] virtual bool networked() const = 0;
    /// Set once this process's part is over. A victory alone does not end it.
    [[nodiscard]] virtual std::optional<Finish> finish() const = 0;
    /// Every seat's statistics, ten game seconds apart. Empty while the player's view has fog.
    [[nodiscard]] virtual std::vector<GraphSample> graph_samples() const = 0;

    /// Gives an order for the player's seat. Its `seat` and `seen` are filled in here.
    virtual void give(engine::Command command) = 0;
    /// For a spectator or a defeated team: see through one seat's eyes, or nature's to see all.
    virtual void watch(engine::Seat seat) = 0;
    virtual void set_prediction(bool on) = 0;
    virtual void set_paused(bool paused) = 0;
    virtual void set_speed(std::int32_t percent) = 0;
    /// The line comes back in a frame, like everyone else's.
    virtual void chat(std::string text, bool allies_only) = 0;
    virtual void vote_kick(engine::Seat seat, bool kick) = 0;
    virtual void continue_alone() = 0;
    /// Whether `save` has anything to write.
    [[nodiscard]] virtual bool can_save() const { return false; }
    /// Replaces the file by the match so far, in one step. Play goes on meanwhile.
    virtual void save(const std::filesystem::path& /*file*/, const SaveDone& /*done*/) {}
    /// The player's control groups and bookmarks have changed. Saves keep them.
    virtual void keep_shortcuts(const format::Shortcuts& /*shortcuts*/) {}
    /// Says goodbye. `finish` follows within two seconds.
    virtual void leave() = 0;

    /// What is done on purpose to this process's outgoing datagrams.
    [[nodiscard]] virtual net::Faults faults() const = 0;
    virtual void set_faults(const net::Faults& faults) = 0;
    /// Spoils this process's world once, to see the repair at work.
    virtual void corrupt() = 0;
};

} // namespace cohort::game
