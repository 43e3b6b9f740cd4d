#pragma once

#include "net/session/messages.hpp"
#include "net/session/turns/bundle.hpp"

namespace cohort::net {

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
        wire(SomeSeat{seat}, first);
        wire.list(bundles, 2 * (kTurnsKept + kTurnsAhead),
                  [&](Bytes& bundle) { wire(at_most(bundle, kMaxBundleBytes)); });
    }
};

/// A member goes at the end of `tail`. The bundles travel with the decision, so whoever learns it
/// can run up to there, though the only peer that had them has since gone too.
struct Departure {
    KickReason reason{};
    MatchId split_into = 0;
    BundleTail tail;

    void fields(auto& wire) { wire(at_most(reason, KickReason::Vote), split_into, tail); }
};

struct Admission {
    Seat seat{};
    Incarnation incarnation = 0;
    TurnNumber first = 0;      ///< The first turn that waits for its bundle.
    TurnNumber needs_from = 0; ///< It has the turns before this from its snapshot source.
    std::vector<Address> addresses;

    void fields(auto& wire) {
        wire(SomeSeat{seat}, fixed(incarnation), first, needs_from,
             at_most(addresses, kMaxAddresses));
    }
};

/// A change of members. An empty one keeps everyone.
struct Decision {
    std::vector<Departure> departures;
    std::optional<Admission> admission;

    void fields(auto& wire) { wire(at_most(departures, kMaxSeats), admission); }
};

/// One attempt at a term's decision.
struct Ballot {
    std::uint32_t number = 0;
    Seat seat{};

    auto operator<=>(const Ballot&) const = default;

    void fields(auto& wire) { wire(number, at_most(seat, kLastSeat)); }
};

/// What a member has bound itself to in one term.
struct AcceptorState {
    Term term = 0;
    Ballot promised;
    Ballot accepted_in;
    std::optional<Decision> accepted;

    void fields(auto& wire) { wire(term, promised, accepted_in, accepted); }
};

struct Prepare {
    Term term = 0;
    Ballot ballot;
    SeatSet lost;
    SeatSet outsiders;         ///< Those of the lost that a split leaves behind.
    TurnNumber tails_from = 0; ///< No member needs bundles from before this.
    TurnNumber headroom = 0;   ///< For an admission: how many turns may run meanwhile.

    void fields(auto& wire) {
        wire(term, ballot, lost, outsiders, tails_from, at_most(headroom, kTurnsAhead / 2));
    }
};

/// The answer to `Prepare`. With a promise to a higher ballot it refuses that, or a `Propose`.
struct Promise {
    AcceptorState acceptor;
    std::vector<BundleTail> tails; ///< What it holds from each of the lost.
    TurnNumber fence = 0;          ///< For an admission: it will not run this turn until decided.

    void fields(auto& wire) { wire(acceptor, at_most(tails, kMaxSeats), fence); }
};

struct Propose {
    Term term = 0;
    Ballot ballot;
    Decision decision;

    void fields(auto& wire) { wire(term, ballot, decision); }
};

struct Accept {
    Term term = 0;
    Ballot ballot;

    void fields(auto& wire) { wire(term, ballot); }
};

struct Decided {
    Term term = 0;
    Decision decision;

    void fields(auto& wire) { wire(term, decision); }
};

/// A leaver's last word. Its acceptor state is final, so it counts as an answer to any ballot.
struct Goodbye {
    AcceptorState acceptor;

    void fields(auto& wire) { wire(acceptor); }
};

} // namespace cohort::net
