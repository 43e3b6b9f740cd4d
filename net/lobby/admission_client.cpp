#include "net/lobby/admission_client.hpp"

#include <algorithm>

#include "net/wire/text.hpp"

namespace cohort::net::lobby {
namespace {

using namespace admission;

constexpr Duration kGateGoneAfter = 4s;
/// Being nearby admits a caller, and only a direct way shows that it is.
constexpr Duration kDirectWayFirst = 1s;
/// Each is one guess for whoever poses as a gate.
constexpr int kMostPasswordProofs = 4;

} // namespace

void AdmissionClient::apply(Time now, std::optional<KeyPin> gate) {
    gate_ = gate;
    began_ = now;
    dial();
}

void AdmissionClient::dial() {
    dial_.emplace(Service::Admission, details_.identity, entropy_, Bytes{});
    remote_.reset();
    challenged_ = false;
    password_agreed_.reset();
    hold_.reset();
    verdict_.reset();
}

void AdmissionClient::receive(Time now, const Datagram& datagram) {
    if (dial_) {
        take_reply(now, datagram);
    } else if (remote_ && remote_->open(now, datagram)) {
        while (const auto bytes = remote_->poll_message()) {
            if (const auto message = decode<GateMessage>(*bytes); message && !verdict_) {
                std::visit([this](const auto& said) { take(said); }, *message);
            }
        }
    }
}

void AdmissionClient::take_reply(Time now, const Datagram& datagram) {
    auto reply = dial_->take_reply(now, datagram.bytes);
    if (!reply || (gate_ && gate_ != pin_of(reply->link.remote_key()))) {
        return;
    }
    dial_.reset();
    reply->link.limit_messages(kLongestMessage, 0);
    reply->link.send(
        Channel::Control,
        encode(CallerMessage{Application{tidy_text(details_.name, kMaxNameBytes), details_.spectate,
                                         details_.code.has_value(), !details_.password.empty()}}));
    remote_ = LobbyLink{std::move(reply->link), datagram.address, now};
}

void AdmissionClient::take(const Challenge& challenge) {
    if (std::exchange(challenged_, true)) {
        return;
    }
    if (challenge.of_password && ++password_proofs_ > kMostPasswordProofs) {
        verdict_ = Denial::WrongPassword;
        return;
    }
    const InviteSecret code = details_.code.value_or(InviteSecret{});
    const Cpace exchange = exchange_on(
        remote_->link, Cpace::Role::Responder,
        challenge.of_password ? text_bytes(details_.password) : ByteView{code}, entropy_);
    const auto agreed = exchange.finish(challenge.share);
    if (!agreed) {
        verdict_ = Denial::WrongPassword;
        return;
    }
    password_agreed_ = challenge.of_password ? agreed : std::nullopt;
    remote_->post(CallerMessage{Proof{exchange.share(), agreed->own_tag}});
}

void AdmissionClient::take(const Grant& grant) {
    const bool genuine =
        password_agreed_ ? password_agreed_->confirmed_by(grant.tag) : grant.password == 0;
    verdict_ = genuine ? Verdict{grant} : Verdict{Denial::WrongPassword};
}

void AdmissionClient::update(Time now, std::span<const Address> addresses) {
    if (remote_ && !verdict_) {
        if (now - began_ > 2 * kLongestHold) {
            verdict_ = Denial::Unanswered;
        } else if (remote_->link.broken() || now - remote_->link.last_acked() > kGateGoneAfter) {
            dial();
        }
    }
    if (!dial_ || !dial_->take_turn(now)) {
        return;
    }
    const bool relays_too = details_.code || now - began_ >= kDirectWayFirst ||
                            std::ranges::all_of(addresses, &Address::is_relayed);
    for (const Address& address : addresses) {
        if (relays_too || !address.is_relayed()) {
            outgoing_.push_back({address, dial_->hello()});
        }
    }
}

std::optional<Datagram> AdmissionClient::poll_datagram(Time now) {
    if (!outgoing_.empty()) {
        return take_first(outgoing_);
    }
    if (remote_ && (remote_->has_news(now) || remote_->needs_keep_alive(now))) {
        return remote_->seal(now);
    }
    return std::nullopt;
}

std::optional<AdmissionClient::Verdict> AdmissionClient::take_verdict() {
    if (verdict_) {
        remote_.reset();
    }
    return std::exchange(verdict_, std::nullopt);
}

} // namespace cohort::net::lobby
