#include "net/star/hub/spoke.hpp"

#include "net/lockstep/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

using namespace std::chrono_literals;

constexpr Duration kSpokeKeepAlive = 250ms;
// Longer than an automatic turn, which brings the next try anyway.
constexpr Duration kTapeRetry = 80ms;

} // namespace

Spoke* member_at(const Spokes& spokes, Seat seat) {
    const auto found = std::ranges::find_if(spokes, [&](const auto& spoke) {
        return spoke->seat == seat && spoke->stage == Spoke::Stage::Member;
    });
    return found != spokes.end() ? found->get() : nullptr;
}

void Spoke::post(const Letter& letter) {
    link.send(std::holds_alternative<Part>(letter) ? Lane::Bulk : Lane::Control, encode(letter));
}

Bytes Spoke::take_bundle(TurnNumber turn) {
    Bytes bundle;
    for (; !queue.empty() && queue.front().turn <= turn &&
           bundle.size() + queue.front().bundle.size() <= kMaxBundleBytes;
         queue.pop_front()) {
        Writer{bundle}.raw(queue.front().bundle);
    }
    queued_bytes -= bundle.size();
    return bundle;
}

void Spoke::part(Time now, Parting why) {
    stage = Stage::Parted;
    parting = why;
    since = send_at = now;
    queue.clear();
    queued_bytes = 0;
}

Time Spoke::next_send() const {
    // One that has been told to go is only answered, so a dead one costs nothing.
    if (stage == Stage::Parted) {
        return send_at;
    }
    return std::min({send_at, link.next_deadline(), link.last_sent() + kSpokeKeepAlive});
}

void Spoke::transmit(Time now, const Tape& tape, const Roll& roll, std::deque<Datagram>& out) {
    const auto send = [&](ByteView slice, Offset from) {
        Downward payload{upward.has(), parting, {}, {from - tape_from, slice}};
        if (stage != Stage::Knocking && stage != Stage::Parted && std::exchange(roll_due, false)) {
            payload.roll = roll;
        }
        out.push_back({address, link.seal(now, encode(payload))});
    };
    const bool heard = now - link.last_heard() < kContactLasts;
    const bool tape_due = now >= send_at || now >= link.last_sent() + kSpokeKeepAlive;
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
