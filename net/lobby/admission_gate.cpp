#include "net/lobby/admission_gate.hpp"

#include <algorithm>

#include "net/lobby/participant.hpp"
#include "net/wire/text.hpp"

namespace cohort::net::lobby {
namespace {

using namespace std::chrono_literals;
using admission::Denial;
using admission::Envelope;
using admission::Rejection;

constexpr std::size_t kMostVisits = 3 * kMaxPeople;
constexpr std::size_t kMostAsking = 4;
constexpr std::size_t kMostRepliesQueued = 256;
constexpr Duration kVerdictPatience = 5s;
constexpr Duration kCallerGoneAfter = 4s;
constexpr Duration kTurnedAwayFor = 5min;
// Anyone can make news, and must not be able to bury the chat in it.
constexpr Duration kNewsCost = 5s;
constexpr Duration kNewsBurst = 30s;

} // namespace

AdmissionGate::AdmissionGate(const Identity& identity, Entropy entropy, Locate locate,
                             Policy policy)
    : entropy_{entropy}, locate_{std::move(locate)}, policy_{std::move(policy)},
      nearby_listener_{Service::Admission, identity, entropy_.fork()},
      outside_listener_{Service::Admission, identity, entropy_.fork()} {}

void AdmissionGate::receive(Time now, const Datagram& datagram) {
    CallerOrigin origin = locate_(datagram.address);
    if (const auto envelope = Envelope::read(Envelope::Kind::ToGate, datagram.bytes)) {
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
    Visit* visit = visit_for(now, path, origin, datagram);
    if (visit == nullptr ||
        !visit->line.open(now, {path.address, Bytes(datagram.begin(), datagram.end())})) {
        return;
    }
    visit->ack_owed = true;
    while (const auto bytes = visit->line.poll_message()) {
        if (const auto message = decode<admission::CallerMessage>(*bytes)) {
            std::visit([&](const auto& said) { take(now, *visit, said); }, *message);
        }
    }
}

AdmissionGate::Visit* AdmissionGate::visit_for(Time now, const Path& path,
                                               const CallerOrigin& origin, ByteView datagram) {
    if (kind_of(Service::Admission, datagram) != DatagramKind::Sealed) {
        return nullptr;
    }
    const auto known = std::ranges::find_if(visits_, [&](const Visit& visit) {
        return visit.line.link.id() == addressee_of(datagram);
    });
    if (known != visits_.end()) {
        return &*known;
    }
    auto accepted = (origin.nearby ? nearby_listener_ : outside_listener_).accept(now, datagram);
    if (!accepted) {
        return nullptr;
    }
    accepted->link.set_message_limit(Channel::Control, admission::kLongestMessage);
    accepted->link.set_message_limit(Channel::Bulk, 0);
    std::erase_if(visits_, [&](const Visit& earlier) {
        return earlier.line.link.remote_key() == accepted->link.remote_key();
    });
    make_room();
    return &visits_.emplace_back(Visit{.line = {std::move(accepted->link), path.address},
                                       .path = path,
                                       .origin = origin,
                                       .caller = {next_caller_++},
                                       .drop_at = now + kLongestSilence});
}

// At the cost of whoever has the most, so that one address cannot crowd out another.
void AdmissionGate::make_room() {
    if (visits_.size() == kMostVisits) {
        visits_.erase(std::ranges::max_element(visits_, {}, [this](const Visit& visit) {
            return std::ranges::count(visits_, visit.origin.id,
                                      [](const Visit& other) { return other.origin.id; });
        }));
    }
}

void AdmissionGate::take(Time now, Visit& visit, const admission::Application& application) {
    if (visit.stage != Visit::Stage::Linked) {
        return;
    }
    visit.caller.name = tidy_text(application.name, kMaxNameBytes);
    visit.caller.spectate = application.spectate;
    visit.has_code = application.has_code;
    const Access& access = policy_.access;
    if (application.spectate && !policy_.spectators) {
        conclude(now, visit, Rejection{Denial::NoSpectators});
    } else if (access.password == 0) {
        if (access.open || (visit.origin.nearby && access.on_hosts_network)) {
            grant(now, visit);
        } else if (application.has_code) {
            visit.code = access.code;
            challenge(visit, access.code);
        } else {
            ask_player(now, visit);
        }
    } else if (!application.has_password) {
        conclude(now, visit, Rejection{Denial::PasswordNeeded});
    } else if (policy_.password.empty()) {
        tell(now, {GateNews::Kind::PasswordWanted, visit.caller});
        conclude(now, visit, Rejection{Denial::PasswordUnknown});
    } else {
        challenge(visit, text_bytes(policy_.password));
    }
}

void AdmissionGate::challenge(Visit& visit, ByteView secret) {
    Link& link = visit.line.link;
    visit.stage = Visit::Stage::Challenged;
    visit.exchange = admission::exchange_on(link, Cpace::Role::Initiator, secret, entropy_);
    link.send(Channel::Control, encode(admission::GateMessage{admission::Challenge{
                                    policy_.access.password != 0, visit.exchange->share()}}));
}

void AdmissionGate::take(Time now, Visit& visit, const admission::Proof& proof) {
    if (visit.stage != Visit::Stage::Challenged) {
        return;
    }
    if (policy_.access.password != 0) {
        visit.stage = Visit::Stage::Queued;
        visit.proof = proof;
        // A relayed caller's first datagram can overtake the server's word on where it is.
        visit.origin.id = locate_(visit.path.address).id;
        check_passwords(now);
        return;
    }
    const auto agreed = visit.exchange->finish(proof.share);
    if (agreed && agreed->confirmed_by(proof.tag) && visit.code == policy_.access.code) {
        grant(now, visit);
    } else {
        ask_player(now, visit);
    }
}

// A proof is not looked at before its turn, so that a wait tells a guesser nothing.
void AdmissionGate::check_passwords(Time now) {
    std::vector<Visit*> queue;
    for (Visit& visit : visits_) {
        if (visit.stage == Visit::Stage::Queued) {
            queue.push_back(&visit);
        }
    }
    std::ranges::sort(queue, {}, [&](const Visit* visit) {
        return std::pair{limiter_.wrong_guesses(now, visit->origin.id), visit->caller.id};
    });
    for (Visit* visit : queue) {
        const std::uint64_t origin = visit->origin.id;
        if (!limiter_.allows(now, origin)) {
            hold(now, *visit, admission::Hold::Why::WrongPasswords);
        } else if (const auto agreed = visit->exchange->finish(visit->proof.share);
                   agreed && agreed->confirmed_by(visit->proof.tag)) {
            grant(now, *visit, agreed->own_tag);
        } else {
            limiter_.note_wrong(now, origin);
            tell(now, {GateNews::Kind::WrongPassword, visit->caller,
                       limiter_.wrong_guesses(now, origin)});
            conclude(now, *visit, Rejection{Denial::WrongPassword});
        }
    }
}

void AdmissionGate::ask_player(Time now, Visit& visit) {
    const bool neighbour_asking = std::ranges::any_of(visits_, [&](const Visit& other) {
        return other.stage == Visit::Stage::Asking && other.origin.id == visit.origin.id;
    });
    if (turned_away_.contains(visit.origin.id)) {
        conclude(now, visit, Rejection{Denial::TurnedAway});
    } else if (!policy_.attended || waiting().size() >= kMostAsking * (neighbour_asking ? 1 : 2)) {
        tell(now, {GateNews::Kind::Uninvited, visit.caller});
        conclude(now, visit, Rejection{visit.has_code ? Denial::OldCode : Denial::CodeNeeded});
    } else {
        visit.stage = Visit::Stage::Asking;
        hold(now, visit, admission::Hold::Why::Click);
        tell(now, {GateNews::Kind::Asking, visit.caller});
    }
}

void AdmissionGate::hold(Time now, Visit& visit, admission::Hold::Why why) {
    if (!std::exchange(visit.held, true)) {
        visit.drop_at = now + admission::kLongestHold;
        visit.line.link.send(Channel::Control,
                             encode(admission::GateMessage{admission::Hold{why}}));
    }
}

void AdmissionGate::answer(Time now, CallerId caller, bool admit) {
    const auto found = std::ranges::find_if(visits_, [&](const Visit& visit) {
        return visit.caller.id == caller && visit.stage == Visit::Stage::Asking;
    });
    if (found == visits_.end()) {
        return;
    }
    if (admit) {
        grant(now, *found);
    } else {
        turned_away_[found->origin.id] = now + kTurnedAwayFor;
        conclude(now, *found, Rejection{Denial::TurnedAway});
    }
}

void AdmissionGate::grant(Time now, Visit& visit, const Cpace::Tag& tag) {
    const PublicKey& key = visit.line.link.remote_key();
    if (admitted_.size() == kMaxLobbySpectators) {
        admitted_.pop_front();
    }
    admitted_.push_back(key);
    const Access& access = policy_.access;
    conclude(now, visit,
             admission::Grant{access.issuer.issue(key), access.password, tag, policy_.players});
}

void AdmissionGate::conclude(Time now, Visit& visit, const admission::GateMessage& verdict) {
    visit.line.link.send(Channel::Control, encode(verdict));
    visit.stage = Visit::Stage::Decided;
    visit.drop_at = now + kVerdictPatience;
}

void AdmissionGate::tell(Time now, GateNews news) {
    if (news_busy_until_ < now + kNewsBurst && news_.size() < kMostVisits) {
        news_busy_until_ = std::max(news_busy_until_, now) + kNewsCost;
        news_.push_back(std::move(news));
    }
}

void AdmissionGate::update(Time now) {
    std::erase_if(turned_away_, [&](const auto& entry) { return now >= entry.second; });
    for (Visit& visit : visits_) {
        if (now >= visit.drop_at && visit.held && visit.stage != Visit::Stage::Decided) {
            const bool asking = visit.stage == Visit::Stage::Asking;
            conclude(now, visit, Rejection{asking ? Denial::Unanswered : Denial::TooManyGuesses});
        }
    }
    std::erase_if(visits_, [&](const Visit& visit) {
        const Link& link = visit.line.link;
        return now >= visit.drop_at || link.broken() || now - link.last_heard() > kCallerGoneAfter;
    });
    check_passwords(now);
}

std::optional<Datagram> AdmissionGate::poll_datagram(Time now) {
    if (!replies_.empty()) {
        return take_first(replies_);
    }
    for (Visit& visit : visits_) {
        if (std::exchange(visit.ack_owed, false) || visit.line.has_news(now)) {
            return sent_along(visit.path, visit.line.link.seal(now));
        }
    }
    return std::nullopt;
}

Datagram AdmissionGate::sent_along(const Path& path, Bytes bytes) {
    if (path.forwarded) {
        bytes = encode(Envelope{Envelope::lead(Envelope::Kind::ToCaller), *path.forwarded, false,
                                std::move(bytes)});
    }
    return {path.address, std::move(bytes)};
}

std::vector<Caller> AdmissionGate::waiting() const {
    std::vector<Caller> callers;
    for (const Visit& visit : visits_) {
        if (visit.stage == Visit::Stage::Asking) {
            callers.push_back(visit.caller);
        }
    }
    return callers;
}

} // namespace cohort::net::lobby
