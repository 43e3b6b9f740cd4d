#include "net/star/hub/hub_failure_detector.hpp"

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

HubFailureDetector::HubFailureDetector(Time now, const ClientLinks& client_links,
                                       const SessionState& session_state, Duration kick_after)
    : client_links_{client_links}, session_state_{session_state},
      kick_after_{kick_after > 0s ? std::max(kick_after, kContactLasts) : 0s}, opened_{now},
      reviewed_{now}, deaf_at_{now} {}

std::vector<HubFailureDetector::Verdict> HubFailureDetector::review(Time now, SeatSet members) {
    in_contact_ = {};
    for (const auto& client_link : client_links_) {
        if (client_link->stage == ClientLink::Stage::Member && client_link->in_contact(now)) {
            in_contact_.set(client_link->seat);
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

std::optional<KickReason> HubFailureDetector::judge(Time now, Seat seat, SeatSet members) const {
    if (2 * voters_against(seat).size() > members.size()) {
        return KickReason::Vote;
    }
    const Duration patience =
        kick_after_ == 0s && session_state_.turn() == 0 ? kStartWithout : kick_after_;
    if (patience == 0s || now - deaf_at_ < std::min(patience, kLinksReturnWithin)) {
        return std::nullopt;
    }
    const ClientLink* client_link = member_at(client_links_, seat);
    const Duration grace = client_link == nullptr || client_link->link.alive_at() == kLongAgo
                               ? kFirstCallGrace
                               : client_link->link.round_trip().mean();
    if (silence_of(now, client_link) >= patience + grace) {
        return KickReason::Silent;
    }
    const bool late =
        client_link != nullptr && members.size() > 1 && lateness_of(now, *client_link) >= 1;
    return late ? std::optional{KickReason::Late} : std::nullopt;
}

Duration HubFailureDetector::silence_of(Time now, const ClientLink* client_link) const {
    return now - (client_link != nullptr ? client_link->link.last_acked() : opened_);
}

Duration HubFailureDetector::lag_of(const ClientLink& client_link) const {
    return session_state_.turn_length() *
           (session_state_.turn() - std::min(client_link.bearing.turn, session_state_.turn()));
}

double HubFailureDetector::lateness_of(Time now, const ClientLink& client_link) const {
    if (kick_after_ == 0s || client_link.stage != ClientLink::Stage::Member ||
        !client_link.in_contact(now)) {
        return 0;
    }
    if (!client_link.bearing.loaded) {
        return to_ms(now - opened_) / to_ms(kLoadingLimit);
    }
    return to_ms(lag_of(client_link)) /
           to_ms(std::max(kKickAftersBehind * kick_after_, kLeastLagAllowed));
}

SeatSet HubFailureDetector::voters_against(Seat seat) const {
    const ClientLink* accused = member_at(client_links_, seat);
    SeatSet voters;
    for (const auto& client_link : client_links_) {
        // A vote from before the seat's player came back was against the one who went.
        const bool informed =
            accused == nullptr || client_link->bearing.turn >= accused->member_from;
        if (client_link->stage == ClientLink::Stage::Member &&
            in_contact_.contains(client_link->seat) && informed &&
            client_link->bearing.votes.contains(seat)) {
            voters.set(client_link->seat);
        }
    }
    return voters;
}

Roll HubFailureDetector::roll(Time now, SeatSet members) const {
    Roll roll;
    PerSeat<const ClientLink*> newest;
    for (const auto& client_link : client_links_) {
        if (client_link->stage != ClientLink::Stage::Knocking &&
            client_link->stage != ClientLink::Stage::Parted) {
            newest[client_link->seat] = client_link.get();
        }
    }
    for (const Seat seat : SeatSet::all()) {
        const ClientLink* client_link = newest[seat];
        if (client_link == nullptr && !members.contains(seat)) {
            continue;
        }
        Roll::Line& line = roll.lines.emplace_back(
            Roll::Line{.seat = seat,
                       .silent_tenths_s = tenths(to_ms(silence_of(now, client_link)) / 1000),
                       .voters = voters_against(seat)});
        if (client_link != nullptr) {
            const LinkStats link = client_link->link.stats();
            const double lateness = lateness_of(now, *client_link);
            line.joining = client_link->stage != ClientLink::Stage::Member;
            line.loaded = client_link->bearing.loaded;
            line.slow = !line.joining && !client_link->bearing.keeping_up &&
                        client_link->in_contact(now) && lag_of(*client_link) > kSlowComputerLag;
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
