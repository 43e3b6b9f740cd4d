#include "net/star/hub/hub_membership.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kCaughtUpWithin = 600ms;
constexpr Duration kFollowerSilence = 4s;
constexpr Duration kLostTogetherWithin = 2s;
constexpr Duration kDismissalKept = 10min;
constexpr std::size_t kLongestStreamBytes = kMiB;

/// Those who are cut off together are kicked moments apart, and still count towards a majority.
SeatSet just_lost(Time now, const HubState& hub) {
    SeatSet seats;
    for (const auto& client : hub.clients) {
        if (client->dismissal && client->dismissal->reason == KickReason::Silent &&
            now - client->since < kLostTogetherWithin &&
            now - client->link.last_acked() >= kContactWindow && client->heartbeat.loaded) {
            seats.set(client->seat);
        }
    }
    return seats;
}

} // namespace

HubMembership::HubMembership(Time now, HubState& hub, Announcer& announcer, const HubSetup& setup)
    : hub_{hub}, announcer_{announcer}, kick_policy_{now, hub},
      members_{hub.session_state.members()}, changes_{setup.changes}, electors_{setup.electors},
      quorum_{setup.quorum} {
    for (const MemberChange& change : changes_) {
        members_.set(change.seat, false);
        split_ = split_ || change.split_into != 0;
    }
}

void HubMembership::take_claim(Time now, ClientLink& client, const StarHello& hello) {
    ClientLink* former = hub_.member_at(client.seat);
    // A client that never heard us dials again. It has said nothing yet that could be lost.
    const bool vacant =
        former == nullptr || (former->incarnation == client.incarnation &&
                              former->stream_acked == 0 && former->reader.has() == 0);
    const TurnNumber first_turn = hub_.history.first_turn();
    const bool in_step = hello.turn == first_turn && hello.term == hub_.history.follows();
    if (members_.contains(client.seat) && vacant && in_step) {
        if (former != nullptr) {
            former->dismiss(now, {KickReason::Silent, first_turn});
        }
        client.heartbeat.turn = first_turn;
        seat_member(client);
        return;
    }
    if (members_.contains(client.seat) && former == nullptr) {
        remove(now, client.seat, KickReason::Silent);
    }
    client.dismiss(now, {KickReason::Silent, first_turn});
}

void HubMembership::review(Time now) {
    const auto kicks = kick_policy_.review(now, members_);
    for (const Seat seat : SeatSet::all()) {
        if (kicks[seat]) {
            remove(now, seat, *kicks[seat]);
        }
    }
    replace_old_processes(now);
    trim_stream(now);
    drop_clients(now);
}

std::vector<MemberChange> HubMembership::take_changes(Time now) {
    for (const auto& client : hub_.clients) {
        if (client->member() && client->leaving && client->queue.empty()) {
            remove(now, client->seat, KickReason::Left);
        }
    }
    for (const auto& client : hub_.clients) {
        const Duration tolerated =
            kCaughtUpWithin + client->link.rtt() + 2 * hub_.session_state.turn_length();
        if (client->stage == ClientStage::Following && client->seat != Seat::None &&
            !members_.contains(client->seat) && client->heartbeat.keeping_up &&
            in_contact(now, client->link) && hub_.lag_of(*client) <= tolerated) {
            client->members_before = members_;
            members_.set(client->seat);
            changes_.push_back({client->seat, true});
            client->member_from = hub_.turn() + 1;
            seat_member(*client);
        }
    }
    return std::exchange(changes_, {});
}

void HubMembership::seat_member(ClientLink& client) {
    client.stage = ClientStage::Member;
    announcer_.announce_address(client);
}

/// Half is enough, since another hub needs more than half.
bool HubMembership::has_majority(Time now, const ClientLink* silent) const {
    const SeatSet counted = members_ | just_lost(now, hub_);
    const SeatSet unheard = counted - kick_policy_.heard();
    // Those who have missed an admission count their majority among the members before it.
    const auto missed = [&](const ClientLink& client) {
        return silent != nullptr && client.member_from > silent->heartbeat.turn &&
               is_majority(unheard & client.members_before, client.members_before);
    };
    return has_quorum() && !is_majority(unheard, counted) && hub_.find(missed) == nullptr;
}

