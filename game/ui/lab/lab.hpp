#pragma once

#include <deque>
#include <map>
#include <memory>

#include "game/match/virtual_peers.hpp"

namespace cohort::game {

/// How the lab's match is set up.
struct LabOptions {
    static constexpr int kFewestPeers = 2;
    static constexpr int kMostPeers = 4;

    int peers = 3;
    bool classic = true; ///< Turns pinned at 200 ms + 2, which are easier to follow than `auto`.
    net::Faults faults{.delay = std::chrono::milliseconds{60}};
    std::uint64_t seed = 1;
};

/// One datagram's trip.
struct Hop {
    enum class Fate { Travels, Lost, Dropped };

    std::uint64_t id = 0; ///< The network's; zero if it was lost on being sent.
    net::Seat from{};
    net::Seat to{};
    net::Time sent;
    net::Time arrives; ///< Or would have.
    net::Time ends;    ///< When it arrives, or is lost.
    std::size_t bytes = 0;
    Fate fate = Fate::Travels;
    bool followed = false; ///< Sent while its receiver still lacked the followed command.
};

/// The life of the one command that is being followed.
struct CommandTrace {
    net::Seat seat{};
    net::CommandNumber number = 0;
    net::Time given;
    net::TurnNumber given_in = 0;
    std::optional<net::Time> sent;
    net::TurnNumber stamp = 0; ///< Once it is sent.
    net::PerSeat<std::optional<net::Time>> arrived;
    net::PerSeat<std::optional<net::Time>> ran;
};

/// A stretch of a peer's life: a turn, a stall, or a time out of the match.
struct ActivitySpan {
    enum class Kind { Turn, Stall, Joining, Down };

    Kind kind = Kind::Down;
    net::TurnNumber turn = 0;
    net::Time since;
};

/// One of the lab's computers.
struct LabNode {
    net::Seat seat{};
    Peer* peer = nullptr; ///< Null while it is crashed.
    net::SessionStatus status;
    Frame frame; ///< The last that it showed.
    std::map<engine::Tick, std::uint64_t> hashes;
    std::deque<ActivitySpan> spans;
    net::Time wanders_at;

    /// Whether its process runs and still has a part in the match.
    [[nodiscard]] bool alive() const {
        return peer != nullptr && status.phase != net::Phase::Ended;
    }
};

/// Real peers on the virtual network, on a clock that can be stopped and stepped. It draws nothing.
class Lab {
public:
    /// How much of the past is kept in `hops` and `spans`.
    static constexpr net::Duration kMemory = std::chrono::seconds{4};
    static constexpr net::Duration kKickAfter = std::chrono::seconds{4};

    Lab(std::shared_ptr<const engine::Rules> rules, const LabOptions& options);
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;

    void run_for(net::Duration duration);
    /// Runs until all who play have begun another turn, or for two turns' time if they cannot.
    void step_turn();
    /// Has each node fetch what it should draw now.
    void collect_frames();

    /// Sends a seat's soldiers to a place, and follows the command.
    void order(net::Seat seat, engine::Vec place);
    /// Whether each peer gives orders of its own now and then, so that there is something to see.
    void set_wandering(bool on) { wandering_ = on; }
    /// False if the datagram is no longer in flight.
    bool drop(std::uint64_t hop_id);
    void set_cut(net::Seat from, net::Seat to, bool cut);
    void set_faults(const net::Faults& faults) { peers_.network().set_faults(faults); }
    void corrupt(net::Seat seat);
    void crash(net::Seat seat);
    /// Starts a new process for the seat, which rejoins.
    void restart(net::Seat seat);

    [[nodiscard]] net::Time now() const { return peers_.now(); }
    [[nodiscard]] bool wandering() const { return wandering_; }
    [[nodiscard]] bool is_cut(net::Seat from, net::Seat to) const;
    [[nodiscard]] std::span<const LabNode> nodes() const { return nodes_; }
    [[nodiscard]] const LabNode& node(net::Seat seat) const;
    [[nodiscard]] const std::deque<Hop>& hops() const { return hops_; }
    [[nodiscard]] const std::optional<CommandTrace>& trace() const { return trace_; }
    /// Whether another peer had the same hash as this one, at the newest tick that can be compared.
    [[nodiscard]] std::optional<bool> hash_agrees(net::Seat seat) const;

private:
    [[nodiscard]] LabNode& edit(net::Seat seat);
    /// Takes up the process that now runs on the node's computer.
    void adopt(LabNode& node);
    void run_until(net::Time end, const std::function<bool()>& done);
    void note_hop(net::Seat from, net::Seat to, std::size_t bytes, const net::Flight* flight);
    void observe(LabNode& node);
    void extend_trace(LabNode& node);
    void wander(LabNode& node);

    VirtualPeers peers_;
    net::Dice dice_;
    std::vector<LabNode> nodes_;
    std::deque<Hop> hops_;
    std::optional<CommandTrace> trace_;
    bool wandering_ = true;
};

} // namespace cohort::game
