// All that comes in to a hub. What it does by its own clock is in hub.cpp.

#include "net/star/hub/hub.hpp"
#include "net/wire/cases.hpp"

namespace cohort::net::star {
namespace {

constexpr std::ptrdiff_t kMostClientLinksOfASeat = 4;
constexpr std::ptrdiff_t kMostStrangers = 2 * kMaxSpectators;
// Beyond this a member's stream is not acked, so it keeps the rest itself.
constexpr std::size_t kMostQueuedBundleBytes = std::size_t{16} << 10;
constexpr std::size_t kMostQueuedBundles = 512;
constexpr TurnNumber kFurthestStamp = 2 * kMaxDelay;
constexpr std::size_t kMostRepliesWaiting = 1024;

} // namespace

void Hub::receive(Time now, const Datagram& datagram) {
    if (finished_ || outgoing_.size() > kMostRepliesWaiting) {
        return;
    }
    const auto kind = kind_of(Service::Star, datagram.bytes);
    if (kind != DatagramKind::Sealed) {
        take_hello(now, datagram);
        return;
    }
    const auto known = std::ranges::find_if(
        clients_, [id = addressee_of(datagram.bytes)](auto& one) { return one->link.id() == id; });
    ClientLink* client = known != clients_.end() ? known->get() : accept(now, datagram);
    if (client == nullptr) {
        ++drops_.unauthenticated;
        return;
    }
    const auto opened = client->link.open(now, datagram.bytes, opened_, drops_);
    if (!opened) {
        return;
    }
    client->address = opened->newest ? datagram.address : client->address;
    announce_move(now, *client);
    if (client->link.alive_at() != kLongAgo) {
        came_.set(client->seat);
    }
    if (const auto payload = decode<ClientPayload>(opened->payload)) {
        take_payload(now, *client, *payload, opened->newest);
    } else {
        ++drops_.malformed;
    }
    for (const Channel channel : {Channel::Control, Channel::Bulk}) {
        while (const auto bytes = client->link.poll_message(channel)) {
            if (auto message = decode<StarMessage>(*bytes)) {
                take_message(now, *client, *message);
            } else {
                ++drops_.malformed;
            }
        }
    }
    deadline_ = std::min(deadline_, std::max(now, client->next_send()));
}

void Hub::take_hello(Time now, const Datagram& datagram) {
    if (closed()) {
        return;
    }
    // With no member there is no world to give, and they may have gone on under another hub.
    const bool deserted = kick_policy_.in_contact().empty();
    if (auto answer = deserted ? std::nullopt : hub_redirect_.answer(now, datagram, charter_, {})) {
        outgoing_.push_back(std::move(*answer));
        return;
    }
    const auto hello = read_hello(Service::Star, datagram.bytes);
    const auto call = hello ? decode<StarHello>(hello->greeting) : std::nullopt;
    if (!hello || (hello->version == kProtocolVersion && !call)) {
        ++drops_.malformed;
        return;
    }
    if (call && ((call->match != 0 && call->match != charter_.match) ||
                 (deserted && call->intent != StarHello::Intent::Member))) {
        return;
    }
    const StarHelloReply hello_reply{history_, host_, split_, seat_of(charter_, hello->key),
                                     charter_.options.allow_spectators};
    if (auto reply = listener_.reply(now, *hello, encode(hello_reply))) {
        outgoing_.push_back({datagram.address, std::move(*reply)});
    }
}

ClientLink* Hub::accept(Time now, const Datagram& datagram) {
    auto accepted = listener_.accept(now, datagram.bytes);
    const auto call = accepted ? decode<StarHello>(accepted->greeting) : std::nullopt;
    if (!call || call->intent == StarHello::Intent::Seek) {
        return nullptr;
    }
    const bool spectator = call->intent == StarHello::Intent::Spectate;
    const Seat seat = spectator ? Seat::None : seat_of(charter_, accepted->link.remote_key());
    if ((!spectator && seat == Seat::None) || !make_room(seat)) {
        return nullptr;
    }
    accepted->link.set_message_limit(Channel::Control, kLongestMessage);
    accepted->link.set_message_limit(Channel::Bulk, kLongestMessage);
    ClientLink& client = *clients_.emplace_back(std::make_unique<ClientLink>(
        ClientLink{std::move(accepted->link), datagram.address, seat, call->incarnation, now}));
    if (call->intent == StarHello::Intent::Member) {
        greet_member(now, client, *call);
    }
    return &client;
}

/// Strangers may call as spectators, and must crowd out neither a player nor those who watch.
bool Hub::make_room(Seat seat) {
    const auto of_seat = [&](const auto& client) { return client->seat == seat; };
    if (std::ranges::count_if(clients_, of_seat) <
        (seat == Seat::None ? kMostStrangers : kMostClientLinksOfASeat)) {
        return true;
    }
    const auto idle = std::ranges::find_if(clients_, [&](const auto& client) {
        return of_seat(client) && (client->stage == ClientLink::Stage::Linked ||
                                   client->stage == ClientLink::Stage::Disconnected);
    });
    if (idle == clients_.end()) {
        return false;
    }
    relay_.cancel(**idle);
    clients_.erase(idle);
    return true;
}

void Hub::greet_member(Time now, ClientLink& client, const StarHello& call) {
    ClientLink* former = member_at(clients_, client.seat);
    // A client that never heard us calls again. It has said nothing yet that could be lost.
    const bool vacant =
        former == nullptr || (former->incarnation == client.incarnation &&
                              former->stream_acked == 0 && former->upward.has() == 0);
    const TurnNumber first_turn = history_.first_turn();
    const bool in_step = call.turn == first_turn && call.term == history_.follows();
    if (members_.contains(client.seat) && vacant && in_step) {
        if (former != nullptr) {
            former->part(now, {Disconnect::Cause::Silent, first_turn});
        }
        client.heartbeat.turn = first_turn;
        seat_member(client);
        return;
    }
    if (members_.contains(client.seat) && former == nullptr) {
        remove_member(now, client.seat, KickReason::Silent);
    }
    client.part(now, {Disconnect::Cause::Silent, first_turn});
}

void Hub::take_payload(Time now, ClientLink& client, const ClientPayload& payload, bool newest) {
    if (client.stage == ClientLink::Stage::Disconnected) {
        client.send_at = now;
        return;
    }
    if (newest) {
        const bool news = payload.heartbeat.loaded != client.heartbeat.loaded;
        client.heartbeat = payload.heartbeat;
        // A clock that is held may go on now.
        deadline_ = news || turn_due_ == kNever ? now : deadline_;
    }
    if (client.fed() && payload.has <= stream_.end() - client.stream_from) {
        client.stream_acked = std::max(client.stream_acked, client.stream_from + payload.has);
        client.send_at = client.stream_acked == announced_ ? kNever : client.send_at;
    }
    if (client.stage != ClientLink::Stage::Member || closed()) {
        return;
    }
    heard_at_ = now;
    if (client.queued_bytes < kMostQueuedBundleBytes && client.queue.size() < kMostQueuedBundles) {
        client.upward.take(payload.slice);
    }
    while (const auto bytes = client.upward.poll()) {
        auto entry = decode<MemberEntry>(*bytes);
        if (!entry || client.leaving) {
            ++drops_.malformed;
        } else if (auto* stamped = std::get_if<StampedBundle>(&*entry)) {
            stamped->turn = std::min(stamped->turn, session_state_.turn() + kFurthestStamp);
            client.queued_bytes += stamped->bundle.size();
            client.queue.push_back(std::move(*stamped));
        } else {
            client.leaving = true;
            client.send_at = deadline_ = now;
        }
    }
}

void Hub::take_message(Time now, ClientLink& client, StarMessage& message) {
    if (client.stage == ClientLink::Stage::Disconnected || closed()) {
        return;
    }
    deadline_ = now;
    const auto order = [&](SnapshotOrder wanted) {
        relay_.order(now, client, std::move(wanted));
        relay_.review(now, session_state_.turn());
    };
    std::visit(Cases{[&](ChatLine& line) { spread(now, client, std::move(line)); },
                     [&](StarJoin& knock) { take_knock(now, client, knock); },
                     [&](SnapshotRequest& request) {
                         if (client.stage == ClientLink::Stage::Admitted) {
                             order({.wanted = SnapshotOrder::Wanted::World,
                                    .request = {0, std::move(request)}});
                         }
                     },
                     [&](RepairRequest& request) {
                         if (const Seat source = std::exchange(client.repairer, {});
                             source != Seat::None) {
                             order({0, SnapshotOrder::Wanted::Repair, source, client.seat,
                                    std::move(request)});
                         }
                     },
                     [&](Chunk& part) { relay_.take(now, client, part); },
                     [&](ClientGoodbye& /*leaving*/) {
                         client.leaving = true;
                         if (client.stage != ClientLink::Stage::Member) {
                             client.part(now, {Disconnect::Cause::Left, session_state_.turn()});
                         }
                     },
                     [&](Credit& /*only a hub gives it*/) { ++drops_.malformed; }},
               message);
}

void Hub::take_knock(Time now, ClientLink& client, const StarJoin& knock) {
    if (client.stage != ClientLink::Stage::Linked) {
        return;
    }
    if (client.seat == Seat::None) {
        if (!charter_.options.allow_spectators ||
            std::cmp_greater_equal(summary().spectators, kMaxSpectators)) {
            client.part(now, {Disconnect::Cause::NoSpectators});
            return;
        }
        if (!charter_.admits(knock.pass, client.link.remote_key())) {
            client.part(now, {Disconnect::Cause::NotAdmitted});
            return;
        }
        client.name = spectator_name(knock.name);
    }
    client.stage = ClientLink::Stage::Admitted;
    // Should this hub go before the joiner is seated, the next one has to know where to call it.
    announce_whereabouts(client);
    if (knock.wants_welcome) {
        relay_.order(now, client, {.wanted = SnapshotOrder::Wanted::Welcome});
        relay_.review(now, session_state_.turn());
    }
}

void Hub::spread(Time now, ClientLink& speaker, ChatLine line) {
    if (speaker.stage == ClientLink::Stage::Linked || !speaker.chat_ration.spend(now)) {
        return;
    }
    line = ChatLine::of(speaker.seat, line.to, std::move(line.text));
    line.spectator = speaker.name;
    for (const auto& client : clients_) {
        const bool addressed =
            client->seat == Seat::None ? line.to == SeatSet::all() : line.to.contains(client->seat);
        if (addressed && client->fed() && client.get() != &speaker &&
            client->link.queued_bytes(Channel::Control) < kMostQueuedChatBytes) {
            client->post(line);
        }
    }
}

} // namespace cohort::net::star
