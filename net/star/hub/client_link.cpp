#include "net/star/hub/client_link.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kClientLinkKeepAlive = 250ms;
// Longer than an automatic turn, which brings the next try anyway.
constexpr Duration kStreamRetry = 80ms;
// Beyond this a member's stream is not acked, so it keeps the rest itself.
constexpr std::size_t kMostQueuedBundleBytes = 16 * kKiB;
constexpr std::size_t kMostQueuedBundles = 512;

} // namespace

bool ClientLink::take_slice(const Slice& slice, TurnNumber furthest, DropCounts& drops) {
    if (queued_bytes < kMostQueuedBundleBytes && queue.size() < kMostQueuedBundles) {
        reader.take(slice);
    }
    const bool was_leaving = leaving;
    while (const auto bytes = reader.poll()) {
        auto entry = decode<MemberEntry>(*bytes);
        if (!entry || leaving) {
            ++drops.malformed;
        } else if (auto* stamped = std::get_if<StampedBundle>(&*entry)) {
            stamped->turn = std::min(stamped->turn, furthest);
            queued_bytes += stamped->bundle.size();
            queue.push_back(std::move(*stamped));
        } else {
            leaving = true;
        }
    }
    return leaving != was_leaving;
}

Bytes ClientLink::take_bundle(TurnNumber turn) {
    Bytes bundle;
    for (; !queue.empty() && queue.front().turn <= turn &&
           bundle.size() + queue.front().bundle.size() <= kMaxBundleBytes;
         queue.pop_front()) {
        Writer{bundle}.raw(queue.front().bundle);
    }
    queued_bytes -= bundle.size();
    return bundle;
}

void ClientLink::dismiss(Time now, Dismissal why) {
    stage = ClientStage::Dismissed;
    dismissal = why;
    since = send_at = now;
    queue.clear();
    queued_bytes = 0;
}

Time ClientLink::next_send() const {
    // One that has been told to go is only answered, so a dead one costs nothing.
    if (dismissed()) {
        return send_at;
    }
    return std::min({send_at, link.next_deadline(), link.last_sent() + kClientLinkKeepAlive});
}

void ClientLink::transmit(Time now, const RedundantStream& stream, const StatusTable& table,
                          std::deque<Datagram>& out) {
    const auto send = [&](ByteView slice, Offset from) {
        HubPayload payload{reader.has(), dismissal, {}, {from - stream_from, slice}, players};
        if (present() && std::exchange(table_due, false)) {
            payload.table = table;
        }
        out.push_back({address, link.seal(now, encode(payload))});
    };
    const bool heard = now - link.last_heard() < kContactWindow;
    const bool stream_due = now >= send_at || now >= link.last_sent() + kClientLinkKeepAlive;
    if (stream_due) {
        send_at = kNever;
        Offset from = stream_acked;
        for (std::size_t count = 0; count < (heard ? kSlicesUnderWay : 1); ++count) {
            const ByteView slice = fed() ? stream.slice(from) : ByteView{};
            if (count == 0 || !slice.empty()) {
                send(slice, from);
            }
            from += slice.size();
        }
        if (fed() && heard && from > stream_acked) {
            // Copies of a backlog would only deepen the queue that caused it.
            copies_left = from - stream_acked > kMaxSliceBytes ? 0 : std::max(copies_left - 1, 0);
            send_at = now + (copies_left > 0 ? kCopySpacing : kStreamRetry);
        }
    }
    while (!dismissed() && link.next_deadline() <= now) {
        send({}, stream_from);
    }
}

} // namespace cohort::net::star
