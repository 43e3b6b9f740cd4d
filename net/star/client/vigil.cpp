#include "net/star/client/vigil.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr Duration kOwnSuspension = 1s;
constexpr Duration kLeastHubPatience = 3s;
// With kicks turned off, a way out still has to be offered.
constexpr Duration kPatienceWithoutKicks = 10s;
constexpr Duration kHubOpeningGrace = 5s;
constexpr Duration kStrandedLasts = 2s;
constexpr Duration kTakeoverStagger = 2s;
constexpr Duration kStillCallingWithin = kTakeoverStagger / 2;
// A new hub is found within a slow round trip and a lost call or two. A player waits meanwhile.
constexpr Duration kSplitStagger = 1200ms;

} // namespace

void Vigil::heard_hub(Time when) {
    if (when > heard_) {
        heard_ = when;
        split_wished_at_.reset();
    }
    ever_heard_ = true;
}

void Vigil::look(Time now) {
    if (const Duration gap = now - std::exchange(looked_, now); gap > kOwnSuspension) {
        heard_ = std::min(heard_ + gap, now);
    }
}

Duration Vigil::patience() const {
    return (kick_after_ > 0s ? std::max(kick_after_, kLeastHubPatience) : kPatienceWithoutKicks) +
           (ever_heard_ ? 0s : kHubOpeningGrace);
}

SeatSet Vigil::stranded(Time now, Seat own) const {
    SeatSet seats{own};
    for (const Seat seat : SeatSet::all() - seats) {
        seats.set(seat, stranded_at_[seat] && now - *stranded_at_[seat] < kStrandedLasts);
    }
    return seats;
}

bool Vigil::has_majority(Time now, Seat own, SeatSet members) const {
    return kick_after_ > 0s && 2 * (stranded(now, own) & members).size() > members.size();
}

std::optional<Duration> Vigil::takeover_in(Time now, Seat own, SeatSet members) const {
    if (!has_majority(now, own, members)) {
        return std::nullopt;
    }
    return std::max(patience() + kTakeoverStagger * rank(now, own, members) - silence(now),
                    Duration{});
}

int Vigil::rank(Time now, Seat own, SeatSet members) const {
    int before = 0;
    for (const Seat seat : stranded(now, own) & members) {
        before += seat < own ? 1 : 0;
    }
    return before;
}

bool Vigil::should_split(Time now, Seat own, SeatSet members) const {
    return split_wished_at_ && now - *split_wished_at_ >= kSplitStagger * rank(now, own, members);
}

bool Vigil::should_take_over(Time now, Seat own, SeatSet members) const {
    if (takeover_in(now, own, members) != Duration{}) {
        return false;
    }
    // One whose turn came before ours and who has stopped calling may have opened a hub, so its
    // last calls make no majority for a second one.
    SeatSet backers = stranded(now, own) & members;
    for (const Seat seat : members) {
        if (seat < own && now - stranded_at_[seat].value_or(now) >= kStillCallingWithin) {
            backers.set(seat, false);
        }
    }
    return 2 * backers.size() > members.size();
}

void Vigil::leave_behind(Time now, Occasion occasion, Seat old_host, MatchId new_id,
                         Footing& footing) const {
    const SeatSet members = footing.ledger.members();
    const bool split = occasion == Occasion::Split;
    const SeatSet gone =
        split ? members - stranded(now, footing.host) : members & SeatSet{old_host};
    for (const Seat seat : gone - SeatSet{footing.host}) {
        footing.changes.push_back(
            {seat, false, occasion == Occasion::Named ? KickReason::Left : KickReason::Silent,
             split ? new_id : 0});
    }
    // A lost hub may still run somewhere, so what follows it is a match of another name. A split
    // gets that name with its first turn.
    const bool renamed = occasion != Occasion::Named && (!split || footing.changes.empty());
    footing.ledger.change_hub(renamed ? new_id : footing.ledger.match());
}

} // namespace cohort::net::star
