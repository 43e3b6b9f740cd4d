#pragma once

#include "net/session/turns/playback.hpp"
#include "net/session/turns/snapshots.hpp"

#include <functional>

namespace cohort::net {

/// A member's part in desync repairs, as the patient or as the donor. Both save their worlds after
/// the turn that names them; the patient plays on until the donor's arrives, then loads it and runs
/// the turns since again.
class Repair {
public:
    /// How to reach another member.
    struct Post {
        std::function<void(Seat donor, const RepairRequest&)> ask;
        std::function<void(Seat patient, const RepairSnapshot&)> donate;
    };

    Repair(Seat seat, Playback& playback, Baselines& baselines, Post post)
        : seat_{seat}, playback_{playback}, baselines_{baselines}, post_{std::move(post)} {}

    void after_turn(const Turn& turn);
    void provide_snapshot(TurnTicket ticket, const Bytes& world);
    void take(Seat from, RepairRequest request);
    void take(Seat from, const RepairSnapshot& snapshot);

private:
    struct Case {
        Seat donor{};
        TurnNumber turn = 0;
        std::uint32_t tick = 0;
        std::uint32_t desync_tick = 0;
        std::optional<Bytes> our_world;
        std::optional<Bytes> donated_world;
    };

    void open(const Turn& turn, const TurnNote& note);
    void advance(Seat patient);

    Seat seat_;
    Playback& playback_;
    Baselines& baselines_;
    Post post_;
    PerSeat<std::optional<Case>> cases_;
    /// A patient may ask before we have reached the turn that names us.
    PerSeat<std::optional<RepairRequest>> requests_;
    SeatSet open_;
};

} // namespace cohort::net
