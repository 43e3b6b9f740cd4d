#include "net/star/hub/ferry.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t kCreditStepBytes = kShipmentWindowBytes / 4;
constexpr Duration kDonorSilence = 2500ms;
constexpr Duration kShipmentStuck = 15s;
// A world that awaits its repair is given only when there is no other.
constexpr Duration kLastResort = 1h;
constexpr double kMsPerLoss = 1000;

} // namespace

ClientLink* Ferry::find(LinkId link) const {
    const auto found = std::ranges::find_if(client_links_, [&](const auto& client_link) {
        return client_link->link.id() == link && client_link->stage == ClientLink::Stage::Member;
    });
    return found != client_links_.end() ? found->get() : nullptr;
}

void Ferry::order(Time now, ClientLink& recipient, Order order) {
    cancel(recipient);
    recipient.shipment = Shipment{.order = std::move(order), .moved_at = now};
}

void Ferry::cancel(ClientLink& recipient) {
    const auto shipment = std::exchange(recipient.shipment, {});
    if (ClientLink* donor = shipment && shipment->order.id != 0 ? find(shipment->from) : nullptr) {
        donor->post(Credit{shipment->order.id, 0});
    }
}

ClientLink* Ferry::best_donor(Time now, TurnNumber turn) const {
    ClientLink* best = nullptr;
    Duration least = Duration::max();
    for (const auto& client_link : client_links_) {
        const Duration cost = (client_link->desynced ? kLastResort : 0s) +
                              client_link->link.round_trip().mean() +
                              from_ms(kMsPerLoss * client_link->link.loss_out()) +
                              kTickLength * (turn - std::min(client_link->bearing.turn, turn));
        if (client_link->stage == ClientLink::Stage::Member && client_link->bearing.loaded &&
            !client_link->leaving && client_link->in_contact(now) && cost < least) {
            best = client_link.get();
            least = cost;
        }
    }
    return best;
}

void Ferry::place(Time now, ClientLink& recipient, TurnNumber turn) {
    Shipment& shipment = *recipient.shipment;
    Order& order = shipment.order;
    const ClientLink* donor =
        order.donor != Seat::None ? member_at(client_links_, order.donor) : best_donor(now, turn);
    const bool unannounced = recipient.seat == Seat::None && !recipient.listed;
    if (donor == nullptr || unannounced) {
        return;
    }
    order.id = ++last_id_;
    order.donor = donor->seat;
    shipment.from = donor->link.id();
    shipment.moved_at = now;
    tape_.append(encode(HubEntry{order}));
    if (order.goods == Order::Goods::World) {
        recipient.stage = ClientLink::Stage::Following;
        recipient.tape_from = recipient.tape_acked = tape_.end();
        // It has missed whoever came back while it was away.
        for (const auto& client_link : client_links_) {
            if (client_link->seat != Seat::None &&
                (client_link->fed() || client_link->stage == ClientLink::Stage::LetIn)) {
                tape_.append(
                    encode(HubEntry{Whereabouts{client_link->seat, client_link->address}}));
            }
        }
    }
}

void Ferry::take(Time now, const ClientLink& donor, const Part& part) {
    for (const auto& recipient : client_links_) {
        auto& shipment = recipient->shipment;
        if (!shipment || shipment->order.id != part.id || shipment->from != donor.link.id() ||
            part.bytes.empty() ||
            shipment->passed_bytes + part.bytes.size() > shipment->credit_bytes ||
            recipient->link.queued_bytes(Channel::Bulk) > 2 * kShipmentWindowBytes) {
            continue;
        }
        recipient->post(part);
        shipment->passed_bytes += static_cast<std::uint32_t>(part.bytes.size());
        shipment->moved_at = now;
        if (shipment->passed_bytes >= part.total_bytes) {
            shipment.reset();
        }
    }
}

void Ferry::review(Time now, TurnNumber turn) {
    for (const auto& recipient : client_links_) {
        auto& shipment = recipient->shipment;
        if (recipient->stage == ClientLink::Stage::Parted) {
            cancel(*recipient);
        }
        if (shipment && shipment->order.id == 0) {
            place(now, *recipient, turn);
        }
        if (!shipment || shipment->order.id == 0) {
            continue;
        }
        ClientLink* donor = find(shipment->from);
        if (donor == nullptr || now - donor->link.last_acked() > kDonorSilence ||
            now - shipment->moved_at > kShipmentStuck) {
            cancel(*recipient);
            if (recipient->stage != ClientLink::Stage::Member) {
                recipient->part(now, {Parting::Why::Silent, turn});
            }
            continue;
        }
        const std::size_t under_way = recipient->link.queued_bytes(Channel::Bulk) +
                                      shipment->credit_bytes - shipment->passed_bytes;
        if (under_way + kCreditStepBytes <= kShipmentWindowBytes) {
            shipment->credit_bytes += kShipmentWindowBytes - static_cast<std::uint32_t>(under_way);
            donor->post(Credit{shipment->order.id, shipment->credit_bytes});
        }
    }
}

} // namespace cohort::net::star
