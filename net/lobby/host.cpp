#include "net/lobby/host.hpp"

#include "net/lobby/distinct_name.hpp"
#include "net/wire/text.hpp"

namespace cohort::net::lobby {
namespace {

constexpr std::size_t kMostConnections = 3 * kMaxPeople;
constexpr std::size_t kMostKicked = 256;
constexpr std::size_t kLongestGuestMessage = 1024;
constexpr Duration kFarewellPatience = 5s;
constexpr Duration kPunchingTime = 1500ms;
constexpr double kLongestPingMs = 9999;

std::string wanted_name(const Self& host, const std::string& given, Seat seat) {
    const bool unnamed = tidy_text(given, kMaxNameBytes).empty();
    return unnamed && host.name_for != nullptr ? host.name_for(seat) : given;
}

} // namespace

Host::Host(Self self, Terms terms, Access access, std::vector<ReservedSeat> reserved)
    : self_{std::move(self)}, reserved_{std::move(reserved)},
      listener_{Service::Lobby, self_.identity, self_.entropy.fork()},
      gate_{self_.identity, self_.entropy.fork(), self_.locate, {.password = self_.password}} {
    access_ = access;
    share_access();
    const Seat seat = reserved_.empty() ? seat_at(1) : reserved_.front().seat;
    people_.push_back(
        {kHostId, distinct_name(wanted_name(self_, self_.name, seat), seat, {}), seat, true});
    seat_players();
    set_terms(std::move(terms), Ready::Keep);
}

void Host::share_access() {
    gate_.policy().access = *access_;
    pass_key_ = access_->issuer.key();
    note_change();
}

void Host::renew_code() {
    if (open_) {
        access_->renew(self_.entropy);
        share_access();
    }
}

void Host::set_password(std::string password) {
    if (open_ && !password.empty()) {
        gate_.policy().password = std::move(password);
        access_->password = self_.entropy.number() | 1U;
        share_access();
    }
}

Bytes Host::hello_reply_for(const Hello& hello) const {
    const bool admitted = pass_key_.accepts(decode<Pass>(hello.body), hello.key);
    return encode(LobbyHelloReply{.release = self_.release,
                                  .host = pin_of(self_.identity.key),
                                  .admitted = admitted,
                                  .venue = admitted ? venue_ : std::nullopt});
}

void Host::receive(Time now, const Datagram& datagram) {
    if (is_for(Service::Admission, datagram.bytes)) {
        if (open_) {
            gate_.receive(now, datagram);
        }
        return;
    }
    if (const auto hello = read_hello(Service::Lobby, datagram.bytes)) {
        const auto hello_reply = [&] { return hello_reply_for(*hello); };
        if (auto reply = open_ ? listener_.reply_lazily(now, *hello, hello_reply) : std::nullopt) {
            replies_.push_back({datagram.address, std::move(*reply)});
        }
        return;
    }
    Connection* connection = connection_for(now, datagram);
    const auto payload =
        connection == nullptr ? std::nullopt : connection->remote.open(now, datagram);
    if (!payload) {
        return;
    }
    if (!payload->empty()) {
        connection->loss_percent = std::min<std::uint8_t>(payload->front(), 100);
    }
    while (const auto bytes = connection->remote.poll_message()) {
        if (const auto message = decode<GuestMessage>(*bytes); message && !connection->dismissed) {
            take(now, *connection, *message);
        }
    }
}

Host::Connection* Host::connection_for(Time now, const Datagram& datagram) {
    if (kind_of(Service::Lobby, datagram.bytes) != DatagramKind::Sealed) {
        return nullptr;
    }
    for (Connection& connection : connections_) {
        if (connection.remote.link.id() == addressee_of(datagram.bytes)) {
            return &connection;
        }
    }
    auto accepted = open_ ? listener_.accept(now, datagram.bytes) : std::nullopt;
    if (!accepted) {
        return nullptr;
    }
    if (connections_.size() == kMostConnections) {
        connections_.erase(std::ranges::find(connections_, PersonId{0}, &Connection::person));
    }
    accepted->link.limit_messages(kLongestGuestMessage, 0);
    connections_.push_back({.remote = {std::move(accepted->link), datagram.address},
                            .pass = decode<Pass>(accepted->body),
                            .drop_at = now + kLongestSilence});
    return &connections_.back();
}

void Host::take(Time now, Connection& connection, const GuestMessage& message) {
    if (std::holds_alternative<GuestLeaving>(message)) {
        remove_person(connection);
        connection.dismissed = true;
        connection.drop_at = now + kFarewellPatience;
        return;
    }
    Person* person = find(connection.person);
    if (!open_) {
        return;
    }
    if (person == nullptr) {
        if (const auto* join = std::get_if<LobbyJoin>(&message)) {
            take_join(now, connection, *join);
        }
    } else if (const auto* readiness = std::get_if<Readiness>(&message)) {
        connection.settled = true;
        if (readiness->revision == revision_ && person->ready != readiness->ready) {
            person->ready = readiness->ready;
            note_change();
        }
    } else if (connection.ration.take(now)) {
        if (const auto* remark = std::get_if<LobbyChatRequest>(&message)) {
            spread(person->name, remark->text);
        } else if (const auto* request = std::get_if<SeatRequest>(&message)) {
            requests_.push_back({person->id, request->bytes});
        }
    }
}

void Host::take_join(Time now, Connection& connection, const LobbyJoin& join) {
    const Link& link = connection.remote.link;
    if (!pass_key_.accepts(connection.pass, link.remote_key())) {
        dismiss(now, connection, FarewellReason::NewCode);
        return;
    }
    // A game that crashed and came back before it was missed keeps its place.
    const auto former = std::ranges::find_if(connections_, [&](const Connection& other) {
        return other.person != 0 && other.remote.key() == link.remote_key();
    });
    if (former != connections_.end()) {
        connection.person = std::exchange(former->person, 0);
        find(connection.person)->ready = false;
        dismiss(now, *former, FarewellReason::Twin);
    } else if (const auto why = objection(connection, join)) {
        dismiss(now, connection, *why);
        return;
    } else {
        admit(connection, join);
    }
    connection.addresses = join.addresses;
    connection.drop_at = kNever;
    connection.came_at = now;
    note_change();
}

std::optional<FarewellReason> Host::objection(const Connection& connection,
                                              const LobbyJoin& join) const {
    const PublicKey& key = connection.remote.key();
    if (is_among(key, kicked_)) {
        return FarewellReason::Kicked;
    }
    if (key == self_.identity.key) {
        return FarewellReason::Twin;
    }
    if (join.spectate) {
        const bool room = people_.size() - players() < kMaxLobbySpectators;
        return room && terms_.options.allow_spectators
                   ? std::nullopt
                   : std::optional{FarewellReason::NoSpectators};
    }
    const bool room =
        players() <
        std::min<int>(terms_.room, reserved_.empty() ? kMaxSeats : std::ssize(reserved_));
    return room ? std::nullopt : std::optional{FarewellReason::Full};
}

void Host::admit(Connection& connection, const LobbyJoin& join) {
    connection.person = next_person_++;
    std::string name = tidy_text(join.name, kMaxNameBytes);
    // Whoever comes back to a seat without a name has the one that they had.
    auto* own = find_by(reserved_, &ReservedSeat::key, connection.remote.key());
    if (name.empty() && own != nullptr) {
        name = own->name;
    }
    people_.push_back(
        {connection.person, name, join.spectate ? Seat::None : seat_at(players() + 1)});
    seat_players();
    Person& person = people_.back();
    person.name = distinct_name(wanted_name(self_, name, person.seat), person.seat,
                                std::span{people_}.first(people_.size() - 1));
}

void Host::seat_players() {
    std::vector<ReservedSeat> claims;
    for (const Person& person : people_) {
        if (person.seat != Seat::None) {
            claims.push_back({.key = key_of(person.id), .name = person.name});
        }
    }
    std::vector<PublicKey>& keys = gate_.policy().players;
    keys.resize(claims.size());
    std::ranges::transform(claims, keys.begin(), &ReservedSeat::key);
    const std::vector<Seat> shared =
        reserved_.empty() ? std::vector<Seat>{} : assign_seats(reserved_, claims);
    int seated = 0;
    for (Person& person : people_) {
        if (person.seat != Seat::None) {
            person.seat = shared.empty() ? seat_at(seated + 1) : shared[seated];
            ++seated;
        }
    }
}

void Host::dismiss(Time now, Connection& connection, FarewellReason why) {
    remove_person(connection);
    connection.remote.post(HostMessage{Farewell{why}});
    connection.dismissed = true;
    connection.drop_at = now + kFarewellPatience;
}

void Host::remove_person(Connection& connection) {
    const PersonId id = std::exchange(connection.person, 0);
    // Once the roster is made, seats are the match's business.
    if (id == 0 || roster_) {
        return;
    }
    std::erase_if(people_, [id](const Person& person) { return person.id == id; });
    seat_players();
    note_change();
}

void Host::update(Time now) {
    gate_.update(now);
    for (Connection& connection : connections_) {
        if (connection.remote.dead(now)) {
            remove_person(connection);
            connection.drop_at = now;
        } else if (Person* person = find(connection.person)) {
            if (person->seat == Seat::None && !terms_.options.allow_spectators) {
                dismiss(now, connection, FarewellReason::NoSpectators);
                continue;
            }
            const double ms = to_ms(connection.remote.link.rtt());
            person->ping_ms = static_cast<std::uint16_t>(std::min(ms, kLongestPingMs));
            person->loss_percent =
                std::max(connection.remote.loss_percent(), connection.loss_percent);
        }
    }
    std::erase_if(connections_, [&](const Connection& connection) {
        // While the lobby is open those who go linger, in case our last ack was lost.
        const bool told_all =
            !open_ && (connection.dismissed || (roster_ && connection.up_to_date));
        return now >= connection.drop_at || (told_all && connection.remote.settled());
    });
}

std::optional<Datagram> Host::poll_datagram(Time now) {
    if (!replies_.empty()) {
        return take_first(replies_);
    }
    if (auto datagram = open_ ? gate_.poll_datagram(now) : std::nullopt) {
        return datagram;
    }
    for (Connection& connection : connections_) {
        // One lobby state at a time, so that a slow guest skips those that it would be late for.
        if (connection.person != 0 && !connection.up_to_date &&
            connection.remote.link.queued_bytes(Channel::Bulk) == 0) {
            send_lobby_state(connection);
        }
        if (connection.remote.has_news(now)) {
            return connection.remote.seal(now);
        }
        if (connection.person != 0 && connection.remote.needs_keep_alive(now)) {
            return connection.remote.seal(now, encode(pings()));
        }
    }
    return std::nullopt;
}

void Host::send_lobby_state(Connection& connection) {
    LobbyState state{.revision = revision_,
                     .you = connection.person,
                     .people = people_,
                     .options = terms_.options,
                     .bots = terms_.bots,
                     .content = contents_.pack(terms_.content, {&connection.holds, 1}),
                     .pass_key = pass_key_};
    if (roster_) {
        state.match = roster_->match;
        state.players = roster_->players;
        state.pass = access_->issuer.issue(connection.remote.key());
        if (find(connection.person)->seat != Seat::None) {
            state.access = access_;
            state.access->on_hosts_network = self_.locate(connection.remote.address).nearby;
        }
    }
    connection.remote.link.send(Channel::Bulk, encode(HostMessage{std::move(state)}));
    connection.holds = contents_.offer().front();
    connection.up_to_date = true;
}

void Host::say(std::string_view text) {
    spread(people_.front().name, text);
}

void Host::spread(const std::string& name, std::string_view text) {
    const LobbyChatLine said{name, tidy_text(text, kMaxChatBytes)};
    if (said.text.empty()) {
        return;
    }
    chat_.push_back(said);
    for (Connection& connection : connections_) {
        if (connection.person != 0 && !connection.remote.congested()) {
            connection.remote.post(HostMessage{said});
        }
    }
}

void Host::set_terms(Terms terms, Ready ready) {
    assert(terms.content.size() <= kMaxWelcomeBytes && !roster_);
    if (terms.content != terms_.content || contents_.offer().empty()) {
        contents_.keep(terms.content);
    }
    terms_ = std::move(terms);
    gate_.policy().spectators = terms_.options.allow_spectators;
    if (ready == Ready::Clear) {
        ++revision_;
        for (Person& person : people_) {
            person.ready = person.id == kHostId;
        }
    }
    note_change();
}

void Host::kick(Time now, PersonId person) {
    auto* connection = find_by(connections_, &Connection::person, person);
    if (!open_ || person == 0 || connection == nullptr) {
        return;
    }
    push_bounded(kicked_, kMostKicked, connection->remote.key());
    dismiss(now, *connection, FarewellReason::Kicked);
}

PublicKey Host::key_of(PersonId person) const {
    auto* connection = find_by(connections_, &Connection::person, person);
    return connection != nullptr ? connection->remote.key() : self_.identity.key;
}

bool Host::all_settled() const {
    return std::ranges::all_of(connections_, [this](const Connection& connection) {
        auto* person = find_by(people_, &Person::id, connection.person);
        return connection.settled || person == nullptr || person->seat == Seat::None;
    });
}

bool Host::awaits_direct_way(Time now) const {
    return std::ranges::any_of(connections_, [now](const Connection& connection) {
        return connection.remote.address.is_relayed() && now - connection.came_at < kPunchingTime;
    });
}

void Host::start() {
    assert(open_ && all_settled());
    open_ = false;
    // The players get the means to admit people, which must not reach back to earlier lobbies.
    access_->issuer = {self_.entropy.key()};
    share_access();
    Roster roster{.match = self_.entropy.number() | 1U,
                  .bots = terms_.bots,
                  .options = terms_.options,
                  .pass_key = pass_key_,
                  .welcome = terms_.content};
    for (const Person& person : people_) {
        RosterSeat player{person.seat, self_.identity.key, self_.addresses};
        if (const auto* connection = find_by(connections_, &Connection::person, person.id)) {
            player = {person.seat, connection->remote.key(), connection->addresses};
            std::erase(player.addresses, connection->remote.address);
            player.addresses.insert(player.addresses.begin(), connection->remote.address);
        }
        keep_first(player.addresses, kMaxAddresses);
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
    for (Connection& connection : connections_) {
        if (!connection.dismissed) {
            dismiss(now, connection, FarewellReason::HostLeft);
        }
    }
}

void Host::note_change() {
    for (Connection& connection : connections_) {
        connection.up_to_date = false;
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

} // namespace cohort::net::lobby
