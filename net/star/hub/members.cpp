// Who comes to a hub, who goes, and who moves.

#include "net/star/hub.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;
using Stage = Spoke::Stage;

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
SeatSet just_lost(Time now, const Spokes& spokes) {
    SeatSet seats;
    for (const auto& spoke : spokes) {
        if (spoke->seat != Seat::None && spoke->parting &&
            spoke->parting->why == Parting::Why::Silent &&
            now - spoke->since < kLostTogetherWithin &&
            now - spoke->link.last_acked() >= kContactLasts && spoke->bearing.loaded) {
            seats.set(spoke->seat);
        }
    }
    return seats;
}

} // namespace

void Hub::change_members(Time now) {
    for (const auto& spoke : spokes_) {
        if (spoke->stage == Stage::Member && spoke->leaving && spoke->queue.empty()) {
            remove_member(now, spoke->seat, KickReason::Left);
        }
    }
    for (const auto& spoke : spokes_) {
        const Duration tolerated =
            kCaughtUpWithin + spoke->link.round_trip().mean() + 2 * ledger_.turn_length();
        if (spoke->stage == Stage::Following && spoke->seat != Seat::None &&
            !members_.contains(spoke->seat) && spoke->bearing.keeping_up &&
            spoke->in_contact(now) && umpire_.lag_of(*spoke) <= tolerated) {
            spoke->members_before = members_;
            members_.set(spoke->seat);
            changes_.push_back({spoke->seat, true});
            spoke->member_from = ledger_.turn() + 1;
            seat_member(*spoke);
        }
    }
}

void Hub::seat_member(Spoke& spoke) {
    spoke.stage = Stage::Member;
    announce_whereabouts(spoke);
}

void Hub::announce_whereabouts(Spoke& spoke) {
    spoke.announced_address = spoke.address;
    if (spoke.seat != Seat::None && spoke.seat != host_) {
        tape_.append(encode(HubEntry{Whereabouts{spoke.seat, spoke.address}}));
    }
}

// At once, since this hub may be gone in a moment; but one who keeps moving cannot flood the tape.
void Hub::announce_move(Time now, Spoke& spoke) {
    if ((spoke.stage == Stage::LetIn || spoke.fed()) && spoke.address != spoke.announced_address &&
        now - spoke.moved_at >= kBetweenMoves && !closed()) {
        spoke.moved_at = deadline_ = now;
        announce_whereabouts(spoke);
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
    for (const auto& spoke : spokes_) {
        if (spoke->watching()) {
            spoke->listed = true;
            list.present.push_back({spoke->link.remote_key(), spoke->name});
            remember_spectator(past_spectators_, spoke->name);
        }
        if (spoke->fed() && !std::exchange(spoke->knows_spectators, true)) {
            newcomer = true;
            // Spectators may come without end, so they must not make the tape grow by this much.
            list.past = spoke->seat != Seat::None ? past_spectators_ : list.past;
        }
    }
    if (std::exchange(spectators_, list.present) != list.present || (newcomer && !list.empty())) {
        tape_.append(encode(HubEntry{std::move(list)}));
        spectators_listed_at_ = now;
    }
}

/// Half is enough, since another hub needs more than half.
bool Hub::has_majority(Time now, const Spoke* silent) const {
    const SeatSet counted = members_ | just_lost(now, spokes_);
    const SeatSet unheard = counted - umpire_.in_contact();
    const auto could_elect = [&](SeatSet members) {
        return 2 * (unheard & members).size() > members.size();
    };
    // Those who have missed an admission count their majority among the members before it.
    const auto missed = [&](const auto& spoke) {
        return silent != nullptr && spoke->member_from > silent->bearing.turn &&
               could_elect(spoke->members_before);
    };
    return has_quorum() && !could_elect(counted) && std::ranges::none_of(spokes_, missed);
}

/// What half of the members have run outlives this hub: one of them is among any other's electors.
TurnNumber Hub::first_unsettled() const {
    std::vector<TurnNumber> turns;
    for (const Seat seat : members_) {
        const Spoke* spoke = member_at(spokes_, seat);
        turns.push_back(spoke != nullptr ? spoke->bearing.turn : lineage_.first_turn());
    }
    std::ranges::sort(turns);
    return std::min(turns[turns.size() / 2], ledger_.turn());
}

void Hub::remove_member(Time now, Seat seat, KickReason reason) {
    MemberChange change{seat, false, reason};
    // Most of the members may have gone on without this hub. That cannot be said of founders who
    // never came, nor of one who is calling it right now.
    const bool calling = std::ranges::any_of(spokes_, [&](const auto& spoke) {
        return spoke->seat == seat && spoke->stage == Stage::Knocking;
    });
    const bool maybe_elsewhere =
        member_at(spokes_, seat) != nullptr || (lineage_.reign() != Reign{} && !calling);
    if (reason == KickReason::Silent && maybe_elsewhere &&
        !has_majority(now, member_at(spokes_, seat))) {
        change.split_into = entropy_.number() | 1U;
        split_ = true;
    }
    if (Spoke* spoke = member_at(spokes_, seat)) {
        spoke->part(now, {why_of(reason), ledger_.turn(), first_unsettled()});
    }
    members_.set(seat, false);
    changes_.push_back(change);
}

void Hub::replace_old_processes(Time now) {
    for (const auto& newer : spokes_) {
        if (newer->seat == Seat::None || newer->stage == Stage::Parted ||
            newer->stage == Stage::Member || newer->link.alive_at() == kLongAgo) {
            continue;
        }
        // One that died before another came is not that one's successor.
        const auto succeeds = [&](const Spoke& older) {
            return older.since < newer->since && older.since < newer->link.alive_at();
        };
        const Spoke* member = member_at(spokes_, newer->seat);
        if (members_.contains(newer->seat) && (member == nullptr || succeeds(*member))) {
            remove_member(now, newer->seat, KickReason::Left);
        }
        for (const auto& older : spokes_) {
            if (older->seat == newer->seat && older->stage != Stage::Parted && succeeds(*older)) {
                older->part(now, {Parting::Why::Left, ledger_.turn()});
            }
        }
    }
}

void Hub::drop_spokes(Time now) {
    for (const auto& spoke : spokes_) {
        const bool broken = spoke->link.broken() || spoke->upward.broken() ||
                            spoke->link.queued_bytes(Lane::Control) > 2 * kMostQueuedChatBytes;
        if (spoke->stage == Stage::Member) {
            if (broken) {
                remove_member(now, spoke->seat, KickReason::Silent);
            } else if (spoke->leaving && ledger_.turn() == 0) {
                remove_member(now, spoke->seat, KickReason::Left);
            }
        } else if (spoke->stage != Stage::Parted) {
            const Time sign =
                spoke->stage == Stage::Knocking ? spoke->since : spoke->link.last_acked();
            if (broken || now - std::min(sign, heard_at_) > kFollowerSilence) {
                spoke->part(now, {Parting::Why::Silent, ledger_.turn()});
            }
        }
    }
    // A player who wakes long after a kick still learns of it.
    std::erase_if(spokes_, [&](const auto& spoke) {
        return spoke->stage == Stage::Parted && !spoke->shipment &&
               now - spoke->since > (spoke->seat != Seat::None ? kPartingKept : kFollowerSilence);
    });
}

} // namespace cohort::net::star
