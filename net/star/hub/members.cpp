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
constexpr Duration kDisconnectKept = 10min;

Disconnect::Cause why_of(KickReason reason) {
    static_assert(static_cast<int>(Disconnect::Cause::Vote) == static_cast<int>(KickReason::Vote));
    return static_cast<Disconnect::Cause>(reason);
}

/// Those who are cut off together are kicked moments apart, and still count towards a majority.
SeatSet just_lost(Time now, const ClientLinks& clients) {
    SeatSet seats;
    for (const auto& client : clients) {
        if (client->seat != Seat::None && client->disconnect &&
            client->disconnect->why == Disconnect::Cause::Silent &&
            now - client->since < kLostTogetherWithin &&
            now - client->link.last_acked() >= kContactLasts && client->heartbeat.loaded) {
            seats.set(client->seat);
        }
    }
    return seats;
}

} // namespace

void Hub::change_members(Time now) {
    for (const auto& client : clients_) {
        if (client->stage == Stage::Member && client->leaving && client->queue.empty()) {
            remove_member(now, client->seat, KickReason::Left);
        }
    }
    for (const auto& client : clients_) {
        const Duration tolerated =
            kCaughtUpWithin + client->link.round_trip().mean() + 2 * session_state_.turn_length();
        if (client->stage == Stage::Following && client->seat != Seat::None &&
            !members_.contains(client->seat) && client->heartbeat.keeping_up &&
            client->in_contact(now) && kick_policy_.lag_of(*client) <= tolerated) {
            client->members_before = members_;
            members_.set(client->seat);
            changes_.push_back({client->seat, true});
            client->member_from = session_state_.turn() + 1;
            seat_member(*client);
        }
    }
}

void Hub::seat_member(ClientLink& client) {
    client.stage = Stage::Member;
    announce_whereabouts(client);
}

void Hub::announce_whereabouts(ClientLink& client) {
    client.announced_address = client.address;
    if (client.seat != Seat::None && client.seat != host_) {
        stream_.append(encode(HubEntry{SeenAt{client.seat, client.address}}));
    }
}

// At once, since this hub may be gone in a moment; but one who keeps moving cannot flood the
// stream.
void Hub::announce_move(Time now, ClientLink& client) {
    if ((client.stage == Stage::Admitted || client.fed()) &&
        client.address != client.announced_address && now - client.moved_at >= kBetweenMoves &&
        !closed()) {
        client.moved_at = deadline_ = now;
        announce_whereabouts(client);
    }
}

// The list is on the stream ahead of the order for a spectator's world, so every member reads it
// first.
void Hub::announce_spectators(Time now) {
    if (now - spectators_listed_at_ < kBetweenSpectatorLists) {
        return;
    }
    SpectatorList list;
    bool newcomer = false;
    for (const auto& client : clients_) {
        if (client->watching()) {
            client->listed = true;
            list.present.push_back({client->link.remote_key(), client->name});
            remember_spectator(past_spectators_, client->name);
        }
        if (client->fed() && !std::exchange(client->knows_spectators, true)) {
            newcomer = true;
            // Spectators may come without end, so they must not make the stream grow by this much.
            list.past = client->seat != Seat::None ? past_spectators_ : list.past;
        }
    }
    if (std::exchange(spectators_, list.present) != list.present || (newcomer && !list.empty())) {
        stream_.append(encode(HubEntry{std::move(list)}));
        spectators_listed_at_ = now;
    }
}

/// Half is enough, since another hub needs more than half.
bool Hub::has_majority(Time now, const ClientLink* silent) const {
    const SeatSet counted = members_ | just_lost(now, clients_);
    const SeatSet unheard = counted - kick_policy_.in_contact();
    const auto could_elect = [&](SeatSet members) {
        return 2 * (unheard & members).size() > members.size();
    };
    // Those who have missed an admission count their majority among the members before it.
    const auto missed = [&](const auto& client) {
        return silent != nullptr && client->member_from > silent->heartbeat.turn &&
               could_elect(client->members_before);
    };
    return has_quorum() && !could_elect(counted) && std::ranges::none_of(clients_, missed);
}

/// What half of the members have run outlives this hub: one of them is among any other's electors.
TurnNumber Hub::first_unsettled() const {
    std::vector<TurnNumber> turns;
    for (const Seat seat : members_) {
        const ClientLink* client = member_at(clients_, seat);
        turns.push_back(client != nullptr ? client->heartbeat.turn : history_.first_turn());
    }
    std::ranges::sort(turns);
    return std::min(turns[turns.size() / 2], session_state_.turn());
}

void Hub::remove_member(Time now, Seat seat, KickReason reason) {
    MemberChange change{seat, false, reason};
    // Most of the members may have gone on without this hub. That cannot be said of founders who
    // never came, nor of one who is calling it right now.
    const bool calling = std::ranges::any_of(clients_, [&](const auto& client) {
        return client->seat == seat && client->stage == Stage::Linked;
    });
    const bool maybe_elsewhere =
        member_at(clients_, seat) != nullptr || (history_.term() != HubTerm{} && !calling);
    if (reason == KickReason::Silent && maybe_elsewhere &&
        !has_majority(now, member_at(clients_, seat))) {
        change.split_into = entropy_.number() | 1U;
        split_ = true;
    }
    if (ClientLink* client = member_at(clients_, seat)) {
        client->part(now, {why_of(reason), session_state_.turn(), first_unsettled()});
    }
    members_.set(seat, false);
    changes_.push_back(change);
}

void Hub::replace_old_processes(Time now) {
    for (const auto& newer : clients_) {
        if (newer->seat == Seat::None || newer->stage == Stage::Disconnected ||
            newer->stage == Stage::Member || newer->link.alive_at() == kLongAgo) {
            continue;
        }
        // One that died before another came is not that one's successor.
        const auto succeeds = [&](const ClientLink& older) {
            return older.since < newer->since && older.since < newer->link.alive_at();
        };
        const ClientLink* member = member_at(clients_, newer->seat);
        if (members_.contains(newer->seat) && (member == nullptr || succeeds(*member))) {
            remove_member(now, newer->seat, KickReason::Left);
        }
        for (const auto& older : clients_) {
            if (older->seat == newer->seat && older->stage != Stage::Disconnected &&
                succeeds(*older)) {
                older->part(now, {Disconnect::Cause::Left, session_state_.turn()});
            }
        }
    }
}

void Hub::drop_client_links(Time now) {
    for (const auto& client : clients_) {
        const bool broken = client->link.broken() || client->upward.broken() ||
                            client->link.queued_bytes(Channel::Control) > 2 * kMostQueuedChatBytes;
        if (client->stage == Stage::Member) {
            if (broken) {
                remove_member(now, client->seat, KickReason::Silent);
            } else if (client->leaving && session_state_.turn() == 0) {
                remove_member(now, client->seat, KickReason::Left);
            }
        } else if (client->stage != Stage::Disconnected) {
            const Time sign =
                client->stage == Stage::Linked ? client->since : client->link.last_acked();
            if (broken || now - std::min(sign, heard_at_) > kFollowerSilence) {
                client->part(now, {Disconnect::Cause::Silent, session_state_.turn()});
            }
        }
    }
    // A player who wakes long after a kick still learns of it.
    std::erase_if(clients_, [&](const auto& client) {
        return client->stage == Stage::Disconnected && !client->transfer &&
               now - client->since >
                   (client->seat != Seat::None ? kDisconnectKept : kFollowerSilence);
    });
}

} // namespace cohort::net::star
