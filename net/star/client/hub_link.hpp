#pragma once

#include "net/link/link.hpp"
#include "net/star/messages.hpp"

namespace cohort::net::star {

/// A client's end of the link to one hub.
class HubLink {
public:
    HubLink(Link link, const Address& address, const StarHelloReply& hello_reply);

    /// The payload of a datagram that is genuine and new. With no `room`, the stream has to wait.
    [[nodiscard]] std::optional<HubPayload> receive(Time now, const Datagram& datagram, bool room,
                                                    DropCounts& drops);
    [[nodiscard]] std::optional<HubEntry> poll_entry(DropCounts& drops);
    [[nodiscard]] auto poll_message(DropCounts& drops) { return link_.poll<StarMessage>(drops); }

    void write(const MemberEntry& entry);
    void post(const StarMessage& message) { star::post(link_, message); }
    /// The next `flush` sends something, if only an ack.
    void hurry() { send_at_ = kLongAgo; }
    /// Sends all that is due: while the hub is silent, to its `other_addresses` too.
    void flush(Time now, const ClientHeartbeat& heartbeat, std::span<const Address> other_addresses,
               std::deque<Datagram>& out);
    [[nodiscard]] Time next_deadline() const;

    /// The hub has answered on it, so it has taken the link for good.
    [[nodiscard]] bool proven() const { return proven_; }
    [[nodiscard]] std::size_t unacked_bytes() const { return stream_.end() - stream_.begin(); }
    [[nodiscard]] const Link& link() const { return link_; }
    [[nodiscard]] const Address& address() const { return address_; }
    [[nodiscard]] const StarHelloReply& hello_reply() const { return hello_reply_; }
    [[nodiscard]] int copies() const;

private:
    Link link_;
    Address address_;
    StarHelloReply hello_reply_;
    bool proven_ = false;
    RedundantStream stream_;
    RedundantStreamReader reader_{kLongestHubEntry};
    ClientHeartbeat told_;
    Time send_at_ = kLongAgo;
    int copies_left_ = 0;
    Bytes opened_;
};

} // namespace cohort::net::star
