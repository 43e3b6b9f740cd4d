#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "game/match/peer.hpp"
#include "net/virtual/network.hpp"

namespace cohort::game {

/// A scenario under the shipped rules, with people in the first seats.
[[nodiscard]] Plan scenario_plan(std::string_view scenario, int people);

/// Whole peers, worlds and all, on the virtual network. Each draws a frame sixty times a second.
class VirtualMatch {
public:
    static constexpr net::Duration kFrame{16'667};

    struct Options {
        net::MatchOptions match;
        net::Faults link;
        PeerOptions peer;
        std::uint64_t seed = 1;
    };

    /// One computer, and all that its screen has shown.
    struct Computer {
        net::Identity identity;
        std::unique_ptr<Peer> peer; ///< Null after a crash.
        Frame frame;
        std::vector<std::string> notices;
        std::vector<ChatLine> chat;
    };

    /// A computer for each person in the plan. They are numbered like their seats.
    VirtualMatch(const Plan& plan, Options options);
    VirtualMatch(const VirtualMatch&) = delete;
    VirtualMatch& operator=(const VirtualMatch&) = delete;

    [[nodiscard]] Computer& operator[](int number) { return computers_.at(number - 1); }
    [[nodiscard]] Peer& peer(int number) { return *(*this)[number].peer; }
    [[nodiscard]] net::Time now() const { return now_; }

    void run_for(net::Duration duration);
    /// False if the time runs out first.
    [[nodiscard]] bool run_until(const std::function<bool()>& done, net::Duration longest);

    void crash(int number) { (*this)[number].peer.reset(); }
    /// A new process on a crashed computer, which knows only the address of `through`.
    void rejoin(int number, int through);
    /// Returns the new computer's number.
    int add_spectator(int through);
    /// Cuts or mends all of a computer's links.
    void set_unplugged(int number, bool unplugged);

private:
    [[nodiscard]] net::LocalPeer local_peer(int number);
    void launch(int number, Entry entry);
    void serve_all();

    Options options_;
    net::Time now_;
    net::Time next_frame_;
    net::VirtualNetwork network_;
    net::Entropy entropy_;
    std::vector<Computer> computers_;
};

} // namespace cohort::game
