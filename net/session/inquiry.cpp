#include "net/session/inquiry.hpp"

#include "net/session/messages.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net {

Inquiry::Inquiry(const Identity& identity, Entropy entropy, std::vector<Address> addresses,
                 const std::optional<Pass>& pass)
    : dial_{Service::Session, identity, entropy,
            encode(SessionHello{.purpose = Purpose::Ask, .pass = pass})},
      addresses_{std::move(addresses)} {}

void Inquiry::receive(Time now, const Datagram& datagram) {
    if (answer_) {
        return;
    }
    if (const auto version = dial_.other_version(datagram.bytes)) {
        answer_ = MatchInfo{.version = *version, .address = datagram.address};
    } else if (const auto reply = dial_.take_reply(now, datagram.bytes)) {
        if (const auto answer = decode<SessionHelloReply>(reply->answer)) {
            answer_ = MatchInfo{.match = answer->match,
                                .seat = answer->your_seat,
                                .spectators_allowed = answer->spectators_allowed,
                                .address = datagram.address,
                                .key = reply->link.remote_key(),
                                .hub = answer->hub};
            // A hub does not know by which of its addresses it was reached.
            if (answer_->hub && answer_->hub->address == Address{}) {
                answer_->hub->address = datagram.address;
            }
        }
    }
}

std::optional<Datagram> Inquiry::poll_datagram(Time now) {
    if (unasked_ == 0 && dial_.take_turn(now)) {
        unasked_ = addresses_.size();
    }
    if (answer_ || unasked_ == 0) {
        return std::nullopt;
    }
    return Datagram{addresses_[--unasked_], dial_.hello()};
}

} // namespace cohort::net
