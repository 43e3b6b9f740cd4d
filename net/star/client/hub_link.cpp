#include "net/star/client/hub_link.hpp"

#include "net/session/pace/pace_choice.hpp"

namespace cohort::net::star {
namespace {

// A server pays for each datagram, so turns are acked two at a time.
constexpr Duration kAckInterval = 100ms;
constexpr Duration kBundleRetry = 40ms;
constexpr int kMostBundleCopies = 8;

} // namespace

HubLink::HubLink(Link link, const Address& address, const StarHelloReply& hello_reply)
    : link_{std::move(link)}, address_{address}, hello_reply_{hello_reply} {
    link_.limit_messages(kLongestMessage, kLongestMessage);
}

std::optional<HubPayload> HubLink::receive(Time now, const Datagram& datagram, bool room,
                                           DropCounts& drops) {
    const auto opened = link_.open(now, datagram.bytes, opened_, drops);
    if (!opened) {
        return std::nullopt;
    }
    auto payload = decode<HubPayload>(opened->payload);
    if (!payload) {
        ++drops.malformed;
        return std::nullopt;
    }
    if (!std::exchange(proven_, true)) {
        hurry();
    }
    if (opened->newest) {
        address_ = datagram.address;
    } else {
        payload->table.reset();
    }
    stream_.forget_before(payload->has);
    if (room) {
        reader_.take(payload->slice);
    }
    // A full slice is part of a backlog, which moves no faster than it is acked.
    if (payload->slice.bytes.size() == kMaxSliceBytes) {
        send_at_ = std::min(send_at_, link_.last_sent() + kCopySpacing);
    }
    return payload;
}

std::optional<HubEntry> HubLink::poll_entry(DropCounts& drops) {
    while (const auto bytes = reader_.poll()) {
        if (auto entry = decode<HubEntry>(*bytes)) {
            return entry;
        }
        ++drops.malformed;
    }
    return std::nullopt;
}

int HubLink::copies() const {
    return std::min(copies_for(link_.loss_out()), kMostBundleCopies);
}

void HubLink::write(const MemberEntry& entry) {
    stream_.append(encode(entry));
    copies_left_ = copies();
    hurry();
}

Time HubLink::next_deadline() const {
    return std::min({send_at_, link_.next_deadline(), link_.last_sent() + kAckInterval});
}

void HubLink::flush(Time now, const ClientHeartbeat& heartbeat,
                    std::span<const Address> other_addresses, std::deque<Datagram>& out) {
    const auto send = [&](Slice slice) {
        out.push_back(
            {address_, link_.seal(now, encode(ClientPayload{reader_.has(), heartbeat, slice}))});
    };
    told_.turn = heartbeat.turn;
    const bool news = std::exchange(told_, heartbeat) != heartbeat;
    if (news || now >= send_at_ || now >= link_.last_sent() + kAckInterval) {
        const bool heard = now - link_.last_heard() < kContactWindow;
        Offset from = stream_.begin();
        for (std::size_t count = 0;
             count == 0 || (heard && count < kSlicesUnderWay && from < stream_.end()); ++count) {
            const ByteView slice = stream_.slice(from);
            send({from, slice});
            from += slice.size();
        }
        copies_left_ = unacked_bytes() > kMaxSliceBytes ? 0 : std::max(copies_left_ - 1, 0);
        send_at_ = unacked_bytes() == 0 || !heard
                       ? kNever
                       : now + (copies_left_ > 0 ? kCopySpacing : kBundleRetry);
        const Bytes last = heard ? Bytes{} : out.back().bytes;
        for (const Address& other : heard ? std::span<const Address>{} : other_addresses) {
            if (other != address_) {
                out.push_back({other, last});
            }
        }
    }
    while (link_.next_deadline() <= now) {
        send({});
    }
}

} // namespace cohort::net::star
