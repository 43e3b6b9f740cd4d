#include "net/lobby/host.hpp"

#include "net/lobby/text.hpp"

namespace cohort::net::lobby {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostCallers = 3 * kMaxPeople;
constexpr std::size_t kMostKicked = 256;
constexpr std::size_t kLongestGuestMessage = 1024;
constexpr Duration kFarewellPatience = 5s;
constexpr Duration kMessageCost = 200ms;
constexpr Duration kMessageBurst = 10s;
constexpr double kLongestPingMs = 9999;

std::string wanted_name(const Self& host, const std::string& given, Seat seat) {
    const bool unnamed = tidy_text(given, kMaxNameBytes).empty();
    return unnamed && host.name_for != nullptr ? host.name_for(seat) : given;
}

} // namespace

Host::Host(Self self, Terms terms, std::vector<Place> places)
    : self_{std::move(self)}, places_{std::move(places)},
      listener_{Service::Lobby, self_.identity, self_.entropy.fork()},
      doorplate_{.release = self_.release,
                 .password_needed = !self_.password.empty(),
                 .password_salt = self_.entropy.number()},
      password_{stretch_password(self_.password, doorplate_.password_salt)} {
    const Seat seat = places_.empty() ? seat_at(1) : places_.front().seat;
    people_.push_back(
        {kHostId, distinct_name(wanted_name(self_, self_.name, seat), seat, {}), seat, true});
    set_terms(std::move(terms), Ready::Keep);
}

void Host::receive(Time now, const Datagram& datagram) {
    if (const auto hello = read_hello(Service::Lobby, datagram.bytes)) {
        if (auto reply = open_ ? listener_.reply(now, *hello, encode(doorplate_)) : std::nullopt) {
            replies_.push_back({datagram.address, std::move(*reply)});
        }
        return;
    }
    Caller* caller = caller_for(now, datagram);
    const auto payload = caller == nullptr ? std::nullopt : caller->line.open(now, datagram);
    if (!payload) {
        return;
    }
    if (!payload->empty()) {
        caller->loss_percent = std::min<std::uint8_t>(payload->front(), 100);
    }
    while (const auto bytes = caller->line.poll_message()) {
        if (const auto message = decode<GuestMessage>(*bytes); message && !caller->dismissed) {
            take(now, *caller, *message);
        }
    }
}

Host::Caller* Host::caller_for(Time now, const Datagram& datagram) {
    if (kind_of(Service::Lobby, datagram.bytes) != DatagramKind::Sealed) {
        return nullptr;
    }
    const auto known = std::ranges::find_if(callers_, [&](const Caller& caller) {
        return caller.line.link.id() == addressee_of(datagram.bytes);
    });
    if (known != callers_.end()) {
        return &*known;
    }
    auto accepted = open_ ? listener_.accept(now, datagram.bytes) : std::nullopt;
    if (!accepted) {
        return nullptr;
    }
    if (callers_.size() == kMostCallers) {
        callers_.erase(std::ranges::find(callers_, PersonId{0}, &Caller::person));
    }
    accepted->link.set_message_limit(Lane::Control, kLongestGuestMessage);
    accepted->link.set_message_limit(Lane::Bulk, 0);
    callers_.push_back(
        {.line = {std::move(accepted->link), datagram.address}, .drop_at = now + kLongestSilence});
    return &callers_.back();
}

void Host::take(Time now, Caller& caller, const GuestMessage& message) {
    if (std::holds_alternative<Leaving>(message)) {
        remove_person(caller);
        caller.dismissed = true;
        caller.drop_at = now + kFarewellPatience;
        return;
    }
    Person* person = find(caller.person);
    if (!open_) {
        return;
    }
    if (person == nullptr) {
        if (const auto* knock = std::get_if<Knock>(&message)) {
            take_knock(now, caller, *knock);
        }
    } else if (const auto* readiness = std::get_if<Readiness>(&message)) {
        caller.settled = true;
        if (readiness->revision == revision_ && person->ready != readiness->ready) {
            person->ready = readiness->ready;
            note_change();
        }
    } else if (caller.busy_until < now + kMessageBurst) {
        caller.busy_until = std::max(caller.busy_until, now) + kMessageCost;
        if (const auto* remark = std::get_if<Remark>(&message)) {
            spread(person->name, remark->text);
        } else if (const auto* request = std::get_if<Request>(&message)) {
            wishes_.push_back({person->id, request->wish});
        }
    }
}

