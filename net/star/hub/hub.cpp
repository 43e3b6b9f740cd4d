// What a hub does by its own clock. What comes in is in intake.cpp, and members are in members.cpp.

#include "net/star/hub/hub.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;
using Stage = ClientLink::Stage;

constexpr Duration kReviewSoonest = 90ms;
constexpr Duration kReviewLatest = 200ms;
constexpr Duration kTableInterval = 500ms;
constexpr Duration kTimerSlack = 5ms;
// A hub that is overdue by less makes the time up, so that the game's clock keeps real time.
constexpr Duration kLongestMadeUp = 250ms;
// The hub gets no further ahead of its quickest member, so all slow computers are waited for.
constexpr Duration kLongestLead = 1500ms;
constexpr int kLeastLeadTurns = 4;
constexpr Duration kPassedOverAfter = 400ms;
constexpr Duration kAbsentAfter = 3s;
constexpr Duration kClosingPatience = 1500ms;
constexpr Duration kDesertedAfter = 3min;
constexpr std::size_t kLongestStreamBytes = std::size_t{1} << 20;
constexpr int kMostTurnCopies = 6;
// A link's own tables, and the hub's record of it.
constexpr std::size_t kClientLinkBytes = std::size_t{12} << 10;

} // namespace

Roster charter_of(const Roster& roster) {
    Roster charter{roster.match,   {}, roster.bots, roster.options, roster.first_tick,
                   roster.pass_key};
    for (const RosterSeat& player : roster.players) {
        charter.players.push_back({player.seat, player.key});
    }
    return charter;
}

Hub::Hub(Time now, const Identity& identity, Entropy entropy, const Roster& charter)
    : Hub{now, identity, entropy, charter, {.session_state = SessionState{charter}}} {}

Hub::Hub(Time now, const Identity& identity, Entropy entropy, Roster charter, HubSetup setup)
    : entropy_{entropy}, charter_{std::move(charter)}, host_{setup.host},
      history_{std::move(setup.history)}, session_state_{std::move(setup.session_state)},
      members_{session_state_.members()}, changes_{std::move(setup.changes)},
      electors_{setup.electors}, quorum_{setup.quorum},
      past_spectators_{std::move(setup.past_spectators)},
      listener_{Service::Star, identity, entropy_.fork()}, hub_redirect_{identity, entropy_.fork()},
      kick_policy_{now, clients_, session_state_, charter_.options.kick_after}, heard_at_{now},
      deadline_{now} {
    charter_.welcome = Bytes{};
    for (const MemberChange& change : changes_) {
        members_.set(change.seat, false);
        split_ = split_ || change.split_into != 0;
    }
    if (history_.term() != HubTerm{}) {
        stream_.append(encode(HubEntry{HubOpened{session_state_.match()}}));
    }
}

void Hub::update(Time now) {
    if (finished_) {
        return;
    }
    if (!closed()) {
        if (now - reviewed_ >= kReviewSoonest) {
            review(now);
        }
        if (turn_due_ == kNever && may_close_turn(now)) {
            turn_due_ = now;
        }
        while (now >= turn_due_ && !closed()) {
            close_turn(now);
        }
    }
    flush(now);
}

bool Hub::may_close_turn(Time now) const {
    // Without a quorum another hub may yet take this one's place, and undo every turn closed here.
    const ClientLink* host = member_at(clients_, host_);
    if (!has_quorum() && !split_ && !(members_ - came_).empty() &&
        (host == nullptr || !host->leaving)) {
        return false;
    }
    SeatSet loaded;
    bool one_keeps_up = false;
    for (const auto& client : clients_) {
        if (client->stage != Stage::Member) {
            continue;
        }
        const Duration lead =
            std::max(kLongestLead, kLeastLeadTurns * session_state_.turn_length()) +
            client->link.round_trip().mean();
        loaded.set(client->seat, client->heartbeat.loaded);
        // A leaver waits for turns to carry its last commands.
        one_keeps_up = one_keeps_up || client->leaving ||
                       (client->in_contact(now) && kick_policy_.lag_of(*client) < lead);
    }
    return one_keeps_up && (session_state_.turn() > 0 || loaded == members_);
}

void Hub::close_turn(Time now) {
    if (!may_close_turn(now)) {
        turn_due_ = kNever;
        return;
    }
    change_members(now);
    const Duration overdue = now - turn_due_ > kTimerSlack ? now - turn_due_ : 0s;
    ClosedTurn closed{.record = {std::exchange(changes_, {})},
                      .position_ms = static_cast<std::uint64_t>(session_state_.clock() / 1ms),
                      .overdue_ms =
                          static_cast<std::uint16_t>(std::min<Duration>(overdue, 60s) / 1ms)};
    for (const Seat seat : members_) {
        ClientLink* client = member_at(clients_, seat);
        closed.passed_over.set(seat, client == nullptr ||
                                         now - client->link.last_heard() > kPassedOverAfter ||
                                         (!client->queue.empty() &&
                                          client->queue.front().turn < session_state_.turn()));
        Bytes bundle = client != nullptr ? client->take_bundle(session_state_.turn()) : Bytes{};
        if (bundle.empty() && session_state_.checks().awaits(seat) &&
            (client == nullptr || now - client->link.last_acked() > kAbsentAfter)) {
            bundle = encode(BundleItem{Absence{}});
        }
        if (!bundle.empty()) {
            closed.record.bundles.push_back({seat, std::move(bundle)});
        }
    }
    const Turn turn = session_state_.advance(closed.record);
    stream_.append(encode(HubEntry{std::move(closed)}));
    turn_due_ = (overdue > kLongestMadeUp ? now : turn_due_) + turn.duration;

    for (const TurnNote& note : turn.notes) {
        ClientLink* recipient = member_at(clients_, note.seat);
        const bool desynced = note.kind == TurnNote::Kind::Desynced;
        if (recipient != nullptr && (desynced || note.kind == TurnNote::Kind::Repaired)) {
            recipient->desynced = desynced;
            recipient->repairer = note.source;
        }
    }
    if (members_.empty() || (host_ != Seat::None && !members_.contains(host_))) {
        close(now);
    }
}

