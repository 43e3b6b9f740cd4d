#include "net/star/hub/hub_kick_policy.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kHubSuspended = 1s;
// Even with kicks off, one who never comes must not keep the match from starting.
constexpr Duration kStartWithout = 15s;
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

HubKickPolicy::HubKickPolicy(Time now, const HubState& hub)
    : hub_{hub}, detector_{now, hub.charter.options.kick_after, kHubSuspended}, opened_{now} {}

PerSeat<std::optional<KickReason>> HubKickPolicy::review(Time now, SeatSet members) {
    detector_.look(now);
    heard_ = {};
    for (const Seat seat : members) {
        const ClientLink* client = hub_.member_at(seat);
        detector_.heard(seat, last_heard(client));
        heard_.set(seat, client != nullptr && in_contact(now, client->link));
    }
    if (heard_.empty()) {
        detector_.doubt(now);
    }
    const SeatSet outvoted = count_votes().outvoted(members);
    PerSeat<std::optional<KickReason>> kicks;
    for (const Seat seat : members) {
        kicks[seat] = outvoted.contains(seat) ? KickReason::Vote : judge(now, seat, members);
    }
    return kicks;
}

std::optional<KickReason> HubKickPolicy::judge(Time now, Seat seat, SeatSet members) const {
    const Duration kick_after = detector_.kick_after();
    const Duration patience = kick_after == 0s && hub_.turn() == 0 ? kStartWithout : kick_after;
    if (!detector_.may_judge(now, patience)) {
        return std::nullopt;
    }
    const ClientLink* client = hub_.member_at(seat);
    const Duration grace =
        client == nullptr || !client->link.answered() ? kFirstContactGrace : client->link.rtt();
    if (detector_.silence(now, seat) >= patience + grace) {
        return KickReason::Silent;
    }
    const bool late = client != nullptr && members.size() > 1 && lateness_of(now, *client) >= 1;
    return late ? std::optional{KickReason::Late} : std::nullopt;
}

double HubKickPolicy::lateness_of(Time now, const ClientLink& client) const {
    if (detector_.kick_after() == 0s || !client.member() || !in_contact(now, client.link)) {
        return 0;
    }
    if (!client.heartbeat.loaded) {
        return to_ms(now - opened_) / to_ms(kLongestLoad);
    }
    return to_ms(hub_.lag_of(client)) /
           to_ms(std::max(kKickAftersBehind * detector_.kick_after(), kLeastLagAllowed));
}

VoteTally HubKickPolicy::count_votes() const {
    VoteTally tally;
    for (const Seat seat : heard_) {
        const ClientLink* voter = hub_.member_at(seat);
        for (const Seat against : voter != nullptr ? voter->heartbeat.votes : SeatSet{}) {
            // A vote from before the seat's player came back was against the one who went.
            const ClientLink* accused = hub_.member_at(against);
            if (accused == nullptr || voter->heartbeat.turn >= accused->member_from) {
                tally.cast(seat, {against});
            }
        }
    }
    return tally;
}

StatusTable HubKickPolicy::table(Time now, SeatSet members) const {
    StatusTable table;
    const VoteTally votes = count_votes();
    PerSeat<const ClientLink*> newest;
    for (const auto& client : hub_.clients) {
        if (client->present()) {
            newest[client->seat] = client.get();
        }
    }
    for (const Seat seat : SeatSet::all()) {
        const ClientLink* client = newest[seat];
        if (client == nullptr && !members.contains(seat)) {
            continue;
        }
        StatusTable::Row& row = table.rows.emplace_back(
            StatusTable::Row{.seat = seat,
                             .silent_tenths_s = tenths(to_ms(now - last_heard(client)) / 1000),
                             .voters = votes.voters(seat)});
        if (client != nullptr) {
            const LinkStats link = client->link.stats();
            const double lateness = lateness_of(now, *client);
            row.joining = !client->member();
            row.loaded = client->heartbeat.loaded;
            row.slow = !row.joining && !client->heartbeat.keeping_up &&
                       in_contact(now, client->link) && hub_.lag_of(*client) > kSlowComputerLag;
            row.warned = lateness >= 0.5;
            row.rtt_tenths_ms = tenths(to_ms(link.rtt));
            row.jitter_tenths_ms = tenths(to_ms(link.jitter));
            row.loss_percent = percent(std::max(link.loss_in, link.loss_out));
            row.lateness_percent = percent(lateness);
        }
    }
    return table;
}

} // namespace cohort::net::star
