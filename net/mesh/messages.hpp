#pragma once

#include "net/mesh/membership/heartbeat.hpp"
#include "net/mesh/membership/membership.hpp"
#include "net/session/chat_line.hpp"
#include "net/session/snapshot_transfer/messages.hpp"
#include "net/session/spectators.hpp"
#include "net/wire/datagram.hpp"

namespace cohort::net {

/// The members and where to find them, for a follower.
struct MemberDirectory {
    struct ListedMember {
        Seat seat{};
        Incarnation incarnation = 0;
        std::vector<Address> addresses;

        void fields(auto& wire) {
            wire(SomeSeat{seat}, fixed(incarnation), at_most(addresses, kMaxAddresses));
        }
    };

    Term term = 0;
    std::vector<ListedMember> members;

    void fields(auto& wire) { wire(term, at_most(members, kMaxSeats)); }
};

/// A joiner has simulated up to `turn`, and has a working link to each member of `term`.
struct CaughtUp {
    Term term = 0;
    TurnNumber turn = 0;

    void fields(auto& wire) { wire(term, turn); }
};

/// All that travels on a mesh link's reliable channels.
using MeshMessage =
    std::variant<Prepare, Promise, Propose, Accept, Decided, Goodbye, Dismissal, ChatLine,
                 JoinRequest, Welcome, MemberDirectory, SnapshotRequest, Snapshot, TurnRecord,
                 CaughtUp, Handover, RepairRequest, RepairSnapshot, AddressUpdate, SpectatorList>;

/// The sender's unacked bundles, and its ack of ours.
struct BundleRun {
    static constexpr std::size_t kMostBundles = 64;

    TurnNumber needs = 0; ///< The first turn for which it lacks our bundle.
    std::uint16_t clock = 0;
    TurnNumber first = 0;
    std::vector<ByteView> bundles;

    void fields(auto& wire) {
        wire(needs, fixed(clock));
        wire.list(bundles, kMostBundles,
                  [&](ByteView& one) { wire(at_most(one, kMaxBundleBytes)); });
        if (!bundles.empty()) {
            wire(first);
        }
    }
};

/// A whole datagram between two peers, carried by a third that cannot read it.
struct ForwardedDatagram {
    bool delivered =
        false; ///< If so, `seat` and `incarnation` name its sender; if not, its addressee.
    Seat seat{};
    Incarnation incarnation = 0;
    ByteView datagram;

    void fields(auto& wire) {
        wire(delivered, SomeSeat{seat}, fixed(incarnation), at_most(datagram, kMaxDatagramBytes));
    }
};

/// The unreliable part of each datagram on a mesh link.
struct MeshPayload {
    bool hears_direct = false; ///< Our datagrams have lately reached it directly.
    bool hears_relay = false;
    std::optional<Heartbeat> heartbeat;
    std::optional<BundleRun> run;
    std::optional<ForwardedDatagram> forwarded;

    void fields(auto& wire) {
        const std::array present{hears_direct, hears_relay, heartbeat.has_value(), run.has_value(),
                                 forwarded.has_value()};
        unsigned bits = 0;
        for (std::size_t bit = 0; bit < present.size(); ++bit) {
            bits |= present[bit] ? 1U << bit : 0U;
        }
        wire(at_most(bits, (1U << present.size()) - 1));
        hears_direct = (bits & 1) != 0;
        hears_relay = (bits & 2) != 0;
        const auto part = [&](auto& item, unsigned bit) {
            if ((bits & bit) != 0) {
                wire(item ? *item : item.emplace());
            }
        };
        part(heartbeat, 4);
        part(run, 8);
        part(forwarded, 16);
    }
};

} // namespace cohort::net
