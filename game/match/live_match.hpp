#pragma once

#include <thread>

#include "game/match/peer.hpp"
#include "game/match/transport.hpp"

namespace cohort::game {

/// While one exists, a solo `LiveMatch` has no threads, and its time passes only here. So a match
/// in a window goes the same way however fast the machine is.
class HandCrank {
public:
    HandCrank();
    HandCrank(const HandCrank&) = delete;
    HandCrank& operator=(const HandCrank&) = delete;
    ~HandCrank();

    /// Whether there is a match to turn.
    [[nodiscard]] bool engaged() const { return peer_ != nullptr; }
    void turn(net::Duration duration);

private:
    friend class LiveMatch;

    Peer* peer_ = nullptr;
    net::Time now_;
};

/// A peer on the real clock. The session has one thread and the simulation another, so a dragged
/// window stalls nobody and a slow tick delays no ack.
class LiveMatch {
public:
    /// Solo play has no transport.
    LiveMatch(Entry entry, PeerOptions options, std::shared_ptr<Transport> transport);
    ~LiveMatch();
    LiveMatch(const LiveMatch&) = delete;
    LiveMatch& operator=(const LiveMatch&) = delete;

    [[nodiscard]] Match& match() { return peer_; }
    /// Null in solo play.
    [[nodiscard]] Transport* transport() const { return transport_.get(); }

    /// Leaves the match if that is still to do, ends the threads and sums up.
    Report stop();

private:
    void run_network(const std::stop_token& stop);
    void run_simulation(const std::stop_token& stop);
    void end_threads();

    HandCrank* crank_;
    Peer peer_;
    std::shared_ptr<Transport> transport_;
    std::jthread network_;
    std::jthread simulation_;
};

} // namespace cohort::game
