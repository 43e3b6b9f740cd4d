#include "net/star/hub/hub_kick_policy.hpp"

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

HubKickPolicy::HubKickPolicy(Time now, const ClientLinks& clients,
                             const SessionState& session_state, Duration kick_after)
    : clients_{clients}, session_state_{session_state},
      kick_after_{kick_after > 0s ? std::max(kick_after, kContactLasts) : 0s}, opened_{now},
      reviewed_{now}, deaf_at_{now} {}

std::vector<HubKickPolicy::Kick> HubKickPolicy::review(Time now, SeatSet members) {
    in_contact_ = {};
    for (const auto& client : clients_) {
        if (client->stage == ClientLink::Stage::Member && client->in_contact(now)) {
            in_contact_.set(client->seat);
        }
    }
    if (now - std::exchange(reviewed_, now) > kHubSuspended || in_contact_.empty()) {
        deaf_at_ = now;
    }
    std::vector<Kick> verdicts;
    for (const Seat seat : members) {
        if (const auto reason = judge(now, seat, members)) {
            verdicts.push_back({seat, *reason});
        }
    }
    return verdicts;
}

std::optional<KickReason> HubKickPolicy::judge(Time now, Seat seat, SeatSet members) const {
    if (2 * voters_against(seat).size() > members.size()) {
        return KickReason::Vote;
    }
    const Duration patience =
        kick_after_ == 0s && session_state_.turn() == 0 ? kStartWithout : kick_after_;
    if (patience == 0s || now - deaf_at_ < std::min(patience, kLinksReturnWithin)) {
        return std::nullopt;
    }
    const ClientLink* client = member_at(clients_, seat);
    const Duration grace = client == nullptr || client->link.alive_at() == kLongAgo
                               ? kFirstCallGrace
                               : client->link.round_trip().mean();
    if (silence_of(now, client) >= patience + grace) {
        return KickReason::Silent;
    }
    const bool late = client != nullptr && members.size() > 1 && lateness_of(now, *client) >= 1;
    return late ? std::optional{KickReason::Late} : std::nullopt;
}

Duration HubKickPolicy::silence_of(Time now, const ClientLink* client) const {
    return now - (client != nullptr ? client->link.last_acked() : opened_);
}

Duration HubKickPolicy::lag_of(const ClientLink& client) const {
    return session_state_.turn_length() *
           (session_state_.turn() - std::min(client.heartbeat.turn, session_state_.turn()));
}

double HubKickPolicy::lateness_of(Time now, const ClientLink& client) const {
    if (kick_after_ == 0s || client.stage != ClientLink::Stage::Member || !client.in_contact(now)) {
        return 0;
    }
    if (!client.heartbeat.loaded) {
        return to_ms(now - opened_) / to_ms(kLoadingLimit);
    }
    return to_ms(lag_of(client)) /
           to_ms(std::max(kKickAftersBehind * kick_after_, kLeastLagAllowed));
}

SeatSet HubKickPolicy::voters_against(Seat seat) const {
    const ClientLink* accused = member_at(clients_, seat);
    SeatSet voters;
    for (const auto& client : clients_) {
        // A vote from before the seat's player came back was against the one who went.
        const bool informed = accused == nullptr || client->heartbeat.turn >= accused->member_from;
        if (client->stage == ClientLink::Stage::Member && in_contact_.contains(client->seat) &&
            informed && client->heartbeat.votes.contains(seat)) {
            voters.set(client->seat);
        }
    }
    return voters;
}

StatusTable HubKickPolicy::table(Time now, SeatSet members) const {
    StatusTable table;
    PerSeat<const ClientLink*> newest;
    for (const auto& client : clients_) {
        if (client->stage != ClientLink::Stage::Linked &&
            client->stage != ClientLink::Stage::Disconnected) {
            newest[client->seat] = client.get();
        }
    }
    for (const Seat seat : SeatSet::all()) {
        const ClientLink* client = newest[seat];
        if (client == nullptr && !members.contains(seat)) {
            continue;
        }
        StatusTable::Row& line = table.rows.emplace_back(
            StatusTable::Row{.seat = seat,
                             .silent_tenths_s = tenths(to_ms(silence_of(now, client)) / 1000),
                             .voters = voters_against(seat)});
        if (client != nullptr) {
            const LinkStats link = client->link.stats();
            const double lateness = lateness_of(now, *client);
            line.joining = client->stage != ClientLink::Stage::Member;
            line.loaded = client->heartbeat.loaded;
            line.slow = !line.joining && !client->heartbeat.keeping_up && client->in_contact(now) &&
                        lag_of(*client) > kSlowComputerLag;
            line.warned = lateness >= 0.5;
            line.rtt_tenths_ms = tenths(to_ms(link.rtt));
            line.jitter_tenths_ms = tenths(to_ms(link.jitter));
            line.loss_percent = percent(std::max(link.loss_in, link.loss_out));
            line.lateness_percent = percent(lateness);
        }
    }
    return table;
}

} // namespace cohort::net::star
