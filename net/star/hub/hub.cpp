#include "net/star/hub/hub.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kReviewSoonest = 90ms;
constexpr Duration kReviewLatest = 200ms;
constexpr Duration kTableInterval = 500ms;
constexpr Duration kClosingPatience = 1500ms;
constexpr Duration kDesertedAfter = 3min;
constexpr int kMostTurnCopies = 6;
constexpr TurnNumber kFurthestStamp = 2 * kMaxDelay;
constexpr std::size_t kMostRepliesWaiting = 1024;
// A link's own tables, and the hub's record of it.
constexpr std::size_t kClientLinkBytes = 12 * kKiB;

} // namespace

Roster charter_of(const Roster& roster) {
    Roster charter{roster.match,   {}, roster.bots, roster.options, roster.first_tick,
                   roster.pass_key};
    for (const RosterSeat& player : roster.players) {
        charter.players.push_back({player.seat, player.key});
    }
    return charter;
}

Hub::Hub(Time now, const Identity& identity, Entropy entropy, Roster charter, HubSetup setup)
    : state_{entropy,
             std::move(charter),
             setup.host,
             std::move(setup.history),
             std::move(setup.session_state),
             now,
             now},
      announcer_{state_, std::move(setup.past_spectators)},
      membership_{now, state_, announcer_, setup},
      acceptor_{identity, state_, membership_, relay_} {
    state_.charter.welcome = Bytes{};
    if (state_.history.term() != HubTerm{}) {
        state_.write(HubOpened{state_.session_state.match()});
    }
}

void Hub::receive(Time now, const Datagram& datagram) {
    if (finished_ || state_.outgoing.size() > kMostRepliesWaiting) {
        return;
    }
    if (kind_of(Service::Star, datagram.bytes) != DatagramKind::Sealed) {
        acceptor_.take_hello(now, datagram);
        return;
    }
    const auto id = addressee_of(datagram.bytes);
    ClientLink* client = state_.find([&](const ClientLink& one) { return one.link.id() == id; });
    client = client != nullptr ? client : acceptor_.accept(now, datagram);
    if (client == nullptr) {
        ++state_.drops.unauthenticated;
        return;
    }
    const auto opened = client->link.open(now, datagram.bytes, opened_, state_.drops);
    if (!opened) {
        return;
    }
    client->address = opened->newest ? datagram.address : client->address;
    announcer_.announce_move(now, *client);
    if (client->link.answered()) {
        membership_.note_answered(client->seat);
    }
    if (const auto payload = decode<ClientPayload>(opened->payload)) {
        take_payload(now, *client, *payload, opened->newest);
    } else {
        ++state_.drops.malformed;
    }
    while (auto message = client->link.poll<StarMessage>(state_.drops)) {
        take_message(now, *client, *message);
    }
    state_.deadline = std::min(state_.deadline, std::max(now, client->next_send()));
}

void Hub::take_payload(Time now, ClientLink& client, const ClientPayload& payload, bool newest) {
    if (client.dismissed()) {
        client.send_at = now;
        return;
    }
    if (newest) {
        const bool news = payload.heartbeat.loaded != client.heartbeat.loaded;
        client.heartbeat = payload.heartbeat;
        // A clock that is held may go on now.
        state_.deadline = news || closer_.due() == kNever ? now : state_.deadline;
    }
    if (client.fed() && payload.has <= state_.stream.end() - client.stream_from) {
        client.stream_acked = std::max(client.stream_acked, client.stream_from + payload.has);
        client.send_at = client.stream_acked == woken_for_ ? kNever : client.send_at;
    }
    if (client.member() && !state_.closed_at) {
        state_.heard_at = now;
        if (client.take_slice(payload.slice, state_.turn() + kFurthestStamp, state_.drops)) {
            client.send_at = state_.deadline = now;
        }
    }
}

