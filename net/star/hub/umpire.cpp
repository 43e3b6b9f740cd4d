#include "net/star/hub/umpire.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr Duration kHubSuspended = 1s;
constexpr Duration kLinksReturnWithin = 2s;
constexpr Duration kFirstCallGrace = 5s;
// Even with kicks off, one who never comes must not keep the match from starting.
constexpr Duration kStartWithout = 15s;
constexpr Duration kLoadingLimit = 120s;
// Whoever comes back from the longest silence that is tolerated must have time to catch up.
constexpr int kKickAftersBehind = 3;
constexpr Duration kLeastLagAllowed = 10s;
constexpr Duration kSlowComputerLag = 2s;

std::uint16_t tenths(double amount) {
    return static_cast<std::uint16_t>(std::clamp(amount * 10, 0.0, 65535.0));
}

std::uint8_t percent(double share) {
    return static_cast<std::uint8_t>(std::clamp(share, 0.0, 1.0) * 100 + 0.25);
}

} // namespace

Umpire::Umpire(Time now, const Spokes& spokes, const Ledger& ledger, Duration kick_after)
    : spokes_{spokes}, ledger_{ledger},
      kick_after_{kick_after > 0s ? std::max(kick_after, kContactLasts) : 0s}, opened_{now},
      reviewed_{now}, deaf_at_{now} {}

std::vector<Umpire::Verdict> Umpire::review(Time now, SeatSet members) {
    in_contact_ = {};
    for (const auto& spoke : spokes_) {
        if (spoke->stage == Spoke::Stage::Member && spoke->in_contact(now)) {
            in_contact_.set(spoke->seat);
        }
    }
    if (now - std::exchange(reviewed_, now) > kHubSuspended || in_contact_.empty()) {
        deaf_at_ = now;
    }
    std::vector<Verdict> verdicts;
    for (const Seat seat : members) {
        if (const auto reason = judge(now, seat, members)) {
            verdicts.push_back({seat, *reason});
        }
    }
    return verdicts;
}

std::optional<KickReason> Umpire::judge(Time now, Seat seat, SeatSet members) const {
    if (2 * voters_against(seat).size() > members.size()) {
        return KickReason::Vote;
    }
    const Duration patience =
        kick_after_ == 0s && ledger_.turn() == 0 ? kStartWithout : kick_after_;
    if (patience == 0s || now - deaf_at_ < std::min(patience, kLinksReturnWithin)) {
        return std::nullopt;
    }
    const Spoke* spoke = member_at(spokes_, seat);
    const Duration grace = spoke == nullptr || spoke->link.alive_at() == kLongAgo
                               ? kFirstCallGrace
                               : spoke->link.round_trip().mean();
    if (silence_of(now, spoke) >= patience + grace) {
        return KickReason::Silent;
    }
    const bool late = spoke != nullptr && members.size() > 1 && lateness_of(now, *spoke) >= 1;
    return late ? std::optional{KickReason::Late} : std::nullopt;
}

Duration Umpire::silence_of(Time now, const Spoke* spoke) const {
    return now - (spoke != nullptr ? spoke->link.last_acked() : opened_);
}

Duration Umpire::lag_of(const Spoke& spoke) const {
    return ledger_.turn_length() * (ledger_.turn() - std::min(spoke.bearing.turn, ledger_.turn()));
}

double Umpire::lateness_of(Time now, const Spoke& spoke) const {
    if (kick_after_ == 0s || spoke.stage != Spoke::Stage::Member || !spoke.in_contact(now)) {
        return 0;
    }
    if (!spoke.bearing.loaded) {
        return to_ms(now - opened_) / to_ms(kLoadingLimit);
    }
    return to_ms(lag_of(spoke)) /
           to_ms(std::max(kKickAftersBehind * kick_after_, kLeastLagAllowed));
}

SeatSet Umpire::voters_against(Seat seat) const {
    const Spoke* accused = member_at(spokes_, seat);
    SeatSet voters;
    for (const auto& spoke : spokes_) {
        // A vote from before the seat's player came back was against the one who went.
        const bool informed = accused == nullptr || spoke->bearing.turn >= accused->member_from;
        if (spoke->stage == Spoke::Stage::Member && in_contact_.contains(spoke->seat) && informed &&
            spoke->bearing.votes.contains(seat)) {
            voters.set(spoke->seat);
        }
    }
    return voters;
}

Roll Umpire::roll(Time now, SeatSet members) const {
    Roll roll;
    PerSeat<const Spoke*> newest;
    for (const auto& spoke : spokes_) {
        if (spoke->stage != Spoke::Stage::Knocking && spoke->stage != Spoke::Stage::Parted) {
            newest[spoke->seat] = spoke.get();
        }
    }
    for (const Seat seat : SeatSet::all()) {
        const Spoke* spoke = newest[seat];
        if (spoke == nullptr && !members.contains(seat)) {
            continue;
        }
        Roll::Line& line = roll.lines.emplace_back(
            Roll::Line{.seat = seat,
                       .silent_tenths_s = tenths(to_ms(silence_of(now, spoke)) / 1000),
                       .voters = voters_against(seat)});
        if (spoke != nullptr) {
            const LinkStats link = spoke->link.stats();
            const double lateness = lateness_of(now, *spoke);
            line.joining = spoke->stage != Spoke::Stage::Member;
            line.loaded = spoke->bearing.loaded;
            line.slow = !line.joining && !spoke->bearing.keeping_up && spoke->in_contact(now) &&
                        lag_of(*spoke) > kSlowComputerLag;
            line.warned = lateness >= 0.5;
            line.rtt_tenths_ms = tenths(to_ms(link.rtt));
            line.jitter_tenths_ms = tenths(to_ms(link.jitter));
            line.loss_percent = percent(std::max(link.loss_in, link.loss_out));
            line.lateness_percent = percent(lateness);
        }
    }
    return roll;
}

} // namespace cohort::net::star
