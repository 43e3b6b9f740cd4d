#include "net/star/hub/client_link.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr Duration kClientLinkKeepAlive = 250ms;
// Longer than an automatic turn, which brings the next try anyway.
constexpr Duration kTapeRetry = 80ms;

} // namespace

ClientLink* member_at(const ClientLinks& client_links, Seat seat) {
    const auto found = std::ranges::find_if(client_links, [&](const auto& client_link) {
        return client_link->seat == seat && client_link->stage == ClientLink::Stage::Member;
    });
    return found != client_links.end() ? found->get() : nullptr;
}

void ClientLink::post(const Letter& letter) {
    link.send(std::holds_alternative<Part>(letter) ? Channel::Bulk : Channel::Control,
              encode(letter));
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

void ClientLink::part(Time now, Parting why) {
    stage = Stage::Parted;
    parting = why;
    since = send_at = now;
    queue.clear();
    queued_bytes = 0;
}

Time ClientLink::next_send() const {
    // One that has been told to go is only answered, so a dead one costs nothing.
    if (stage == Stage::Parted) {
        return send_at;
    }
    return std::min({send_at, link.next_deadline(), link.last_sent() + kClientLinkKeepAlive});
}

void ClientLink::transmit(Time now, const RedundantStream& tape, const Roll& roll,
                          std::deque<Datagram>& out) {
    const auto send = [&](ByteView slice, Offset from) {
        Downward payload{upward.has(), parting, {}, {from - tape_from, slice}};
        if (stage != Stage::Knocking && stage != Stage::Parted && std::exchange(roll_due, false)) {
            payload.roll = roll;
        }
        out.push_back({address, link.seal(now, encode(payload))});
    };
    const bool heard = now - link.last_heard() < kContactLasts;
    const bool tape_due = now >= send_at || now >= link.last_sent() + kClientLinkKeepAlive;
    if (tape_due) {
        send_at = kNever;
        Offset from = tape_acked;
        for (std::size_t count = 0; count < (heard ? kSlicesUnderWay : 1); ++count) {
            const ByteView slice = fed() ? tape.slice(from) : ByteView{};
            if (count == 0 || !slice.empty()) {
                send(slice, from);
            }
            from += slice.size();
        }
        if (fed() && heard && from > tape_acked) {
            // Copies of a backlog would only deepen the queue that caused it.
            copies_left = from - tape_acked > kMaxSliceBytes ? 0 : std::max(copies_left - 1, 0);
            send_at = now + (copies_left > 0 ? kCopySpacing : kTapeRetry);
        }
    }
    while (stage != Stage::Parted && link.next_deadline() <= now) {
        send({}, tape_from);
    }
}

} // namespace cohort::net::star
