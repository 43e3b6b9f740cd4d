// Who comes to a hub, who goes, and who moves.

#include "net/star/hub/hub.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;
using Stage = ClientLink::Stage;

constexpr Duration kBetweenMoves = 100ms;
constexpr Duration kBetweenSpectatorLists = 250ms;
constexpr Duration kCaughtUpWithin = 600ms;
constexpr Duration kFollowerSilence = 4s;
constexpr Duration kLostTogetherWithin = 2s;
constexpr Duration kPartingKept = 10min;

Parting::Why why_of(KickReason reason) {
    static_assert(static_cast<int>(Parting::Why::Vote) == static_cast<int>(KickReason::Vote));
    return static_cast<Parting::Why>(reason);
}

/// Those who are cut off together are kicked moments apart, and still count towards a majority.
SeatSet just_lost(Time now, const ClientLinks& client_links) {
    SeatSet seats;
    for (const auto& client_link : client_links) {
        if (client_link->seat != Seat::None && client_link->parting &&
            client_link->parting->why == Parting::Why::Silent &&
            now - client_link->since < kLostTogetherWithin &&
            now - client_link->link.last_acked() >= kContactLasts && client_link->bearing.loaded) {
            seats.set(client_link->seat);
        }
    }
    return seats;
}

} // namespace

void Hub::change_members(Time now) {
    for (const auto& client_link : client_links_) {
        if (client_link->stage == Stage::Member && client_link->leaving &&
            client_link->queue.empty()) {
            remove_member(now, client_link->seat, KickReason::Left);
        }
    }
    for (const auto& client_link : client_links_) {
        const Duration tolerated = kCaughtUpWithin + client_link->link.round_trip().mean() +
                                   2 * session_state_.turn_length();
        if (client_link->stage == Stage::Following && client_link->seat != Seat::None &&
            !members_.contains(client_link->seat) && client_link->bearing.keeping_up &&
            client_link->in_contact(now) &&
            hub_failure_detector_.lag_of(*client_link) <= tolerated) {
            client_link->members_before = members_;
            members_.set(client_link->seat);
            changes_.push_back({client_link->seat, true});
            client_link->member_from = session_state_.turn() + 1;
            seat_member(*client_link);
        }
    }
}

void Hub::seat_member(ClientLink& client_link) {
    client_link.stage = Stage::Member;
    announce_whereabouts(client_link);
}

void Hub::announce_whereabouts(ClientLink& client_link) {
    client_link.announced_address = client_link.address;
    if (client_link.seat != Seat::None && client_link.seat != host_) {
        tape_.append(encode(HubEntry{Whereabouts{client_link.seat, client_link.address}}));
    }
}

// At once, since this hub may be gone in a moment; but one who keeps moving cannot flood the tape.
void Hub::announce_move(Time now, ClientLink& client_link) {
    if ((client_link.stage == Stage::LetIn || client_link.fed()) &&
        client_link.address != client_link.announced_address &&
        now - client_link.moved_at >= kBetweenMoves && !closed()) {
        client_link.moved_at = deadline_ = now;
        announce_whereabouts(client_link);
    }
}

// The list is on the tape ahead of the order for a spectator's world, so every member reads it
// first.
void Hub::announce_spectators(Time now) {
    if (now - spectators_listed_at_ < kBetweenSpectatorLists) {
        return;
    }
    SpectatorList list;
    bool newcomer = false;
    for (const auto& client_link : client_links_) {
        if (client_link->watching()) {
            client_link->listed = true;
            list.present.push_back({client_link->link.remote_key(), client_link->name});
            remember_spectator(past_spectators_, client_link->name);
        }
        if (client_link->fed() && !std::exchange(client_link->knows_spectators, true)) {
            newcomer = true;
            // Spectators may come without end, so they must not make the tape grow by this much.
            list.past = client_link->seat != Seat::None ? past_spectators_ : list.past;
        }
    }
    if (std::exchange(spectators_, list.present) != list.present || (newcomer && !list.empty())) {
        tape_.append(encode(HubEntry{std::move(list)}));
        spectators_listed_at_ = now;
    }
}