void Host::take_knock(Time now, Caller& caller, const Knock& knock) {
    const Link& link = caller.line.link;
    if (!check_password(password_, link.binding(), knock.password_proof)) {
        dismiss(now, caller, Dismissal::WrongPassword);
        return;
    }
    // A game that crashed and came back before it was missed keeps its place.
    const auto former = std::ranges::find_if(callers_, [&](const Caller& other) {
        return other.person != 0 && other.line.link.remote_key() == link.remote_key();
    });
    if (former != callers_.end()) {
        caller.person = std::exchange(former->person, 0);
        find(caller.person)->ready = false;
        dismiss(now, *former, Dismissal::Twin);
    } else if (const auto why = objection(caller, knock)) {
        dismiss(now, caller, *why);
        return;
    } else {
        admit(caller, knock);
    }
    caller.addresses = knock.addresses;
    caller.drop_at = kNever;
    note_change();
}

std::optional<Dismissal> Host::objection(const Caller& caller, const Knock& knock) const {
    const PublicKey& key = caller.line.link.remote_key();
    if (std::ranges::find(kicked_, key) != kicked_.end()) {
        return Dismissal::Kicked;
    }
    if (key == self_.identity.key) {
        return Dismissal::Twin;
    }
    if (knock.spectate) {
        const bool room = people_.size() - players() < kMaxLobbySpectators;
        return room && terms_.options.allow_spectators ? std::nullopt
                                                       : std::optional{Dismissal::NoSpectators};
    }
    const bool room =
        players() < std::min<int>(terms_.room, places_.empty() ? kMaxSeats : std::ssize(places_));
    return room ? std::nullopt : std::optional{Dismissal::Full};
}

void Host::admit(Caller& caller, const Knock& knock) {
    caller.person = next_person_++;
    std::string name = tidy_text(knock.name, kMaxNameBytes);
    // Whoever comes back to a seat without a name has the one that they had.
    const auto own = std::ranges::find(places_, caller.line.link.remote_key(), &Place::key);
    if (name.empty() && own != places_.end()) {
        name = own->name;
    }
    people_.push_back({caller.person, name, knock.spectate ? Seat::None : seat_at(players() + 1)});
    seat_players();
    Person& person = people_.back();
    person.name = distinct_name(wanted_name(self_, name, person.seat), person.seat,
                                std::span{people_}.first(people_.size() - 1));
}

void Host::seat_players() {
    std::vector<Place> claims;
    for (const Person& person : people_) {
        if (person.seat != Seat::None) {
            claims.push_back({.key = key_of(person.id), .name = person.name});
        }
    }
    const std::vector<Seat> shared =
        places_.empty() ? std::vector<Seat>{} : share_out(places_, claims);
    int seated = 0;
    for (Person& person : people_) {
        if (person.seat != Seat::None) {
            person.seat = shared.empty() ? seat_at(seated + 1) : shared[seated];
            ++seated;
        }
    }
}

void Host::dismiss(Time now, Caller& caller, Dismissal why) {
    remove_person(caller);
    caller.line.link.send(Lane::Control, encode(HostMessage{Farewell{why}}));
    caller.dismissed = true;
    caller.drop_at = now + kFarewellPatience;
}

void Host::remove_person(Caller& caller) {
    const PersonId id = std::exchange(caller.person, 0);
    // Once the roster is made, seats are the match's business.
    if (id == 0 || roster_) {
        return;
    }
    std::erase_if(people_, [id](const Person& person) { return person.id == id; });
    seat_players();
    note_change();
}

void Host::update(Time now) {
    for (Caller& caller : callers_) {
        if (caller.line.dead(now)) {
            remove_person(caller);
            caller.drop_at = now;
        } else if (Person* person = find(caller.person)) {
            const double ms = to_ms(caller.line.link.round_trip().mean());
            person->ping_ms = static_cast<std::uint16_t>(std::min(ms, kLongestPingMs));
            person->loss_percent = std::max(caller.line.loss_percent(), caller.loss_percent);
        }
    }
    std::erase_if(callers_, [&](const Caller& caller) {
        // While the lobby is open those who go linger, in case our last ack was lost.
        const bool told_all = !open_ && (caller.dismissed || (roster_ && caller.up_to_date));
        const bool ack_owed = caller.line.link.next_deadline() != kNever;
        return now >= caller.drop_at || (told_all && caller.line.delivered() && !ack_owed);
    });
}

std::optional<Datagram> Host::poll_datagram(Time now) {
    if (!replies_.empty()) {
        return take_first(replies_);
    }
    for (Caller& caller : callers_) {
        // One bulletin at a time, so that a slow guest skips those that it would be late for.
        if (caller.person != 0 && !caller.up_to_date &&
            caller.line.link.queued_bytes(Lane::Bulk) == 0) {
            send_bulletin(caller);
        }
        if (caller.line.has_news(now)) {
            return caller.line.seal(now);
        }
        if (caller.person != 0 && caller.line.needs_keep_alive(now)) {
            return caller.line.seal(now, encode(pings()));
        }
    }
    return std::nullopt;
}

