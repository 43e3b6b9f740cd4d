#pragma once

#include "net/lockstep/mesh/role.hpp"

namespace cohort::net {

/// A member's part in desync repairs, as the patient or as the donor. Both save their worlds after
/// the turn that names them; the patient plays on until the donor's arrives, then loads it and runs
/// the turns since again.
class Repair {
public:
    Repair(Mesh& mesh, const Membership& membership) : mesh_{mesh}, membership_{membership} {}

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
    [[nodiscard]] Peer* peer_at(Seat seat) const;

    Mesh& mesh_;
    const Membership& membership_;
    PerSeat<std::optional<Case>> cases_;
    /// A patient may ask before we have reached the turn that names us.
    PerSeat<std::optional<RepairRequest>> requests_;
    SeatSet open_;
};

} // namespace cohort::net
