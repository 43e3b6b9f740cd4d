// All that comes in to a hub. What it does by its own clock is in hub.cpp.

#include "net/star/hub.hpp"
#include "net/wire/cases.hpp"

namespace cohort::net::star {
namespace {

constexpr std::ptrdiff_t kMostSpokesOfASeat = 4;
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
    const auto known = std::ranges::find_if(
        spokes_, [id = addressee_of(datagram.bytes)](auto& one) { return one->link.id() == id; });
    Spoke* spoke = known != spokes_.end() ? known->get() : accept(now, datagram);
    if (spoke == nullptr) {
        ++drops_.unauthenticated;
        return;
    }
    const auto opened = spoke->link.open(now, datagram.bytes, opened_, drops_);
    if (!opened) {
        return;
    }
    spoke->address = opened->newest ? datagram.address : spoke->address;
    announce_move(now, *spoke);
    if (spoke->link.alive_at() != kLongAgo) {
        came_.set(spoke->seat);
    }
    if (const auto payload = decode<Upward>(opened->payload)) {
        take_payload(now, *spoke, *payload, opened->newest);
    } else {
        ++drops_.malformed;
    }
    for (const Lane lane : {Lane::Control, Lane::Bulk}) {
        while (const auto bytes = spoke->link.poll_message(lane)) {
            if (auto letter = decode<Letter>(*bytes)) {
                take_letter(now, *spoke, *letter);
            } else {
                ++drops_.malformed;
            }
        }
    }
    deadline_ = std::min(deadline_, std::max(now, spoke->next_send()));
}

void Hub::take_hello(Time now, const Datagram& datagram) {
    if (closed()) {
        return;
    }
    // With no member there is no world to give, and they may have gone on under another hub.
    const bool deserted = umpire_.in_contact().empty();
    if (auto answer = deserted ? std::nullopt : doorman_.answer(now, datagram, charter_, {})) {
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

Spoke* Hub::accept(Time now, const Datagram& datagram) {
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
    accepted->link.set_message_limit(Lane::Control, kLongestLetter);
    accepted->link.set_message_limit(Lane::Bulk, kLongestLetter);
    Spoke& spoke = *spokes_.emplace_back(std::make_unique<Spoke>(
        Spoke{std::move(accepted->link), datagram.address, seat, call->life, now}));
    if (call->purpose == Call::Purpose::Member) {
        greet_member(now, spoke, *call);
    }
    return &spoke;
}

/// Strangers may call as spectators, and must crowd out neither a player nor those who watch.
bool Hub::make_room(Seat seat) {
    const auto of_seat = [&](const auto& spoke) { return spoke->seat == seat; };
    if (std::ranges::count_if(spokes_, of_seat) <
        (seat == Seat::None ? kMostStrangers : kMostSpokesOfASeat)) {
        return true;
    }
    const auto idle = std::ranges::find_if(spokes_, [&](const auto& spoke) {
        return of_seat(spoke) &&
               (spoke->stage == Spoke::Stage::Knocking || spoke->stage == Spoke::Stage::Parted);
    });
    if (idle == spokes_.end()) {
        return false;
    }
    ferry_.cancel(**idle);
    spokes_.erase(idle);
    return true;
}

void Hub::greet_member(Time now, Spoke& spoke, const Call& call) {
    Spoke* former = member_at(spokes_, spoke.seat);
    // A client that never heard us calls again. It has said nothing yet that could be lost.
    const bool vacant = former == nullptr || (former->life == spoke.life &&
                                              former->tape_acked == 0 && former->upward.has() == 0);
    const TurnNumber first_turn = lineage_.first_turn();
    const bool in_step = call.turn == first_turn && call.reign == lineage_.follows();
    if (members_.contains(spoke.seat) && vacant && in_step) {
        if (former != nullptr) {
            former->part(now, {Parting::Why::Silent, first_turn});
        }
        spoke.bearing.turn = first_turn;
        seat_member(spoke);
        return;
    }
    if (members_.contains(spoke.seat) && former == nullptr) {
        remove_member(now, spoke.seat, KickReason::Silent);
    }
    spoke.part(now, {Parting::Why::Silent, first_turn});
}

void Hub::take_payload(Time now, Spoke& spoke, const Upward& payload, bool newest) {
    if (spoke.stage == Spoke::Stage::Parted) {
        spoke.send_at = now;
        return;
    }
    if (newest) {
        const bool news = payload.bearing.loaded != spoke.bearing.loaded;
        spoke.bearing = payload.bearing;
        // A clock that is held may go on now.
        deadline_ = news || turn_due_ == kNever ? now : deadline_;
    }
    if (spoke.fed() && payload.has <= tape_.end() - spoke.tape_from) {
        spoke.tape_acked = std::max(spoke.tape_acked, spoke.tape_from + payload.has);
        spoke.send_at = spoke.tape_acked == announced_ ? kNever : spoke.send_at;
    }
    if (spoke.stage != Spoke::Stage::Member || closed()) {
        return;
    }
    heard_at_ = now;
    if (spoke.queued_bytes < kMostQueuedBundleBytes && spoke.queue.size() < kMostQueuedBundles) {
        spoke.upward.take(payload.slice);
    }
    while (const auto bytes = spoke.upward.poll()) {
        auto entry = decode<MemberEntry>(*bytes);
        if (!entry || spoke.leaving) {
            ++drops_.malformed;
        } else if (auto* stamped = std::get_if<StampedBundle>(&*entry)) {
            stamped->turn = std::min(stamped->turn, ledger_.turn() + kFurthestStamp);
            spoke.queued_bytes += stamped->bundle.size();
            spoke.queue.push_back(std::move(*stamped));
        } else {
            spoke.leaving = true;
            spoke.send_at = deadline_ = now;
        }
    }
}

void Hub::take_letter(Time now, Spoke& spoke, Letter& letter) {
    if (spoke.stage == Spoke::Stage::Parted || closed()) {
        return;
    }
    deadline_ = now;
    const auto order = [&](Order wanted) {
        ferry_.order(now, spoke, std::move(wanted));
        ferry_.review(now, ledger_.turn());
    };
    std::visit(
        Cases{[&](ChatLine& line) { spread(now, spoke, std::move(line)); },
              [&](Knock& knock) { take_knock(now, spoke, knock); },
              [&](SnapshotRequest& request) {
                  if (spoke.stage == Spoke::Stage::LetIn) {
                      order({.goods = Order::Goods::World, .request = {0, std::move(request)}});
                  }
              },
              [&](RepairRequest& request) {
                  if (const Seat donor = std::exchange(spoke.repairer, {}); donor != Seat::None) {
                      order({0, Order::Goods::Repair, donor, spoke.seat, std::move(request)});
                  }
              },
              [&](Part& part) { ferry_.take(now, spoke, part); },
              [&](Leaving& /*leaving*/) {
                  spoke.leaving = true;
                  if (spoke.stage != Spoke::Stage::Member) {
                      spoke.part(now, {Parting::Why::Left, ledger_.turn()});
                  }
              },
              [&](Credit& /*only a hub gives it*/) { ++drops_.malformed; }},
        letter);
}

void Hub::take_knock(Time now, Spoke& spoke, const Knock& knock) {
    if (spoke.stage != Spoke::Stage::Knocking) {
        return;
    }
    if (spoke.seat == Seat::None) {
        if (!charter_.options.allow_spectators ||
            std::cmp_greater_equal(summary().spectators, kMaxSpectators)) {
            spoke.part(now, {Parting::Why::NoSpectators});
            return;
        }
        if (!charter_.admits(knock.pass, spoke.link.remote_key())) {
            spoke.part(now, {Parting::Why::NotAdmitted});
            return;
        }
        spoke.name = spectator_name(knock.name);
    }
    spoke.stage = Spoke::Stage::LetIn;
    // Should this hub go before the joiner is seated, the next one has to know where to call it.
    announce_whereabouts(spoke);
    if (knock.wants_welcome) {
        ferry_.order(now, spoke, {.goods = Order::Goods::Welcome});
        ferry_.review(now, ledger_.turn());
    }
}

void Hub::spread(Time now, Spoke& speaker, ChatLine line) {
    if (speaker.stage == Spoke::Stage::Knocking || !speaker.chat_ration.spend(now)) {
        return;
    }
    line = ChatLine::of(speaker.seat, line.to, std::move(line.text));
    line.spectator = speaker.name;
    for (const auto& spoke : spokes_) {
        const bool addressed =
            spoke->seat == Seat::None ? line.to == SeatSet::all() : line.to.contains(spoke->seat);
        if (addressed && spoke->fed() && spoke.get() != &speaker &&
            spoke->link.queued_bytes(Lane::Control) < kMostQueuedChatBytes) {
            spoke->post(line);
        }
    }
}

} // namespace cohort::net::star
