#include "net/star/hub/snapshot_relay.hpp"

namespace cohort::net::star {
namespace {

constexpr std::uint32_t kCreditStepBytes = kTransferWindowBytes / 4;
constexpr Duration kTransferStuck = 15s;
// A world that awaits its repair is given only when there is no other.
constexpr Duration kLastResort = 1h;
constexpr double kMsPerLoss = 1000;

} // namespace

ClientLink* SnapshotRelay::find_member(LinkId link) const {
    return hub_.find(
        [&](const ClientLink& client) { return client.link.id() == link && client.member(); });
}

void SnapshotRelay::order(Time now, ClientLink& recipient, SnapshotOrder order) {
    cancel(recipient);
    recipient.transfer = RelayedTransfer{.order = std::move(order), .moved_at = now};
    review(now);
}

void SnapshotRelay::cancel(ClientLink& recipient) {
    const auto transfer = std::exchange(recipient.transfer, {});
    if (ClientLink* source =
            transfer && transfer->order.id != 0 ? find_member(transfer->from) : nullptr) {
        post(source->link, Credit{transfer->order.id, 0});
    }
}

ClientLink* SnapshotRelay::best_source(Time now) const {
    ClientLink* best = nullptr;
    Duration least = Duration::max();
    for (const auto& client : hub_.clients) {
        const Duration cost = (client->desynced ? kLastResort : 0s) + client->link.rtt() +
                              from_ms(kMsPerLoss * client->link.loss_out()) +
                              kTickLength * hub_.turns_behind(*client);
        if (client->member() && client->heartbeat.loaded && !client->leaving &&
            in_contact(now, client->link) && cost < least) {
            best = client.get();
            least = cost;
        }
    }
    return best;
}

void SnapshotRelay::assign_source(Time now, ClientLink& recipient) {
    RelayedTransfer& transfer = *recipient.transfer;
    SnapshotOrder& order = transfer.order;
    const ClientLink* source =
        order.source != Seat::None ? hub_.member_at(order.source) : best_source(now);
    const bool unannounced = recipient.seat == Seat::None && !recipient.listed;
    if (source == nullptr || unannounced) {
        return;
    }
    order.id = ++last_id_;
    order.source = source->seat;
    transfer.from = source->link.id();
    transfer.moved_at = now;
    hub_.write(order);
    if (order.wanted == Wanted::World) {
        recipient.stage = ClientStage::Following;
        recipient.stream_from = recipient.stream_acked = hub_.stream.end();
        // It has missed whoever came back while it was away.
        for (const auto& client : hub_.clients) {
            if (client->seat != Seat::None && client->present()) {
                hub_.write(AddressUpdate{client->seat, client->address});
            }
        }
    }
}

void SnapshotRelay::take(Time now, const ClientLink& source, const Chunk& chunk) {
    for (const auto& recipient : hub_.clients) {
        auto& transfer = recipient->transfer;
        if (!transfer || transfer->order.id != chunk.id || transfer->from != source.link.id() ||
            chunk.bytes.empty() ||
            transfer->passed_bytes + chunk.bytes.size() > transfer->credit_bytes ||
            recipient->link.queued_bytes(Channel::Bulk) > 2 * kTransferWindowBytes) {
            continue;
        }
        post(recipient->link, chunk);
        transfer->passed_bytes += static_cast<std::uint32_t>(chunk.bytes.size());
        transfer->moved_at = now;
        if (transfer->passed_bytes >= chunk.total_bytes) {
            transfer.reset();
        }
    }
}

void SnapshotRelay::review(Time now) {
    for (const auto& recipient : hub_.clients) {
        auto& transfer = recipient->transfer;
        if (recipient->dismissed()) {
            cancel(*recipient);
        }
        if (transfer && transfer->order.id == 0) {
            assign_source(now, *recipient);
        }
        if (!transfer || transfer->order.id == 0) {
            continue;
        }
        ClientLink* source = find_member(transfer->from);
        if (source == nullptr || now - source->link.last_acked() > kSourceSilence ||
            now - transfer->moved_at > kTransferStuck) {
            cancel(*recipient);
            if (!recipient->member()) {
                recipient->dismiss(now, {KickReason::Silent, hub_.turn()});
            }
            continue;
        }
        const std::size_t under_way = recipient->link.queued_bytes(Channel::Bulk) +
                                      transfer->credit_bytes - transfer->passed_bytes;
        if (under_way + kCreditStepBytes <= kTransferWindowBytes) {
            transfer->credit_bytes += kTransferWindowBytes - static_cast<std::uint32_t>(under_way);
            post(source->link, Credit{transfer->order.id, transfer->credit_bytes});
        }
    }
}

} // namespace cohort::net::star
