#pragma once

#include "net/session/events.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net {

/// What one member may say in one turn. Longer commands continue in the next bundles.
inline constexpr std::size_t kMaxBundleBytes = 900;

struct CommandPart {
    Seat seat{};
    CommandNumber number = 0;
    bool more = false;
    Bytes bytes;

    void fields(auto& wire) { wire(SomeSeat{seat}, number, more, at_most(bytes, kMaxBundleBytes)); }
};

struct HashReport {
    std::uint32_t tick = 0;
    std::uint32_t repairs = 0; ///< How often this member's world has been replaced.
    std::uint64_t hash = 0;

    void fields(auto& wire) { wire(tick, repairs, fixed(hash)); }
};

struct PauseRequest {
    bool paused = false;

    void fields(auto& wire) { wire(paused); }
};

struct SpeedRequest {
    std::uint16_t percent = kNormalSpeedPercent;

    void fields(auto& wire) {
        wire(at_most(percent, kMaxSpeedPercent));
        wire.require(percent >= kMinSpeedPercent);
    }
};

/// What a star's hub says for a member that it does not hear, so that no hash check waits for it.
struct Absence {
    void fields(auto& /*wire*/) {}
};

/// A bundle is these, one after another; so an empty bundle has no bytes. A `Pace` is the quickest
/// that the sender's links allow, and stands until it sends another.
using BundleItem = std::variant<CommandPart, HashReport, Pace, PauseRequest, SpeedRequest, Absence>;

/// The items of a bundle. A malformed one has none, on every peer alike.
[[nodiscard]] inline std::vector<BundleItem> read_bundle(ByteView bundle) {
    std::vector<BundleItem> items;
    Reader reader{bundle};
    while (!reader.rest().empty()) {
        reader.value(items.emplace_back());
    }
    if (!reader.ok()) {
        items.clear();
    }
    return items;
}

/// A member comes or goes, before the bundles of the turn are read.
struct MemberChange {
    Seat seat{};
    bool joined = false;
    KickReason reason{};
    MatchId split_into = 0; ///< The new match id, if it was left behind without a majority.

    void fields(auto& wire) {
        wire(SomeSeat{seat}, joined, at_most(reason, KickReason::Vote), split_into);
    }
};

/// All the input of one turn. Members put it together from bundles; followers are sent it whole.
struct TurnRecord {
    struct SenderBundle {
        Seat sender{};
        Bytes bundle;

        void fields(auto& wire) { wire(SomeSeat{sender}, at_most(bundle, kMaxBundleBytes)); }
    };

    std::vector<MemberChange> changes;
    std::vector<SenderBundle> bundles; ///< In seat order, without the empty ones.

    void fields(auto& wire) { wire(at_most(changes, 8 * kMaxSeats), at_most(bundles, kMaxSeats)); }
};

} // namespace cohort::net
