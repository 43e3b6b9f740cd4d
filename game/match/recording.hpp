#pragma once

#include <memory>
#include <optional>

#include "game/match/frame_mailbox.hpp"
#include "game/match/match.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/waiting_orders.hpp"
#include "game/records/match_lock.hpp"
#include "net/session/status.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

class Recorder;
struct ResumePoint;

/// Tells a `Recorder` what a session and its world have done. If the options name no place to
/// record, or until there is a world that counts, it does nothing.
class Recording {
public:
    Recording(const PeerOptions& options, FrameMailbox& frame_mailbox,
              const WaitingOrders& waiting);
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// Who takes part; none in solo play.
    void set_players(std::vector<net::RosterSeat> players) { players_ = std::move(players); }
    /// It counts only if there are players.
    void set_match(const NetworkMatch& match) { match_ = match; }
    /// For a founding member. `resumed` may be null.
    void begin(const engine::World& world, engine::Seat seat, const ResumePoint* resumed);
    /// A joiner's recording begins with its first.
    void take(const engine::World& world, engine::Seat seat, const net::LoadSnapshot& snapshot);
    void begin_turn(const net::Turn& turn, net::Time now);
    void stepped(const engine::World& world, std::span<const format::RecordedCommand> applied,
                 std::span<const engine::Event> events, std::optional<std::uint64_t> hash);
    void note_stalls(const net::SessionStatus& status);
    void keep_shortcuts(const format::Shortcuts& shortcuts);
    void retract(engine::Tick tick);

    void save(const engine::World* world, const std::filesystem::path& file, const SaveDone& done);
    /// Waits until all is written.
    void end(const engine::World& world);

private:
    void name_match();
    /// Holds the lock for as long as this process plays the match undecided.
    void lock_unless_decided(const engine::World& world);

    const PeerOptions& options_;
    FrameMailbox& frame_mailbox_;
    const WaitingOrders& waiting_;
    std::vector<net::RosterSeat> players_;
    NetworkMatch match_;
    bool seated_ = false; ///< In a network match.
    std::optional<MatchLock> lock_;
    std::unique_ptr<Recorder> recorder_;
    net::Time flushed_at_;
    std::uint32_t second_ = 0;
    std::uint64_t stalls_noted_ = 0;
    std::optional<std::uint32_t> rewound_to_;
    bool pace_noted_ = false;
};

} // namespace cohort::game
