#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "game/match/virtual_peers.hpp"

namespace cohort::game {

/// A scenario under the shipped rules, with people in the first seats.
[[nodiscard]] Plan scenario_plan(std::string_view scenario, int people);

/// `VirtualPeers` that each draw a frame sixty times a second.
class VirtualMatch {
public:
    static constexpr net::Duration kFrame{16'667};

    using Options = VirtualPeers::Options;

    /// All that one computer's screen has shown.
    struct Computer {
        Frame frame;
        std::vector<std::string> notices;
        std::vector<ChatLine> chat;
    };

    /// A computer for each person in the plan. They are numbered like their seats.
    VirtualMatch(const Plan& plan, Options options);

    [[nodiscard]] Computer& operator[](int number) { return computers_.at(number - 1); }
    [[nodiscard]] Peer& peer(int number) { return *peers_.peer(number); }
    [[nodiscard]] net::Time now() const { return peers_.now(); }

    void run_for(net::Duration duration);
    /// False if the time runs out first.
    [[nodiscard]] bool run_until(const std::function<bool()>& done, net::Duration longest);

    void crash(int number) { peers_.crash(number); }
    /// A new process on a crashed computer, which knows only the address of `through`.
    void rejoin(int number, int through) { peers_.rejoin(number, {&through, 1}); }
    /// Returns the new computer's number.
    int add_spectator(int through);
    /// Cuts or mends all of a computer's links.
    void set_unplugged(int number, bool unplugged);

private:
    void draw();

    VirtualPeers peers_;
    net::Time next_frame_;
    std::vector<Computer> computers_;
};

} // namespace cohort::game
