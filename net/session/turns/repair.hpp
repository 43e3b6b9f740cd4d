#pragma once

#include "net/session/turns/snapshots.hpp"
#include "net/session/turns/turn_dispatcher.hpp"

#include <functional>

namespace cohort::net {

/// A member's part in desync repairs, as the recipient or as the source. Both save their worlds
/// after the turn that names them; the recipient plays on until the source's arrives, then loads it
/// and runs the turns since again.
class Repair {
public:
    /// How to reach another member.
    struct Post {
        std::function<void(Seat source, const RepairRequest&)> ask;
        std::function<void(Seat recipient, const RepairSnapshot&)> donate;
    };

    Repair(Seat seat, TurnDispatcher& turns, Baselines& baselines, Post post)
        : seat_{seat}, turns_{turns}, baselines_{baselines}, post_{std::move(post)} {}

    void after_turn(const Turn& turn);
    void provide_snapshot(TurnTicket ticket, const Bytes& world);
    void take(Seat from, RepairRequest request);
    void take(Seat from, const RepairSnapshot& snapshot);

private:
    struct Case {
        Seat source{};
        TurnNumber turn = 0;
        std::uint32_t tick = 0;
        std::uint32_t desync_tick = 0;
        std::optional<Bytes> our_world;
        std::optional<Bytes> donated_world;
    };

    void open(const Turn& turn, const TurnNote& note);
    void advance(Seat recipient);

    Seat seat_;
    TurnDispatcher& turns_;
    Baselines& baselines_;
    Post post_;
    PerSeat<std::optional<Case>> cases_;
    /// A recipient may ask before we have reached the turn that names us.
    PerSeat<std::optional<RepairRequest>> requests_;
    SeatSet open_;
};

} // namespace cohort::net
