#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "game/match/peer.hpp"
#include "net/virtual/network.hpp"

namespace cohort::game {

/// Whole peers, worlds and all, on the virtual network, driven by one thread on a clock that only
/// `run_until` moves. Computers are numbered from 1, the players' like their seats.
class VirtualPeers {
public:
    struct Options {
        net::MatchOptions match;
        net::Faults link;
        PeerOptions peer;
        std::uint64_t seed = 1;
    };

    /// For whoever looks on. Each may be left empty.
    struct Hooks {
        /// A computer, crashed or not, has had its turn; what it said is not yet sent.
        std::function<void(int number)> served;
        /// `flight` is null if the datagram was lost at once.
        std::function<void(int from, int to, std::size_t bytes, const net::Flight* flight)> sent;
    };

    /// A computer for each person in the plan.
    VirtualPeers(const Plan& plan, Options options, Hooks hooks = {});
    VirtualPeers(const VirtualPeers&) = delete;
    VirtualPeers& operator=(const VirtualPeers&) = delete;
    ~VirtualPeers() = default;

    /// Moves the clock on until `done`, and returns false if `end` comes first.
    bool run_until(net::Time end, const std::function<bool()>& done);
    /// Lets one computer act on what it has just been told.
    void serve(int number);

    void crash(int number) { computers_.at(number - 1).peer.reset(); }
    /// A new process on the computer, which knows only the addresses of `through`.
    void rejoin(int number, std::span<const int> through);
    /// Returns the new computer's number.
    int add_spectator(int through);
    /// Cuts or mends one direction.
    void set_cut(int from, int to, bool cut);
    [[nodiscard]] bool is_cut(int from, int to) const;

    /// Null while the computer is crashed.
    [[nodiscard]] Peer* peer(int number) const { return computers_.at(number - 1).peer.get(); }
    [[nodiscard]] int size() const { return static_cast<int>(computers_.size()); }
    [[nodiscard]] net::Time now() const { return now_; }
    [[nodiscard]] net::VirtualNetwork& network() { return network_; }

private:
    struct Computer {
        net::Identity identity;
        std::unique_ptr<Peer> peer;
    };

    int add_computer();
    [[nodiscard]] net::LocalPeer local_peer(int number);
    void launch(int number, MatchEntry entry);
    void join(int number, std::span<const int> through, bool spectate);
    void serve_all();

    Options options_;
    Hooks hooks_;
    net::Time now_;
    net::VirtualNetwork network_;
    net::Entropy entropy_;
    std::optional<net::HubLocation> hub_;
    std::vector<Computer> computers_;
};

} // namespace cohort::game