void Hub::review(Time now) {
    reviewed_ = now;
    for (const auto& [seat, reason] : kick_policy_.review(now, members_)) {
        remove_member(now, seat, reason);
    }
    replace_old_processes(now);
    trim_stream(now);
    drop_client_links(now);
    for (const auto& client : clients_) {
        announce_move(now, *client);
    }
    announce_spectators(now);
    relay_.review(now, session_state_.turn());
    if (now - table_at_ >= kTableInterval || session_state_.turn() == 0) {
        table_at_ = now;
        table_ = kick_policy_.table(now, members_);
        std::ranges::for_each(clients_, [](const auto& client) { client->table_due = true; });
    }
    const bool host_gone = host_ != Seat::None && !members_.contains(host_);
    if (members_.empty() || (host_gone && turn_due_ == kNever) ||
        now - heard_at_ > kDesertedAfter) {
        close(now);
    }
}

void Hub::trim_stream(Time now) {
    Offset needed = stream_.end();
    for (const Seat seat : members_) {
        const ClientLink* client = member_at(clients_, seat);
        const Offset from = client != nullptr ? client->stream_acked : 0;
        if (stream_.end() - from > kLongestStreamBytes) {
            remove_member(now, seat, KickReason::Silent);
        } else {
            needed = std::min(needed, from);
        }
    }
    for (const auto& client : clients_) {
        if (client->stage != Stage::Following) {
            continue;
        }
        if (stream_.end() - client->stream_acked > kLongestStreamBytes) {
            client->part(now, {Disconnect::Cause::Silent, session_state_.turn()});
        } else {
            needed = std::min(needed, client->stream_acked);
        }
    }
    stream_.forget_before(needed);
}

void Hub::close(Time now) {
    if (closed()) {
        return;
    }
    Seat successor{};
    Duration least = Duration::max();
    for (const Seat seat : members_) {
        const ClientLink* client = member_at(clients_, seat);
        if (client == nullptr || client->leaving || !client->in_contact(now)) {
            continue;
        }
        // The best link to this hub is the best guess at a good link to everyone.
        const Link& link = client->link;
        const Duration cost =
            crossing_time(link.round_trip().mean(), link.round_trip().deviation(), link.loss_out());
        if (cost < least) {
            successor = seat;
            least = cost;
        }
    }
    stream_.append(encode(HubEntry{HubClosed{successor}}));
    closed_at_ = deadline_ = now;
    turn_due_ = kNever;
}

void Hub::flush(Time now) {
    const bool news = std::exchange(announced_, stream_.end()) != stream_.end();
    deadline_ =
        closed() ? *closed_at_ + kClosingPatience : std::min(turn_due_, reviewed_ + kReviewLatest);
    bool all_told = true;
    for (const auto& client : clients_) {
        if (news && client->fed() && now - client->link.last_heard() < kContactLasts) {
            client->send_at = now;
            client->copies_left = std::min(copies_for(client->link.loss_out()), kMostTurnCopies);
        }
        if (client->next_send() <= now) {
            client->transmit(now, stream_, table_, outgoing_);
        }
        deadline_ = std::min(deadline_, client->next_send());
        all_told = all_told && !(client->fed() && client->stream_acked < stream_.end() &&
                                 client->in_contact(now));
    }
    if (closed() && (all_told || now >= *closed_at_ + kClosingPatience)) {
        finished_ = true;
        deadline_ = kNever;
    }
}

std::optional<Datagram> Hub::poll_datagram() {
    if (outgoing_.empty()) {
        return std::nullopt;
    }
    Datagram datagram = std::move(outgoing_.front());
    outgoing_.pop_front();
    return datagram;
}

HubSummary Hub::summary() const {
    const auto spectators = std::ranges::count_if(clients_, &ClientLink::watching);
    return {members_, static_cast<int>(spectators), session_state_.turn()};
}

std::size_t Hub::held_bytes() const {
    std::size_t bytes = sizeof(Hub) + (stream_.end() - stream_.begin()) +
                        past_spectators_.size() * (sizeof(std::string) + kMaxNameBytes);
    for (const auto& client : clients_) {
        bytes += kClientLinkBytes + client->link.held_bytes() + client->queued_bytes;
    }
    return bytes;
}

} // namespace cohort::net::star