void Host::send_bulletin(Caller& caller) {
    Bulletin bulletin{.revision = revision_,
                      .you = caller.person,
                      .people = people_,
                      .options = terms_.options,
                      .bots = terms_.bots,
                      .content = contents_.pack(terms_.content, {&caller.holds, 1})};
    if (roster_) {
        bulletin.match = roster_->match;
        bulletin.players = roster_->players;
    }
    caller.line.link.send(Lane::Bulk, encode(HostMessage{std::move(bulletin)}));
    caller.holds = contents_.offer().front();
    caller.up_to_date = true;
}

void Host::say(std::string_view text) {
    spread(people_.front().name, text);
}

void Host::spread(const std::string& name, std::string_view text) {
    const Said said{name, tidy_text(text, kMaxChatBytes)};
    if (said.text.empty()) {
        return;
    }
    chat_.push_back(said);
    for (Caller& caller : callers_) {
        if (caller.person != 0 && !caller.line.congested()) {
            caller.line.link.send(Lane::Control, encode(HostMessage{said}));
        }
    }
}

void Host::set_terms(Terms terms, Ready ready) {
    assert(terms.content.size() <= kMaxWelcomeBytes && !roster_);
    if (terms.content != terms_.content || contents_.offer().empty()) {
        contents_.keep(terms.content);
    }
    terms_ = std::move(terms);
    if (ready == Ready::Clear) {
        ++revision_;
        for (Person& person : people_) {
            person.ready = person.id == kHostId;
        }
    }
    note_change();
}

void Host::kick(Time now, PersonId person) {
    const auto caller = std::ranges::find(callers_, person, &Caller::person);
    if (!open_ || person == 0 || caller == callers_.end()) {
        return;
    }
    if (kicked_.size() == kMostKicked) {
        kicked_.pop_front();
    }
    kicked_.push_back(caller->line.link.remote_key());
    dismiss(now, *caller, Dismissal::Kicked);
}

PublicKey Host::key_of(PersonId person) const {
    const auto caller = std::ranges::find(callers_, person, &Caller::person);
    return caller != callers_.end() ? caller->line.link.remote_key() : self_.identity.key;
}

bool Host::all_settled() const {
    return std::ranges::all_of(callers_, [this](const Caller& caller) {
        const auto person = std::ranges::find(people_, caller.person, &Person::id);
        return caller.settled || person == people_.end() || person->seat == Seat::None;
    });
}

void Host::start() {
    assert(open_ && all_settled());
    open_ = false;
    Roster roster{.match = self_.entropy.number() | 1U,
                  .bots = terms_.bots,
                  .options = terms_.options,
                  .password = password_,
                  .password_salt = doorplate_.password_salt,
                  .welcome = terms_.content};
    for (const Person& person : people_) {
        RosterSeat player{person.seat, self_.identity.key, self_.addresses};
        if (const auto caller = std::ranges::find(callers_, person.id, &Caller::person);
            caller != callers_.end()) {
            player = {person.seat, caller->line.link.remote_key(), caller->addresses};
            std::erase(player.addresses, caller->line.address);
            player.addresses.insert(player.addresses.begin(), caller->line.address);
        }
        player.addresses.resize(std::min(player.addresses.size(), kMaxAddresses));
        if (person.seat != Seat::None) {
            roster.players.push_back(std::move(player));
        }
    }
    roster_ = std::move(roster);
    note_change();
}

void Host::leave(Time now) {
    if (!std::exchange(open_, false)) {
        return;
    }
    for (Caller& caller : callers_) {
        if (!caller.dismissed) {
            dismiss(now, caller, Dismissal::HostLeft);
        }
    }
}

void Host::note_change() {
    for (Caller& caller : callers_) {
        caller.up_to_date = false;
    }
}

Pings Host::pings() const {
    Pings pings;
    for (const Person& person : people_) {
        pings.entries.push_back({person.id, person.ping_ms, person.loss_percent});
    }
    return pings;
}

int Host::players() const {
    return static_cast<int>(people_.size() -
                            std::ranges::count(people_, Seat::None, &Person::seat));
}

Person* Host::find(PersonId id) {
    const auto found = std::ranges::find(people_, id, &Person::id);
    return found != people_.end() ? &*found : nullptr;
}

} // namespace cohort::net::lobby