/// What half of the members have run outlives this hub: one of them is among any other's electors.
TurnNumber HubMembership::first_unsettled() const {
    std::vector<TurnNumber> turns;
    for (const Seat seat : members_) {
        const ClientLink* client = hub_.member_at(seat);
        turns.push_back(client != nullptr ? client->heartbeat.turn : hub_.history.first_turn());
    }
    std::ranges::sort(turns);
    return std::min(turns[turns.size() / 2], hub_.turn());
}

void HubMembership::remove(Time now, Seat seat, KickReason reason) {
    MemberChange change{seat, false, reason};
    ClientLink* member = hub_.member_at(seat);
    // Most of the members may have gone on without this hub. That cannot be said of founders who
    // never came, nor of one who is dialling it right now.
    const ClientLink* dialling = hub_.find([&](const ClientLink& client) {
        return client.seat == seat && client.stage == ClientStage::Linked;
    });
    const bool maybe_elsewhere =
        member != nullptr || (hub_.history.term() != HubTerm{} && dialling == nullptr);
    if (reason == KickReason::Silent && maybe_elsewhere && !has_majority(now, member)) {
        change.split_into = hub_.entropy.number() | 1U;
        split_ = true;
    }
    if (member != nullptr) {
        member->dismiss(now, {reason, hub_.turn(), first_unsettled()});
    }
    members_.set(seat, false);
    changes_.push_back(change);
}

void HubMembership::replace_old_processes(Time now) {
    for (const auto& newer : hub_.clients) {
        if (newer->seat == Seat::None || newer->dismissed() || newer->member() ||
            !newer->link.answered()) {
            continue;
        }
        // One that died before another came is not that one's successor.
        const auto succeeds = [&](const ClientLink& older) {
            return older.since < newer->since && older.since < newer->link.alive_at();
        };
        const ClientLink* member = hub_.member_at(newer->seat);
        if (members_.contains(newer->seat) && (member == nullptr || succeeds(*member))) {
            remove(now, newer->seat, KickReason::Left);
        }
        for (const auto& older : hub_.clients) {
            if (older->seat == newer->seat && !older->dismissed() && succeeds(*older)) {
                older->dismiss(now, {KickReason::Left, hub_.turn()});
            }
        }
    }
}

void HubMembership::trim_stream(Time now) {
    const Offset end = hub_.stream.end();
    Offset needed = end;
    for (const Seat seat : members_) {
        const ClientLink* client = hub_.member_at(seat);
        const Offset from = client != nullptr ? client->stream_acked : 0;
        if (end - from > kLongestStreamBytes) {
            remove(now, seat, KickReason::Silent);
        } else {
            needed = std::min(needed, from);
        }
    }
    for (const auto& client : hub_.clients) {
        if (client->stage != ClientStage::Following) {
            continue;
        }
        if (end - client->stream_acked > kLongestStreamBytes) {
            client->dismiss(now, {KickReason::Silent, hub_.turn()});
        } else {
            needed = std::min(needed, client->stream_acked);
        }
    }
    hub_.stream.forget_before(needed);
}

void HubMembership::drop_clients(Time now) {
    for (const auto& client : hub_.clients) {
        const bool broken = client->link.broken() || client->reader.broken() ||
                            client->link.queued_bytes(Channel::Control) > 2 * kMostQueuedChatBytes;
        if (client->member()) {
            if (broken || (client->leaving && hub_.turn() == 0)) {
                remove(now, client->seat, broken ? KickReason::Silent : KickReason::Left);
            }
        } else if (!client->dismissed()) {
            const Time sign = client->present() ? client->link.last_acked() : client->since;
            if (broken || now - std::min(sign, hub_.heard_at) > kFollowerSilence) {
                client->dismiss(now, {KickReason::Silent, hub_.turn()});
            }
        }
    }
    // A player who wakes long after a kick still learns of it.
    std::erase_if(hub_.clients, [&](const auto& client) {
        return client->dismissed() && !client->transfer &&
               now - client->since >
                   (client->seat != Seat::None ? kDismissalKept : kFollowerSilence);
    });
}

} // namespace cohort::net::star