/// Half is enough, since another hub needs more than half.
bool Hub::has_majority(Time now, const ClientLink* silent) const {
    const SeatSet counted = members_ | just_lost(now, client_links_);
    const SeatSet unheard = counted - hub_failure_detector_.in_contact();
    const auto could_elect = [&](SeatSet members) {
        return 2 * (unheard & members).size() > members.size();
    };
    // Those who have missed an admission count their majority among the members before it.
    const auto missed = [&](const auto& client_link) {
        return silent != nullptr && client_link->member_from > silent->bearing.turn &&
               could_elect(client_link->members_before);
    };
    return has_quorum() && !could_elect(counted) && std::ranges::none_of(client_links_, missed);
}

/// What half of the members have run outlives this hub: one of them is among any other's electors.
TurnNumber Hub::first_unsettled() const {
    std::vector<TurnNumber> turns;
    for (const Seat seat : members_) {
        const ClientLink* client_link = member_at(client_links_, seat);
        turns.push_back(client_link != nullptr ? client_link->bearing.turn : lineage_.first_turn());
    }
    std::ranges::sort(turns);
    return std::min(turns[turns.size() / 2], session_state_.turn());
}

void Hub::remove_member(Time now, Seat seat, KickReason reason) {
    MemberChange change{seat, false, reason};
    // Most of the members may have gone on without this hub. That cannot be said of founders who
    // never came, nor of one who is calling it right now.
    const bool calling = std::ranges::any_of(client_links_, [&](const auto& client_link) {
        return client_link->seat == seat && client_link->stage == Stage::Knocking;
    });
    const bool maybe_elsewhere =
        member_at(client_links_, seat) != nullptr || (lineage_.reign() != Reign{} && !calling);
    if (reason == KickReason::Silent && maybe_elsewhere &&
        !has_majority(now, member_at(client_links_, seat))) {
        change.split_into = entropy_.number() | 1U;
        split_ = true;
    }
    if (ClientLink* client_link = member_at(client_links_, seat)) {
        client_link->part(now, {why_of(reason), session_state_.turn(), first_unsettled()});
    }
    members_.set(seat, false);
    changes_.push_back(change);
}

void Hub::replace_old_processes(Time now) {
    for (const auto& newer : client_links_) {
        if (newer->seat == Seat::None || newer->stage == Stage::Parted ||
            newer->stage == Stage::Member || newer->link.alive_at() == kLongAgo) {
            continue;
        }
        // One that died before another came is not that one's successor.
        const auto succeeds = [&](const ClientLink& older) {
            return older.since < newer->since && older.since < newer->link.alive_at();
        };
        const ClientLink* member = member_at(client_links_, newer->seat);
        if (members_.contains(newer->seat) && (member == nullptr || succeeds(*member))) {
            remove_member(now, newer->seat, KickReason::Left);
        }
        for (const auto& older : client_links_) {
            if (older->seat == newer->seat && older->stage != Stage::Parted && succeeds(*older)) {
                older->part(now, {Parting::Why::Left, session_state_.turn()});
            }
        }
    }
}

void Hub::drop_client_links(Time now) {
    for (const auto& client_link : client_links_) {
        const bool broken =
            client_link->link.broken() || client_link->upward.broken() ||
            client_link->link.queued_bytes(Channel::Control) > 2 * kMostQueuedChatBytes;
        if (client_link->stage == Stage::Member) {
            if (broken) {
                remove_member(now, client_link->seat, KickReason::Silent);
            } else if (client_link->leaving && session_state_.turn() == 0) {
                remove_member(now, client_link->seat, KickReason::Left);
            }
        } else if (client_link->stage != Stage::Parted) {
            const Time sign = client_link->stage == Stage::Knocking
                                  ? client_link->since
                                  : client_link->link.last_acked();
            if (broken || now - std::min(sign, heard_at_) > kFollowerSilence) {
                client_link->part(now, {Parting::Why::Silent, session_state_.turn()});
            }
        }
    }
    // A player who wakes long after a kick still learns of it.
    std::erase_if(client_links_, [&](const auto& client_link) {
        return client_link->stage == Stage::Parted && !client_link->shipment &&
               now - client_link->since >
                   (client_link->seat != Seat::None ? kPartingKept : kFollowerSilence);
    });
}

} // namespace cohort::net::star
