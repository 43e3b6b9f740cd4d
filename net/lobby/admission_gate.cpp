#include "net/lobby/admission_gate.hpp"

#include <algorithm>

#include "net/wire/text.hpp"

namespace cohort::net::lobby {
namespace {

using namespace std::chrono_literals;
using namespace admission;

constexpr std::size_t kMostAttempts = 3 * kMaxPeople;
constexpr std::size_t kMostAsking = 4;
constexpr std::size_t kMostRepliesQueued = 256;
constexpr Duration kVerdictPatience = 5s;
constexpr Duration kCallerGoneAfter = 4s;
constexpr Duration kTurnedAwayFor = 5min;

} // namespace

void AdmissionGate::receive(Time now, const Datagram& datagram) {
    CallerOrigin origin = locate_(datagram.address);
    if (const auto envelope = Envelope::read(Envelope::kToGate, datagram.bytes)) {
        // A forwarder proves nothing, so its caller is trusted no more than its own address is.
        origin.nearby = origin.nearby && envelope->nearby;
        take(now, {datagram.address, envelope->caller}, origin, envelope->datagram);
    } else {
        take(now, {datagram.address}, origin, datagram.bytes);
    }
}

void AdmissionGate::take(Time now, const Path& path, const CallerOrigin& origin,
                         ByteView datagram) {
    if (const auto hello = read_hello(Service::Admission, datagram)) {
        Listener& listener = origin.nearby ? nearby_listener_ : outside_listener_;
        if (auto reply = listener.reply(now, *hello, ByteView{});
            reply && replies_.size() < kMostRepliesQueued) {
            replies_.push_back(sent_along(path, std::move(*reply)));
        }
        return;
    }
    Attempt* attempt = attempt_for(now, path, origin, datagram);
    if (attempt == nullptr ||
        !attempt->remote.open(now, {path.address, Bytes(datagram.begin(), datagram.end())})) {
        return;
    }
    attempt->ack_owed = true;
    while (const auto bytes = attempt->remote.poll_message()) {
        if (const auto message = decode<CallerMessage>(*bytes)) {
            std::visit([&](const auto& said) { take(now, *attempt, said); }, *message);
        }
    }
}

AdmissionGate::Attempt* AdmissionGate::attempt_for(Time now, const Path& path,
                                                   const CallerOrigin& origin, ByteView datagram) {
    if (kind_of(Service::Admission, datagram) != DatagramKind::Sealed) {
        return nullptr;
    }
    for (Attempt& attempt : attempts_) {
        if (attempt.remote.link.id() == addressee_of(datagram)) {
            return &attempt;
        }
    }
    auto accepted = (origin.nearby ? nearby_listener_ : outside_listener_).accept(now, datagram);
    if (!accepted) {
        return nullptr;
    }
    accepted->link.limit_messages(kLongestMessage, 0);
    std::erase_if(attempts_, [&](const Attempt& earlier) {
        return earlier.remote.key() == accepted->link.remote_key();
    });
    make_room();
    return &attempts_.emplace_back(Attempt{.remote = {std::move(accepted->link), path.address},
                                           .path = path,
                                           .origin = origin,
                                           .caller = {next_caller_++},
                                           .drop_at = now + kLongestSilence});
}

// At the cost of whoever has the most, so that one address cannot crowd out another.
void AdmissionGate::make_room() {
    if (attempts_.size() == kMostAttempts) {
        attempts_.erase(std::ranges::max_element(attempts_, {}, [this](const Attempt& attempt) {
            return std::ranges::count(attempts_, attempt.origin.id,
                                      [](const Attempt& other) { return other.origin.id; });
        }));
    }
}

void AdmissionGate::take(Time now, Attempt& attempt, const Application& application) {
    if (attempt.stage != Attempt::Stage::Linked) {
        return;
    }
    attempt.caller.name = tidy_text(application.name, kMaxNameBytes);
    attempt.caller.spectate = application.spectate;
    attempt.has_code = application.has_code;
    const Access& access = policy_.access;
    if (application.spectate && !policy_.spectators) {
        conclude(now, attempt, Rejection{Denial::NoSpectators});
    } else if (access.password == 0) {
        if (access.open || (attempt.origin.nearby && access.on_hosts_network)) {
            grant(now, attempt);
        } else if (application.has_code) {
            attempt.code = access.code;
            challenge(attempt, access.code);
        } else {
            ask_player(now, attempt);
        }
    } else if (!application.has_password) {
        conclude(now, attempt, Rejection{Denial::PasswordNeeded});
    } else if (policy_.password.empty()) {
        tell(now, {GateNews::Kind::PasswordWanted, attempt.caller});
        conclude(now, attempt, Rejection{Denial::PasswordUnknown});
    } else {
        challenge(attempt, text_bytes(policy_.password));
    }
}

void AdmissionGate::challenge(Attempt& attempt, ByteView secret) {
    Link& link = attempt.remote.link;
    attempt.stage = Attempt::Stage::Challenged;
    attempt.exchange = exchange_on(link, Cpace::Role::Initiator, secret, entropy_);
    link.send(Channel::Control, encode(GateMessage{Challenge{policy_.access.password != 0,
                                                             attempt.exchange->share()}}));
}

void AdmissionGate::take(Time now, Attempt& attempt, const Proof& proof) {
    if (attempt.stage != Attempt::Stage::Challenged) {
        return;
    }
    if (policy_.access.password != 0) {
        attempt.stage = Attempt::Stage::Queued;
        attempt.proof = proof;
        // A relayed caller's first datagram can overtake the server's word on where it is.
        attempt.origin.id = locate_(attempt.path.address).id;
        check_passwords(now);
        return;
    }
    const auto agreed = attempt.exchange->finish(proof.share);
    if (agreed && agreed->confirmed_by(proof.tag) && attempt.code == policy_.access.code) {
        grant(now, attempt);
    } else {
        ask_player(now, attempt);
    }
}

// A proof is not looked at before its turn, so that a wait tells a guesser nothing.
void AdmissionGate::check_passwords(Time now) {
    std::vector<Attempt*> queue;
    for (Attempt& attempt : attempts_) {
        if (attempt.stage == Attempt::Stage::Queued) {
            queue.push_back(&attempt);
        }
    }
    std::ranges::sort(queue, {}, [&](const Attempt* attempt) {
        return std::pair{limiter_.wrong_guesses(now, attempt->origin.id), attempt->caller.id};
    });
    for (Attempt* attempt : queue) {
        const std::uint64_t origin = attempt->origin.id;
        if (!limiter_.allows(now, origin)) {
            hold(now, *attempt, Hold::Why::WrongPasswords);
        } else if (const auto agreed = attempt->exchange->finish(attempt->proof.share);
                   agreed && agreed->confirmed_by(attempt->proof.tag)) {
            grant(now, *attempt, agreed->own_tag);
        } else {
            limiter_.note_wrong(now, origin);
            tell(now, {GateNews::Kind::WrongPassword, attempt->caller,
                       limiter_.wrong_guesses(now, origin)});
            conclude(now, *attempt, Rejection{Denial::WrongPassword});
        }
    }
}

void AdmissionGate::ask_player(Time now, Attempt& attempt) {
    const bool neighbour_asking = std::ranges::any_of(attempts_, [&](const Attempt& other) {
        return other.stage == Attempt::Stage::Asking && other.origin.id == attempt.origin.id;
    });
    if (turned_away_.contains(attempt.origin.id)) {
        conclude(now, attempt, Rejection{Denial::TurnedAway});
    } else if (!policy_.attended || waiting().size() >= kMostAsking * (neighbour_asking ? 1 : 2)) {
        tell(now, {GateNews::Kind::Uninvited, attempt.caller});
        conclude(now, attempt, Rejection{attempt.has_code ? Denial::OldCode : Denial::CodeNeeded});
    } else {
        attempt.stage = Attempt::Stage::Asking;
        hold(now, attempt, Hold::Why::Click);
        tell(now, {GateNews::Kind::Asking, attempt.caller});
    }
}

void AdmissionGate::hold(Time now, Attempt& attempt, Hold::Why why) {
    if (!std::exchange(attempt.held, true)) {
        attempt.drop_at = now + kLongestHold;
        attempt.remote.post(GateMessage{Hold{why}});
    }
}

void AdmissionGate::answer(Time now, CallerId caller, bool admit) {
    const auto found = std::ranges::find_if(attempts_, [&](const Attempt& attempt) {
        return attempt.caller.id == caller && attempt.stage == Attempt::Stage::Asking;
    });
    if (found == attempts_.end()) {
        return;
    }
    if (admit) {
        grant(now, *found);
    } else {
        turned_away_[found->origin.id] = now + kTurnedAwayFor;
        conclude(now, *found, Rejection{Denial::TurnedAway});
    }
}

void AdmissionGate::grant(Time now, Attempt& attempt, const Cpace::Tag& tag) {
    const PublicKey& key = attempt.remote.key();
    push_bounded(admitted_, kMaxLobbySpectators, key);
    const Access& access = policy_.access;
    conclude(now, attempt, Grant{access.issuer.issue(key), access.password, tag, policy_.players});
}

void AdmissionGate::conclude(Time now, Attempt& attempt, const GateMessage& verdict) {
    attempt.remote.post(verdict);
    attempt.stage = Attempt::Stage::Decided;
    attempt.drop_at = now + kVerdictPatience;
}

void AdmissionGate::tell(Time now, GateNews news) {
    if (news_.size() < kMostAttempts && news_limit_.take(now)) {
        news_.push_back(std::move(news));
    }
}

void AdmissionGate::update(Time now) {
    std::erase_if(turned_away_, [&](const auto& entry) { return now >= entry.second; });
    for (Attempt& attempt : attempts_) {
        if (now >= attempt.drop_at && attempt.held && attempt.stage != Attempt::Stage::Decided) {
            const bool asking = attempt.stage == Attempt::Stage::Asking;
            conclude(now, attempt, Rejection{asking ? Denial::Unanswered : Denial::TooManyGuesses});
        }
    }
    std::erase_if(attempts_, [&](const Attempt& attempt) {
        const Link& link = attempt.remote.link;
        return now >= attempt.drop_at || link.broken() ||
               now - link.last_heard() > kCallerGoneAfter;
    });
    check_passwords(now);
}

std::optional<Datagram> AdmissionGate::poll_datagram(Time now) {
    if (!replies_.empty()) {
        return take_first(replies_);
    }
    for (Attempt& attempt : attempts_) {
        if (std::exchange(attempt.ack_owed, false) || attempt.remote.has_news(now)) {
            return sent_along(attempt.path, attempt.remote.link.seal(now));
        }
    }
    return std::nullopt;
}

Datagram AdmissionGate::sent_along(const Path& path, Bytes bytes) {
    if (path.forwarded) {
        bytes = encode(Envelope{Envelope::kToCaller, *path.forwarded, false, std::move(bytes)});
    }
    return {path.address, std::move(bytes)};
}

std::vector<Caller> AdmissionGate::waiting() const {
    std::vector<Caller> callers;
    for (const Attempt& attempt : attempts_) {
        if (attempt.stage == Attempt::Stage::Asking) {
            callers.push_back(attempt.caller);
        }
    }
    return callers;
}

} // namespace cohort::net::lobby
