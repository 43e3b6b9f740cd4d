#pragma once

#include "tests/net/support/story.hpp"

namespace cohort::net {

/// For what holds wherever the hub is: in the first seat's game, or (the parameter) on a server.
class EitherHub : public testing::TestWithParam<bool> {
protected:
    [[nodiscard]] static MatchPlan star(MatchPlan plan) {
        plan.options.star = true;
        plan.options.on_server = GetParam();
        return plan;
    }
    /// As `SimulatedMatch` names it.
    [[nodiscard]] static Seat hub() { return GetParam() ? Seat::None : kOne; }

    static void spoil(SimulatedMatch& match, Seat seat, const Faults& faults) {
        match.network().set_faults(match.address_of(seat), match.address_of(hub()), faults);
        match.network().set_faults(match.address_of(hub()), match.address_of(seat), faults);
    }
    static void cut_off(SimulatedMatch& match, Seat seat) {
        match.cut(seat, hub());
        match.cut(hub(), seat);
    }
};

inline std::string hub_name(const testing::TestParamInfo<bool>& on_server) {
    return on_server.param ? "OnAServer" : "InAGame";
}

/// Every player who is awake gives a command each 100 ms.
inline void play_busily(SimulatedMatch& match, Duration length) {
    for (const Time end = match.now() + length; match.now() < end;) {
        for (const Seat seat : match.players()) {
            if (match.peer(seat).awake(match.now())) {
                match.give(seat);
            }
        }
        match.run_for(match.dice().between(50ms, 150ms));
    }
}

} // namespace cohort::net
