#pragma once

#include "net/session/turns/bundle.hpp"

namespace cohort::net {

/// Tells apart the processes that hold one seat in turn. The founders' is zero.
using Life = std::uint32_t;

/// Counts the decisions taken. Each one is agreed among the members that the one before left.
using Era = std::uint32_t;

/// So many turns' bundles are kept after they have run, for members that are behind.
inline constexpr TurnNumber kTurnsKept = 256;
/// Bundles further ahead of the next turn than this are refused.
inline constexpr TurnNumber kTurnsAhead = 192;

/// Consecutive bundles of one seat.
struct BundleTail {
    Seat seat{};
    TurnNumber first = 0;
    std::vector<Bytes> bundles;

    [[nodiscard]] TurnNumber end() const { return first + static_cast<TurnNumber>(bundles.size()); }

    void fields(auto& wire) {
        seat_field(wire, seat);
        wire.number(first);
        wire.list(bundles, 2 * (kTurnsKept + kTurnsAhead),
                  [&](Bytes& bundle) { wire.bytes(bundle, kMaxBundleBytes); });
    }
};

/// A member goes at the end of `tail`. The bundles travel with the decision, so whoever learns it
/// can run up to there, though the only peer that had them has since gone too.
struct Departure {
    KickReason reason{};
    MatchId split_into = 0;
    BundleTail tail;

    void fields(auto& wire) {
        wire.choice(reason, KickReason::Vote);
        wire.number(split_into);
        wire.value(tail);
    }
};

struct Admission {
    Seat seat{};
    Life life = 0;
    TurnNumber first = 0;      ///< The first turn that waits for its bundle.
    TurnNumber needs_from = 0; ///< It has the turns before this from its sponsor.
    std::vector<Address> addresses;

    void fields(auto& wire) {
        seat_field(wire, seat);
        wire.fixed(life);
        wire.number(first);
        wire.number(needs_from);
        wire.list(addresses, kMaxAddresses);
    }
};

/// A change of members. An empty one keeps everyone.
struct Decision {
    std::vector<Departure> departures;
    std::optional<Admission> admission;

    void fields(auto& wire) {
        wire.list(departures, kMaxSeats);
        wire.optional(admission);
    }
};

/// One attempt at a decision: Paxos calls it a ballot.
struct Epoch {
    std::uint32_t number = 0;
    Seat seat{};

    auto operator<=>(const Epoch&) const = default;

    void fields(auto& wire) {
        wire.number(number);
        wire.choice(seat, kLastSeat);
    }
};

/// What a member has bound itself to in one era.
struct Pledge {
    Era era = 0;
    Epoch promised;
    Epoch accepted_in;
    std::optional<Decision> accepted;

    void fields(auto& wire) {
        wire.number(era);
        wire.value(promised);
        wire.value(accepted_in);
        wire.optional(accepted);
    }
};

struct Prepare {
    Era era = 0;
    Epoch epoch;
    SeatSet lost;
    SeatSet outsiders;         ///< Those of the lost that a split leaves behind.
    TurnNumber tails_from = 0; ///< No member needs bundles from before this.
    TurnNumber headroom = 0;   ///< For an admission: how many turns may run meanwhile.

    void fields(auto& wire) {
        wire.number(era);
        wire.value(epoch);
        wire.value(lost);
        wire.value(outsiders);
        wire.number(tails_from);
        wire.number(headroom, kTurnsAhead / 2);
    }
};

/// The answer to `Prepare`. With a pledge to a higher epoch it refuses that, or a `Propose`.
struct Promise {
    Pledge pledge;
    std::vector<BundleTail> tails; ///< What it holds from each of the lost.
    TurnNumber fence = 0;          ///< For an admission: it will not run this turn until decided.

    void fields(auto& wire) {
        wire.value(pledge);
        wire.list(tails, kMaxSeats);
        wire.number(fence);
    }
};

struct Propose {
    Era era = 0;
    Epoch epoch;
    Decision decision;

    void fields(auto& wire) {
        wire.number(era);
        wire.value(epoch);
        wire.value(decision);
    }
};

struct Accept {
    Era era = 0;
    Epoch epoch;

    void fields(auto& wire) {
        wire.number(era);
        wire.value(epoch);
    }
};

struct Decided {
    Era era = 0;
    Decision decision;

    void fields(auto& wire) {
        wire.number(era);
        wire.value(decision);
    }
};

/// A leaver's last word. Its pledge can no longer change, so it counts as an answer to any epoch.
struct Goodbye {
    Pledge pledge;

    void fields(auto& wire) { wire.value(pledge); }
};

} // namespace cohort::net