void Hub::take_message(Time now, ClientLink& client, StarMessage& message) {
    if (client.dismissed() || state_.closed_at) {
        return;
    }
    state_.deadline = now;
    std::visit(
        Cases{[&](ChatLine& line) { spread(now, client, std::move(line)); },
              [&](JoinRequest& request) { take_join(now, client, request); },
              [&](SnapshotRequest& request) {
                  if (client.stage == ClientStage::Admitted) {
                      relay_.order(now, client, {.wanted = Wanted::World, .request = {0, request}});
                  }
              },
              [&](RepairRequest& request) {
                  if (const Seat source = std::exchange(client.repair_source, {});
                      source != Seat::None) {
                      relay_.order(now, client, {0, Wanted::Repair, source, client.seat, request});
                  }
              },
              [&](Chunk& chunk) { relay_.take(now, client, chunk); },
              [&](ClientGoodbye& /*goodbye*/) {
                  client.leaving = true;
                  if (!client.member()) {
                      client.dismiss(now, {KickReason::Left, state_.turn()});
                  }
              },
              [&](Credit& /*only a hub gives it*/) { ++state_.drops.malformed; }},
        message);
}

void Hub::take_join(Time now, ClientLink& client, const JoinRequest& request) {
    if (client.stage != ClientStage::Linked) {
        return;
    }
    if (client.seat == Seat::None) {
        if (const auto refusal =
                request.refusal(state_.charter, client.link.remote_key(), state_.spectators())) {
            client.dismiss(now, {.refusal = refusal});
            return;
        }
        client.name = spectator_name(request.name);
    }
    client.stage = ClientStage::Admitted;
    // Should this hub go before the joiner is seated, the next one has to know where to dial it.
    announcer_.announce_address(client);
    if (request.wants_welcome) {
        relay_.order(now, client, {.wanted = Wanted::Welcome});
    }
}

void Hub::spread(Time now, ClientLink& speaker, ChatLine line) {
    if (!speaker.present() || !speaker.chat_ration.take(now)) {
        return;
    }
    line = ChatLine::of(speaker.seat, line.to, std::move(line.text));
    line.spectator = speaker.name;
    for (const auto& client : state_.clients) {
        if (line.is_for(client->seat) && client->fed() && client.get() != &speaker &&
            client->link.queued_bytes(Channel::Control) < kMostQueuedChatBytes) {
            post(client->link, line);
        }
    }
}

void Hub::update(Time now) {
    if (finished_) {
        return;
    }
    if (!state_.closed_at) {
        if (now - reviewed_ >= kReviewSoonest) {
            review(now);
        }
        closer_.update(now);
    }
    flush(now);
}

void Hub::review(Time now) {
    reviewed_ = now;
    membership_.review(now);
    for (const auto& client : state_.clients) {
        announcer_.announce_move(now, *client);
    }
    announcer_.announce_spectators(now);
    relay_.review(now);
    if (now - table_at_ >= kTableInterval || state_.turn() == 0) {
        table_at_ = now;
        table_ = membership_.kick_policy().table(now, membership_.members());
        std::ranges::for_each(state_.clients, [](const auto& client) { client->table_due = true; });
    }
    if (membership_.members().empty() || (membership_.host_gone() && closer_.due() == kNever) ||
        now - state_.heard_at > kDesertedAfter) {
        close(now);
    }
}

void Hub::flush(Time now) {
    const Offset end = state_.stream.end();
    const bool news = std::exchange(woken_for_, end) != end;
    state_.deadline = state_.closed_at ? *state_.closed_at + kClosingPatience
                                       : std::min(closer_.due(), reviewed_ + kReviewLatest);
    bool all_told = true;
    for (const auto& client : state_.clients) {
        if (news && client->fed() && now - client->link.last_heard() < kContactWindow) {
            client->send_at = now;
            client->copies_left = std::min(copies_for(client->link.loss_out()), kMostTurnCopies);
        }
        if (client->next_send() <= now) {
            if (client->dismissed() && client->seat != Seat::None) {
                client->players = announcer_.addresses();
            }
            client->transmit(now, state_.stream, table_, state_.outgoing);
        }
        state_.deadline = std::min(state_.deadline, client->next_send());
        all_told = all_told &&
                   !(client->fed() && client->stream_acked < end && in_contact(now, client->link));
    }
    if (state_.closed_at && (all_told || now >= *state_.closed_at + kClosingPatience)) {
        finished_ = true;
        state_.deadline = kNever;
    }
}

std::size_t Hub::held_bytes() const {
    std::size_t bytes =
        sizeof(Hub) + (state_.stream.end() - state_.stream.begin()) + announcer_.held_bytes();
    for (const auto& client : state_.clients) {
        bytes += kClientLinkBytes + client->link.held_bytes() + client->queued_bytes;
    }
    return bytes;
}

} // namespace cohort::net::star
