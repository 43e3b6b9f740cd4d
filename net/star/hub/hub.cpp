// What a hub does by its own clock. What comes in is in intake.cpp, and members are in members.cpp.

#include "net/star/hub/hub.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;
using Stage = ClientLink::Stage;

constexpr Duration kReviewSoonest = 90ms;
constexpr Duration kReviewLatest = 200ms;
constexpr Duration kRollInterval = 500ms;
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
constexpr std::size_t kLongestTapeBytes = std::size_t{1} << 20;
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

Hub::Hub(Time now, const Identity& identity, Entropy entropy, Roster charter, Footing footing)
    : entropy_{entropy}, charter_{std::move(charter)}, host_{footing.host},
      lineage_{std::move(footing.lineage)}, session_state_{std::move(footing.session_state)},
      members_{session_state_.members()}, changes_{std::move(footing.changes)},
      electors_{footing.electors}, quorum_{footing.quorum},
      past_spectators_{std::move(footing.past_spectators)},
      listener_{Service::Star, identity, entropy_.fork()}, hub_redirect_{identity, entropy_.fork()},
      hub_failure_detector_{now, client_links_, session_state_, charter_.options.kick_after},
      heard_at_{now}, deadline_{now} {
    charter_.welcome = Bytes{};
    for (const MemberChange& change : changes_) {
        members_.set(change.seat, false);
        split_ = split_ || change.split_into != 0;
    }
    if (lineage_.reign() != Reign{}) {
        tape_.append(encode(HubEntry{Opening{session_state_.match()}}));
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
    const ClientLink* host = member_at(client_links_, host_);
    if (!has_quorum() && !split_ && !(members_ - came_).empty() &&
        (host == nullptr || !host->leaving)) {
        return false;
    }
    SeatSet loaded;
    bool one_keeps_up = false;
    for (const auto& client_link : client_links_) {
        if (client_link->stage != Stage::Member) {
            continue;
        }
        const Duration lead =
            std::max(kLongestLead, kLeastLeadTurns * session_state_.turn_length()) +
            client_link->link.round_trip().mean();
        loaded.set(client_link->seat, client_link->bearing.loaded);
        // A leaver waits for turns to carry its last commands.
        one_keeps_up =
            one_keeps_up || client_link->leaving ||
            (client_link->in_contact(now) && hub_failure_detector_.lag_of(*client_link) < lead);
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
        ClientLink* client_link = member_at(client_links_, seat);
        closed.passed_over.set(seat, client_link == nullptr ||
                                         now - client_link->link.last_heard() > kPassedOverAfter ||
                                         (!client_link->queue.empty() &&
                                          client_link->queue.front().turn < session_state_.turn()));
        Bytes bundle =
            client_link != nullptr ? client_link->take_bundle(session_state_.turn()) : Bytes{};
        if (bundle.empty() && session_state_.checks().awaits(seat) &&
            (client_link == nullptr || now - client_link->link.last_acked() > kAbsentAfter)) {
            bundle = encode(BundleItem{Absence{}});
        }
        if (!bundle.empty()) {
            closed.record.bundles.push_back({seat, std::move(bundle)});
        }
    }
    const Turn turn = session_state_.advance(closed.record);
    tape_.append(encode(HubEntry{std::move(closed)}));
    turn_due_ = (overdue > kLongestMadeUp ? now : turn_due_) + turn.duration;

    for (const TurnNote& note : turn.notes) {
        ClientLink* patient = member_at(client_links_, note.seat);
        const bool desynced = note.kind == TurnNote::Kind::Desynced;
        if (patient != nullptr && (desynced || note.kind == TurnNote::Kind::Repaired)) {
            patient->desynced = desynced;
            patient->repairer = note.donor;
        }
    }
    if (members_.empty() || (host_ != Seat::None && !members_.contains(host_))) {
        close(now);
    }
}

void Hub::review(Time now) {
    reviewed_ = now;
    for (const auto& [seat, reason] : hub_failure_detector_.review(now, members_)) {
        remove_member(now, seat, reason);
    }
    replace_old_processes(now);
    trim_tape(now);
    drop_client_links(now);
    for (const auto& client_link : client_links_) {
        announce_move(now, *client_link);
    }
    announce_spectators(now);
    ferry_.review(now, session_state_.turn());
    if (now - roll_at_ >= kRollInterval || session_state_.turn() == 0) {
        roll_at_ = now;
        roll_ = hub_failure_detector_.roll(now, members_);
        std::ranges::for_each(client_links_,
                              [](const auto& client_link) { client_link->roll_due = true; });
    }
    const bool host_gone = host_ != Seat::None && !members_.contains(host_);
    if (members_.empty() || (host_gone && turn_due_ == kNever) ||
        now - heard_at_ > kDesertedAfter) {
        close(now);
    }
}

void Hub::trim_tape(Time now) {
    Offset needed = tape_.end();
    for (const Seat seat : members_) {
        const ClientLink* client_link = member_at(client_links_, seat);
        const Offset from = client_link != nullptr ? client_link->tape_acked : 0;
        if (tape_.end() - from > kLongestTapeBytes) {
            remove_member(now, seat, KickReason::Silent);
        } else {
            needed = std::min(needed, from);
        }
    }
    for (const auto& client_link : client_links_) {
        if (client_link->stage != Stage::Following) {
            continue;
        }
        if (tape_.end() - client_link->tape_acked > kLongestTapeBytes) {
            client_link->part(now, {Parting::Why::Silent, session_state_.turn()});
        } else {
            needed = std::min(needed, client_link->tape_acked);
        }
    }
    tape_.forget_before(needed);
}

void Hub::close(Time now) {
    if (closed()) {
        return;
    }
    Seat successor{};
    Duration least = Duration::max();
    for (const Seat seat : members_) {
        const ClientLink* client_link = member_at(client_links_, seat);
        if (client_link == nullptr || client_link->leaving || !client_link->in_contact(now)) {
            continue;
        }
        // The best link to this hub is the best guess at a good link to everyone.
        const Link& link = client_link->link;
        const Duration cost =
            crossing_time(link.round_trip().mean(), link.round_trip().deviation(), link.loss_out());
        if (cost < least) {
            successor = seat;
            least = cost;
        }
    }
    tape_.append(encode(HubEntry{Closing{successor}}));
    closed_at_ = deadline_ = now;
    turn_due_ = kNever;
}

void Hub::flush(Time now) {
    const bool news = std::exchange(announced_, tape_.end()) != tape_.end();
    deadline_ =
        closed() ? *closed_at_ + kClosingPatience : std::min(turn_due_, reviewed_ + kReviewLatest);
    bool all_told = true;
    for (const auto& client_link : client_links_) {
        if (news && client_link->fed() && now - client_link->link.last_heard() < kContactLasts) {
            client_link->send_at = now;
            client_link->copies_left =
                std::min(copies_for(client_link->link.loss_out()), kMostTurnCopies);
        }
        if (client_link->next_send() <= now) {
            client_link->transmit(now, tape_, roll_, outgoing_);
        }
        deadline_ = std::min(deadline_, client_link->next_send());
        all_told = all_told && !(client_link->fed() && client_link->tape_acked < tape_.end() &&
                                 client_link->in_contact(now));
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
    const auto spectators = std::ranges::count_if(client_links_, &ClientLink::watching);
    return {members_, static_cast<int>(spectators), session_state_.turn()};
}

std::size_t Hub::held_bytes() const {
    std::size_t bytes = sizeof(Hub) + (tape_.end() - tape_.begin()) +
                        past_spectators_.size() * (sizeof(std::string) + kMaxNameBytes);
    for (const auto& client_link : client_links_) {
        bytes += kClientLinkBytes + client_link->link.held_bytes() + client_link->queued_bytes;
    }
    return bytes;
}

} // namespace cohort::net::star
