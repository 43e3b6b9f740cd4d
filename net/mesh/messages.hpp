#pragma once

#include "net/mesh/membership/heartbeat.hpp"
#include "net/mesh/membership/membership.hpp"
#include "net/session/chat_line.hpp"
#include "net/session/spectators.hpp"
#include "net/session/turns/snapshots.hpp"
#include "net/wire/cases.hpp"
#include "net/wire/datagram.hpp"

namespace cohort::net {

/// What a hello says about its sender.
struct Greeting {
    enum class Purpose : std::uint8_t { Ask, Member, Rejoin, Spectate };

    Purpose purpose{};
    MatchId match = 0; ///< The id that the match began with, or zero for whichever runs there.
    Life life = 0;
    std::optional<Pass> pass; ///< Of one who asks, and has no seat, to be told where a hub is.

    void fields(auto& wire) {
        wire.choice(purpose, Purpose::Spectate);
        wire.fixed(match);
        wire.fixed(life);
        wire.optional(pass);
    }
};

/// You are no member from `turn` on.
struct Dismissal {
    KickReason reason{};
    TurnNumber turn = 0;
    TurnNumber void_from = 0;
    bool split = false; ///< No majority decided this.

    [[nodiscard]] static Dismissal of(const Tenure& ended) {
        return {ended.reason, ended.end, ended.void_from, ended.split_into != 0};
    }

    void fields(auto& wire) {
        wire.choice(reason, KickReason::Vote);
        wire.number(turn);
        wire.number(void_from);
        wire.flag(split);
    }
};

/// What a member puts in its reply to a hello.
struct Answer {
    Seat seat{};
    Life life = 0;
    MatchId match = 0;
    Seat your_seat{};
    bool spectators_allowed = false;
    std::optional<Dismissal> dismissal;
    std::optional<HubPlace> hub; ///< In a star. With no address, it is whoever answers.

    void fields(auto& wire) {
        wire.choice(seat, kLastSeat);
        wire.fixed(life);
        wire.fixed(match);
        wire.choice(your_seat, kLastSeat);
        wire.flag(spectators_allowed);
        wire.optional(dismissal);
        wire.optional(hub);
        wire.require(seat != Seat::None || hub);
    }
};

struct JoinRequest {
    bool wants_welcome = false;
    std::optional<Pass> pass;
    std::vector<Address> addresses;
    std::string name; ///< A spectator's.

    void fields(auto& wire) {
        wire.flag(wants_welcome);
        wire.optional(pass);
        wire.list(addresses, kMaxAddresses);
        wire.text(name, kMaxNameBytes);
    }
};

struct JoinRefusal {
    bool bad_pass = false;

    void fields(auto& wire) { wire.flag(bad_pass); }
};

struct Welcome {
    Packed roster;

    void fields(auto& wire) { wire.value(roster); }
};

/// The members and where to find them, for a follower.
struct Directory {
    struct Entry {
        Seat seat{};
        Life life = 0;
        std::vector<Address> addresses;

        void fields(auto& wire) {
            seat_field(wire, seat);
            wire.fixed(life);
            wire.list(addresses, kMaxAddresses);
        }
    };

    Era era = 0;
    std::vector<Entry> members;

    void fields(auto& wire) {
        wire.number(era);
        wire.list(members, kMaxSeats);
    }
};

/// A joiner has simulated up to `turn`, and has a working link to each member of `era`.
struct CaughtUp {
    Era era = 0;
    TurnNumber turn = 0;

    void fields(auto& wire) {
        wire.number(era);
        wire.number(turn);
    }
};

/// Where the sender has newly heard a player from, or where it is itself. Two players who cannot
/// hear each other learn from this where to punch.
struct Sighting {
    Seat seat{};
    std::vector<Address> addresses;

    void fields(auto& wire) {
        seat_field(wire, seat);
        wire.list(addresses, kMaxAddresses);
    }
};

/// All that travels on a mesh link's reliable channels.
using Message = std::variant<Prepare, Promise, Propose, Accept, Decided, Goodbye, Dismissal,
                             ChatLine, JoinRequest, JoinRefusal, Welcome, Directory,
                             SnapshotRequest, Snapshot, TurnRecord, CaughtUp, Handover,
                             RepairRequest, RepairSnapshot, Sighting, SpectatorList>;

[[nodiscard]] Bytes encode_message(const Message& message);
[[nodiscard]] std::optional<Message> decode_message(ByteView bytes);

/// The sender's unacked bundles, and its ack of ours.
struct BundleRun {
    static constexpr std::size_t kMostBundles = 64;

    TurnNumber needs = 0; ///< The first turn for which it lacks our bundle.
    std::uint16_t clock = 0;
    TurnNumber first = 0;
    std::vector<ByteView> bundles;

    void fields(auto& wire) {
        wire.number(needs);
        wire.fixed(clock);
        wire.list(bundles, kMostBundles, [&](ByteView& one) { wire.view(one, kMaxBundleBytes); });
        if (!bundles.empty()) {
            wire.number(first);
        }
    }
};

/// A whole datagram between two peers, carried by a third that cannot read it.
struct Parcel {
    bool delivered = false; ///< If so, `seat` and `life` name its sender; if not, its addressee.
    Seat seat{};
    Life life = 0;
    ByteView datagram;

    void fields(auto& wire) {
        wire.flag(delivered);
        seat_field(wire, seat);
        wire.fixed(life);
        wire.view(datagram, kMaxDatagramBytes);
    }
};

/// The unreliable part of each datagram on a mesh link.
struct Payload {
    bool hears_direct = false; ///< Our datagrams have lately reached it directly.
    bool hears_relay = false;
    std::optional<Heartbeat> standing;
    std::optional<BundleRun> run;
    std::optional<Parcel> parcel;

    void fields(auto& wire) {
        const std::array present{hears_direct, hears_relay, standing.has_value(), run.has_value(),
                                 parcel.has_value()};
        unsigned bits = 0;
        for (std::size_t bit = 0; bit < present.size(); ++bit) {
            bits |= present[bit] ? 1U << bit : 0U;
        }
        wire.number(bits, (1U << present.size()) - 1);
        hears_direct = (bits & 1) != 0;
        hears_relay = (bits & 2) != 0;
        const auto part = [&](auto& item, unsigned bit) {
            if ((bits & bit) != 0) {
                wire.value(item ? *item : item.emplace());
            }
        };
        part(standing, 4);
        part(run, 8);
        part(parcel, 16);
    }
};

} // namespace cohort::net
