#include "net/star/hub/snapshot_relay.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t kCreditStepBytes = kTransferWindowBytes / 4;
constexpr Duration kSourceSilence = 2500ms;
constexpr Duration kTransferStuck = 15s;
// A world that awaits its repair is given only when there is no other.
constexpr Duration kLastResort = 1h;
constexpr double kMsPerLoss = 1000;

} // namespace

ClientLink* SnapshotRelay::find(LinkId link) const {
    const auto found = std::ranges::find_if(clients_, [&](const auto& client) {
        return client->link.id() == link && client->stage == ClientLink::Stage::Member;
    });
    return found != clients_.end() ? found->get() : nullptr;
}

void SnapshotRelay::order(Time now, ClientLink& recipient, SnapshotOrder order) {
    cancel(recipient);
    recipient.transfer = RelayedTransfer{.order = std::move(order), .moved_at = now};
}

void SnapshotRelay::cancel(ClientLink& recipient) {
    const auto transfer = std::exchange(recipient.transfer, {});
    if (ClientLink* source = transfer && transfer->order.id != 0 ? find(transfer->from) : nullptr) {
        source->post(Credit{transfer->order.id, 0});
    }
}

ClientLink* SnapshotRelay::best_source(Time now, TurnNumber turn) const {
    ClientLink* best = nullptr;
    Duration least = Duration::max();
    for (const auto& client : clients_) {
        const Duration cost = (client->desynced ? kLastResort : 0s) +
                              client->link.round_trip().mean() +
                              from_ms(kMsPerLoss * client->link.loss_out()) +
                              kTickLength * (turn - std::min(client->heartbeat.turn, turn));
        if (client->stage == ClientLink::Stage::Member && client->heartbeat.loaded &&
            !client->leaving && client->in_contact(now) && cost < least) {
            best = client.get();
            least = cost;
        }
    }
    return best;
}

void SnapshotRelay::place(Time now, ClientLink& recipient, TurnNumber turn) {
    RelayedTransfer& transfer = *recipient.transfer;
    SnapshotOrder& order = transfer.order;
    const ClientLink* source =
        order.source != Seat::None ? member_at(clients_, order.source) : best_source(now, turn);
    const bool unannounced = recipient.seat == Seat::None && !recipient.listed;
    if (source == nullptr || unannounced) {
        return;
    }
    order.id = ++last_id_;
    order.source = source->seat;
    transfer.from = source->link.id();
    transfer.moved_at = now;
    stream_.append(encode(HubEntry{order}));
    if (order.wanted == SnapshotOrder::Wanted::World) {
        recipient.stage = ClientLink::Stage::Following;
        recipient.stream_from = recipient.stream_acked = stream_.end();
        // It has missed whoever came back while it was away.
        for (const auto& client : clients_) {
            if (client->seat != Seat::None &&
                (client->fed() || client->stage == ClientLink::Stage::Admitted)) {
                stream_.append(encode(HubEntry{SeenAt{client->seat, client->address}}));
            }
        }
    }
}

void SnapshotRelay::take(Time now, const ClientLink& source, const Chunk& part) {
    for (const auto& recipient : clients_) {
        auto& transfer = recipient->transfer;
        if (!transfer || transfer->order.id != part.id || transfer->from != source.link.id() ||
            part.bytes.empty() ||
            transfer->passed_bytes + part.bytes.size() > transfer->credit_bytes ||
            recipient->link.queued_bytes(Channel::Bulk) > 2 * kTransferWindowBytes) {
            continue;
        }
        recipient->post(part);
        transfer->passed_bytes += static_cast<std::uint32_t>(part.bytes.size());
        transfer->moved_at = now;
        if (transfer->passed_bytes >= part.total_bytes) {
            transfer.reset();
        }
    }
}

void SnapshotRelay::review(Time now, TurnNumber turn) {
    for (const auto& recipient : clients_) {
        auto& transfer = recipient->transfer;
        if (recipient->stage == ClientLink::Stage::Disconnected) {
            cancel(*recipient);
        }
        if (transfer && transfer->order.id == 0) {
            place(now, *recipient, turn);
        }
        if (!transfer || transfer->order.id == 0) {
            continue;
        }
        ClientLink* source = find(transfer->from);
        if (source == nullptr || now - source->link.last_acked() > kSourceSilence ||
            now - transfer->moved_at > kTransferStuck) {
            cancel(*recipient);
            if (recipient->stage != ClientLink::Stage::Member) {
                recipient->part(now, {Disconnect::Cause::Silent, turn});
            }
            continue;
        }
        const std::size_t under_way = recipient->link.queued_bytes(Channel::Bulk) +
                                      transfer->credit_bytes - transfer->passed_bytes;
        if (under_way + kCreditStepBytes <= kTransferWindowBytes) {
            transfer->credit_bytes += kTransferWindowBytes - static_cast<std::uint32_t>(under_way);
            source->post(Credit{transfer->order.id, transfer->credit_bytes});
        }
    }
}

} // namespace cohort::net::star
