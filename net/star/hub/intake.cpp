// All that comes in to a hub. What it does by its own clock is in hub.cpp.

#include "net/star/hub/hub.hpp"
#include "net/wire/cases.hpp"

namespace cohort::net::star {
namespace {

constexpr std::ptrdiff_t kMostClientLinksOfASeat = 4;
constexpr std::ptrdiff_t kMostStrangers = 2 * kMaxSpectators;
// Beyond this a member's tape is not acked, so it keeps the rest itself.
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
    const auto known =
        std::ranges::find_if(client_links_, [id = addressee_of(datagram.bytes)](auto& one) {
            return one->link.id() == id;
        });
    ClientLink* client_link = known != client_links_.end() ? known->get() : accept(now, datagram);
    if (client_link == nullptr) {
        ++drops_.unauthenticated;
        return;
    }
    const auto opened = client_link->link.open(now, datagram.bytes, opened_, drops_);
    if (!opened) {
        return;
    }
    client_link->address = opened->newest ? datagram.address : client_link->address;
    announce_move(now, *client_link);
    if (client_link->link.alive_at() != kLongAgo) {
        came_.set(client_link->seat);
    }
    if (const auto payload = decode<Upward>(opened->payload)) {
        take_payload(now, *client_link, *payload, opened->newest);
    } else {
        ++drops_.malformed;
    }
    for (const Channel channel : {Channel::Control, Channel::Bulk}) {
        while (const auto bytes = client_link->link.poll_message(channel)) {
            if (auto letter = decode<Letter>(*bytes)) {
                take_letter(now, *client_link, *letter);
            } else {
                ++drops_.malformed;
            }
        }
    }
    deadline_ = std::min(deadline_, std::max(now, client_link->next_send()));
}

void Hub::take_hello(Time now, const Datagram& datagram) {
    if (closed()) {
        return;
    }
    // With no member there is no world to give, and they may have gone on under another hub.
    const bool deserted = hub_failure_detector_.in_contact().empty();
    if (auto answer = deserted ? std::nullopt : hub_redirect_.answer(now, datagram, charter_, {})) {
        outgoing_.push_back(std::move(*answer));
        return;
    }
    const auto hello = read_hello(Service::Star, datagram.bytes);
    const auto call = hello ? decode<Call>(hello->greeting) : std::nullopt;
    if (!hello || (hello->version == kProtocolVersion && !call)) {
        ++drops_.malformed;
        return;
    }
    if (call && ((call->match != 0 && call->match != charter_.match) ||
                 (deserted && call->purpose != Call::Purpose::Member))) {
        return;
    }
    const Doorplate plate{lineage_, host_, split_, seat_of(charter_, hello->key),
                          charter_.options.allow_spectators};
    if (auto reply = listener_.reply(now, *hello, encode(plate))) {
        outgoing_.push_back({datagram.address, std::move(*reply)});
    }
}

ClientLink* Hub::accept(Time now, const Datagram& datagram) {
    auto accepted = listener_.accept(now, datagram.bytes);
    const auto call = accepted ? decode<Call>(accepted->greeting) : std::nullopt;
    if (!call || call->purpose == Call::Purpose::Seek) {
        return nullptr;
    }
    const bool spectator = call->purpose == Call::Purpose::Spectate;
    const Seat seat = spectator ? Seat::None : seat_of(charter_, accepted->link.remote_key());
    if ((!spectator && seat == Seat::None) || !make_room(seat)) {
        return nullptr;
    }
    accepted->link.set_message_limit(Channel::Control, kLongestLetter);
    accepted->link.set_message_limit(Channel::Bulk, kLongestLetter);
    ClientLink& client_link = *client_links_.emplace_back(std::make_unique<ClientLink>(
        ClientLink{std::move(accepted->link), datagram.address, seat, call->life, now}));
    if (call->purpose == Call::Purpose::Member) {
        greet_member(now, client_link, *call);
    }
    return &client_link;
}

/// Strangers may call as spectators, and must crowd out neither a player nor those who watch.
bool Hub::make_room(Seat seat) {
    const auto of_seat = [&](const auto& client_link) { return client_link->seat == seat; };
    if (std::ranges::count_if(client_links_, of_seat) <
        (seat == Seat::None ? kMostStrangers : kMostClientLinksOfASeat)) {
        return true;
    }
    const auto idle = std::ranges::find_if(client_links_, [&](const auto& client_link) {
        return of_seat(client_link) && (client_link->stage == ClientLink::Stage::Knocking ||
                                        client_link->stage == ClientLink::Stage::Parted);
    });
    if (idle == client_links_.end()) {
        return false;
    }
    ferry_.cancel(**idle);
    client_links_.erase(idle);
    return true;
}

void Hub::greet_member(Time now, ClientLink& client_link, const Call& call) {
    ClientLink* former = member_at(client_links_, client_link.seat);
    // A client that never heard us calls again. It has said nothing yet that could be lost.
    const bool vacant = former == nullptr || (former->life == client_link.life &&
                                              former->tape_acked == 0 && former->upward.has() == 0);
    const TurnNumber first_turn = lineage_.first_turn();
    const bool in_step = call.turn == first_turn && call.reign == lineage_.follows();
    if (members_.contains(client_link.seat) && vacant && in_step) {
        if (former != nullptr) {
            former->part(now, {Parting::Why::Silent, first_turn});
        }
        client_link.bearing.turn = first_turn;
        seat_member(client_link);
        return;
    }
    if (members_.contains(client_link.seat) && former == nullptr) {
        remove_member(now, client_link.seat, KickReason::Silent);
    }
    client_link.part(now, {Parting::Why::Silent, first_turn});
}

void Hub::take_payload(Time now, ClientLink& client_link, const Upward& payload, bool newest) {
    if (client_link.stage == ClientLink::Stage::Parted) {
        client_link.send_at = now;
        return;
    }
    if (newest) {
        const bool news = payload.bearing.loaded != client_link.bearing.loaded;
        client_link.bearing = payload.bearing;
        // A clock that is held may go on now.
        deadline_ = news || turn_due_ == kNever ? now : deadline_;
    }
    if (client_link.fed() && payload.has <= tape_.end() - client_link.tape_from) {
        client_link.tape_acked =
            std::max(client_link.tape_acked, client_link.tape_from + payload.has);
        client_link.send_at = client_link.tape_acked == announced_ ? kNever : client_link.send_at;
    }
    if (client_link.stage != ClientLink::Stage::Member || closed()) {
        return;
    }
    heard_at_ = now;
    if (client_link.queued_bytes < kMostQueuedBundleBytes &&
        client_link.queue.size() < kMostQueuedBundles) {
        client_link.upward.take(payload.slice);
    }
    while (const auto bytes = client_link.upward.poll()) {
        auto entry = decode<MemberEntry>(*bytes);
        if (!entry || client_link.leaving) {
            ++drops_.malformed;
        } else if (auto* stamped = std::get_if<StampedBundle>(&*entry)) {
            stamped->turn = std::min(stamped->turn, session_state_.turn() + kFurthestStamp);
            client_link.queued_bytes += stamped->bundle.size();
            client_link.queue.push_back(std::move(*stamped));
        } else {
            client_link.leaving = true;
            client_link.send_at = deadline_ = now;
        }
    }
}

void Hub::take_letter(Time now, ClientLink& client_link, Letter& letter) {
    if (client_link.stage == ClientLink::Stage::Parted || closed()) {
        return;
    }
    deadline_ = now;
    const auto order = [&](Order wanted) {
        ferry_.order(now, client_link, std::move(wanted));
        ferry_.review(now, session_state_.turn());
    };
    std::visit(
        Cases{[&](ChatLine& line) { spread(now, client_link, std::move(line)); },
              [&](Knock& knock) { take_knock(now, client_link, knock); },
              [&](SnapshotRequest& request) {
                  if (client_link.stage == ClientLink::Stage::LetIn) {
                      order({.goods = Order::Goods::World, .request = {0, std::move(request)}});
                  }
              },
              [&](RepairRequest& request) {
                  if (const Seat donor = std::exchange(client_link.repairer, {});
                      donor != Seat::None) {
                      order({0, Order::Goods::Repair, donor, client_link.seat, std::move(request)});
                  }
              },
              [&](Part& part) { ferry_.take(now, client_link, part); },
              [&](Leaving& /*leaving*/) {
                  client_link.leaving = true;
                  if (client_link.stage != ClientLink::Stage::Member) {
                      client_link.part(now, {Parting::Why::Left, session_state_.turn()});
                  }
              },
              [&](Credit& /*only a hub gives it*/) { ++drops_.malformed; }},
        letter);
}

void Hub::take_knock(Time now, ClientLink& client_link, const Knock& knock) {
    if (client_link.stage != ClientLink::Stage::Knocking) {
        return;
    }
    if (client_link.seat == Seat::None) {
        if (!charter_.options.allow_spectators ||
            std::cmp_greater_equal(summary().spectators, kMaxSpectators)) {
            client_link.part(now, {Parting::Why::NoSpectators});
            return;
        }
        if (!charter_.admits(knock.pass, client_link.link.remote_key())) {
            client_link.part(now, {Parting::Why::NotAdmitted});
            return;
        }
        client_link.name = spectator_name(knock.name);
    }
    client_link.stage = ClientLink::Stage::LetIn;
    // Should this hub go before the joiner is seated, the next one has to know where to call it.
    announce_whereabouts(client_link);
    if (knock.wants_welcome) {
        ferry_.order(now, client_link, {.goods = Order::Goods::Welcome});
        ferry_.review(now, session_state_.turn());
    }
}

void Hub::spread(Time now, ClientLink& speaker, ChatLine line) {
    if (speaker.stage == ClientLink::Stage::Knocking || !speaker.chat_ration.spend(now)) {
        return;
    }
    line = ChatLine::of(speaker.seat, line.to, std::move(line.text));
    line.spectator = speaker.name;
    for (const auto& client_link : client_links_) {
        const bool addressed = client_link->seat == Seat::None
                                   ? line.to == SeatSet::all()
                                   : line.to.contains(client_link->seat);
        if (addressed && client_link->fed() && client_link.get() != &speaker &&
            client_link->link.queued_bytes(Channel::Control) < kMostQueuedChatBytes) {
            client_link->post(line);
        }
    }
}

} // namespace cohort::net::star
