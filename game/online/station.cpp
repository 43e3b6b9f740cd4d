#include "game/online/station.hpp"

#include <algorithm>
#include <charconv>

#include "game/support/real_time.hpp"
#include "game/support/text.hpp"
#include "game/support/version.hpp"
#include "net/link/link.hpp"
#include "net/lobby/text.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr int kKickAftersBeforeGoingAlone = 6;
constexpr int kMostDatagramsAtOnce = 256;
constexpr net::Duration kLongestLobbyGoodbye = 1s;
/// A host that quits as the match begins still owes everyone the start.
constexpr net::Duration kLongestStartDelivery = 4s;
constexpr net::Duration kGoodbyeNap = 5ms;
/// A host on the LAN may answer through the relay first. The lobby finds the direct way by then.
constexpr net::Duration kRelaySettledAfter = 1500ms;

} // namespace

std::uint32_t release_number() {
    constexpr std::uint32_t kPerPart = 1000;
    const std::string_view text = version();
    std::uint32_t number = 0;
    for (std::size_t at = 0; at < text.size(); at = std::min(text.find('.', at), text.size()) + 1) {
        std::uint32_t part = 0;
        std::from_chars(text.data() + at, text.data() + text.size(), part);
        number = number * kPerPart + part;
    }
    return number;
}

net::Invite invite_to(const net::Scout::Game& game) {
    net::Invite invite{.pin = game.advert.pin, .own = {game.address}};
    if (game.advert.venue && game.advert.venue->room == invite.pin) {
        invite.server = game.advert.venue->server;
    }
    return invite;
}

Passport::Clues clues_to(const Visitor& visitor) {
    return {.name = net::lobby::tidy_text(visitor.name, net::kMaxNameBytes)};
}

Result<std::shared_ptr<Station>> Station::open(const Visitor& visitor, Passport passport,
                                               const std::vector<std::uint16_t>& preferred) {
    std::vector<std::uint16_t> ports = visitor.port ? std::vector<std::uint16_t>{} : preferred;
    ports.push_back(visitor.port.value_or(0));
    for (const std::uint16_t port : ports) {
        if (auto socket = net::UdpSocket::open(port, reach_of(visitor))) {
            return std::make_shared<Station>(visitor, std::move(passport), std::move(socket));
        }
    }
    if (ports.back() == 0) {
        return fail(tr("cannot open a UDP port"));
    }
    return fail(tr("UDP port {} is in use, or not allowed: choose another", ports.back()));
}

std::shared_ptr<Station> Station::open_for_looking(Visitor visitor) {
    visitor.port = 0;
    visitor.faults = {};
    return open(visitor, Passport::temporary(), {}).value_or(nullptr);
}

Station::Station(Visitor visitor, Passport passport, std::unique_ptr<net::UdpSocket> socket)
    : visitor_{std::move(visitor)}, passport_{std::move(passport)}, socket_{std::move(socket)},
      outreach_{*socket_, passport_.identity(), visitor_.upnp}, neighbourhood_{*socket_},
      lobby_faults_{net::Entropy::from_system().number(), visitor_.faults} {}

Station::~Station() {
    if (doorstep_) {
        doorstep_->stop_waiting();
        announce_invite(real_time());
    }
    neighbourhood_.advertise(std::nullopt);
    leave_lobby();
    if (in_match_) {
        FormerMatch match = *passport_.former();
        match.left = true;
        passport_.remember(std::move(match));
    }
}

net::lobby::Self Station::self() {
    std::vector<net::Address> addresses = outreach_.own_addresses();
    addresses.push_back(net::Address::loopback(port()));
    return {.identity = passport_.identity(),
            .name = visitor_.name,
            .password = visitor_.password,
            .addresses = std::move(addresses),
            .release = release_number(),
            .name_for = [](net::Seat seat) -> std::string {
                return seat == net::Seat::None ? tr("Spectator")
                                               : tr("Player {}", net::number_of(seat));
            },
            .locate = [this](const net::Address& address) { return outreach_.locate(address); }};
}

net::LocalPeer Station::local_peer(net::Duration kick_after) const {
    net::LocalPeer local{.identity = passport_.identity(), .addresses = outreach_.own_addresses()};
    if (visitor_.headless && kick_after > net::Duration{}) {
        local.continue_alone_after = kKickAftersBeforeGoingAlone * kick_after;
    }
    return local;
}

std::optional<HostAndPort> Station::chosen_server() const {
    const auto server = read_server(visitor_.server);
    return server ? std::optional{*server} : std::nullopt;
}

void Station::open_doors(Announcer announcer) {
    if (doorstep_) {
        return;
    }
    const net::KeyPin pin = net::pin_of(passport_.identity().key);
    doorstep_.emplace(real_time(), pin, visitor_.local);
    outreach_.map_port();
    if (const auto server = chosen_server()) {
        outreach_.use_server(*server);
        outreach_.enter(pin, Outreach::Claim::Keep);
    }
    announcer_ = std::move(announcer);
    if (announcer_.listening) {
        announcer_.listening(port());
    }
    announce_invite(real_time());
}

Directions Station::directions(net::Time now) {
    return doorstep_->directions(now, outreach_, hosts_access().code);
}

net::lobby::Access Station::hosts_access() {
    if (!access_) {
        net::Entropy entropy = net::Entropy::from_system();
        access_ = net::lobby::Access::draw(entropy, !visitor_.password.empty(),
                                           visitor_.open || (visitor_.listed && chosen_server()));
    }
    return *access_;
}

void Station::announce_invite(net::Time now) {
    if (const std::string code = announcer_.invite_ready ? directions(now).invite : "";
        !code.empty()) {
        std::exchange(announcer_.invite_ready, nullptr)(code);
    }
}

void Station::meet_at(const net::Venue& venue) {
    // A host that reaches the server at a private address cannot know its public one.
    const auto chosen = net::is_public(venue.server) ? std::nullopt : chosen_server();
    if (chosen) {
        outreach_.use_server(*chosen);
    } else {
        outreach_.use_server(venue.server);
    }
    outreach_.enter(venue.room, Outreach::Claim::Visit);
}

void Station::host_is_at(net::Time now, const net::Address& address) {
    if (std::exchange(host_, address) == address) {
        return;
    }
    if (outreach_.on_lan(address)) {
        map_port_at_ = net::kNever;
    } else {
        map_port_at_ = address.is_relayed() ? now + kRelaySettledAfter : now;
    }
}

void Station::describe(net::server::Listing listing) {
    listing_ = std::move(listing);
    advertise();
}

void Station::advertise() {
    listing_.started = running_ != 0;
    listing_.release = release_number();
    listing_.password = access_ && access_->password != 0;
    if (!doorstep_ && running_ == 0) {
        neighbourhood_.advertise(std::nullopt);
        return;
    }
    neighbourhood_.advertise(
        net::Advert{net::pin_of(passport_.identity().key), running_, outreach_.venue(), listing_});
    if (doorstep_ && visitor_.listed) {
        outreach_.set_listing(listing_);
    }
}

void Station::serve(std::shared_ptr<net::lobby::Party> party) {
    party_ = std::move(party);
    gate_.close();
    running_ = 0;
    introduced_revision_ = 0;
    neighbourhood_.advertise(std::nullopt);
}

std::optional<net::Datagram> Station::sort(net::Time now, net::Datagram datagram) {
    if (datagram.bytes.size() > net::kMaxDatagramBytes) {
        return datagram;
    }
    auto other = outreach_.receive(now, std::move(datagram));
    if (other && net::is_for(net::Service::Discovery, other->bytes)) {
        neighbourhood_.receive(now, *other);
    } else if (other && running_ != 0 && net::is_for(net::Service::Admission, other->bytes)) {
        gate_.receive(now, *other, other_players());
    } else if (!other || !net::kind_of(net::Service::Lobby, other->bytes)) {
        return other;
    } else if (party_) {
        party_->receive(now, *other);
    }
    return std::nullopt;
}

void Station::update(net::Time now) {
    if (now >= map_port_at_) {
        map_port_at_ = net::kNever;
        outreach_.map_port();
    }
    outreach_.update(now);
    neighbourhood_.update(now);
    announce_invite(now);
    tend_match_gate(now);
    if (party_) {
        party_->update(now);
    }
}

void Station::take_in(net::Time now) {
    for (int count = 0; count < kMostDatagramsAtOnce; ++count) {
        auto datagram = socket_->receive();
        if (!datagram) {
            break;
        }
        if (const auto other = sort(now, std::move(*datagram)); other && party_) {
            party_->receive(now, *other);
        }
    }
    update(now);
}

void Station::send_out(net::Time now) {
    while (auto datagram = outreach_.poll_datagram()) {
        lobby_faults_.push(now, std::move(*datagram));
    }
    while (auto datagram = party_ ? party_->poll_datagram(now) : std::nullopt) {
        lobby_faults_.push(now, std::move(*datagram));
    }
    while (auto datagram = lobby_faults_.poll(now)) {
        outreach_.send(std::move(*datagram));
    }
}

void Station::leave_lobby() {
    if (!party_) {
        return;
    }
    net::Time now = real_time();
    const net::Time deadline =
        now + (party_->roster() ? kLongestStartDelivery : kLongestLobbyGoodbye);
    party_->leave(now);
    const auto all_said = [this] {
        return party_->finished() && lobby_faults_.next_deadline() == net::kNever;
    };
    for (send_out(now); !all_said() && now < deadline; send_out(now)) {
        socket_->wait(kGoodbyeNap);
        now = real_time();
        take_in(now);
    }
}

void Station::remember(FormerMatch match) {
    std::vector<net::Address>& members = match.members;
    // The others know this player by its own addresses, and so does an invite that it gave out.
    for (const net::Address& own : self().addresses) {
        members.push_back(own);
    }
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    match.name = clues_to(visitor_).name;
    match.port = port();
    match.venue = outreach_.venue();
    // A player who comes back has met no host this time, and goes by the one that it remembers.
    if (host_) {
        match.host = host_;
    } else if (match.host) {
        host_is_at(real_time(), *match.host);
    } else if (!match.players.empty() && match.players.front() == passport_.identity().key) {
        outreach_.map_port();
    }
    outreach_.set_fellows(match.players);
    in_match_ = true;
    running_ = match.match;
    passport_.remember(std::move(match));
    if (listing_.name.empty()) {
        listing_.name = clues_to(visitor_).name;
    }
    advertise();
    if (const auto venue = outreach_.venue()) {
        outreach_.enter(venue->room, Outreach::Claim::Keep);
    }
}

void Station::recall(const RematchNotes& notes) {
    visitor_.name = notes.name;
    access_ = notes.access;
    credentials_ = {notes.access.issuer.issue(passport_.identity().key)};
    if (notes.lobby) {
        visitor_.server = notes.lobby->server;
        visitor_.listed = notes.lobby->listed;
        // Nothing is kept to check it against, so what the host has typed now is the password.
        if (access_->password != 0 && !visitor_.password.empty()) {
            access_->password = net::Entropy::from_system().number() | 1U;
        }
    }
}

void Station::open_match_gate(bool hosted, bool spectators) {
    std::optional<net::lobby::AdmissionGate::Policy> policy;
    const bool knows_password = access_ && !visitor_.password.empty() &&
                                (hosted || credentials_.password == access_->password);
    if (access_ && (access_->password == 0 || knows_password)) {
        policy = {.access = *access_,
                  .password = visitor_.password,
                  .attended = !visitor_.headless,
                  .spectators = spectators,
                  .players = passport_.former()->players};
    }
    vouched_spectators_.clear();
    gate_.open(passport_.identity(), self().locate, std::move(policy));
}

void Station::tend_match_gate(net::Time now) {
    for (net::Datagram& datagram : gate_.update(now)) {
        lobby_faults_.push(now, std::move(datagram));
    }
    // Then a server tells them where this player is, and they need not stay on its relay.
    if (std::vector<net::PublicKey> admitted = gate_.admitted();
        running_ != 0 && admitted != vouched_spectators_) {
        vouched_spectators_ = admitted;
        std::ranges::copy(passport_.former()->players, std::back_inserter(admitted));
        outreach_.set_fellows(std::move(admitted));
    }
}

std::vector<net::Address> Station::other_players() const {
    std::vector<net::Address> addresses = passport_.former()->members;
    for (const net::PublicKey& key : passport_.former()->players) {
        const net::Address relayed = net::server::relay_address(key);
        if (key != passport_.identity().key && !passport_.former()->knows(relayed)) {
            addresses.push_back(relayed);
        }
    }
    return addresses;
}

void Station::answer(net::lobby::CallerId caller, bool admit) {
    gate_.answer(real_time(), caller, admit);
}

void Station::wait(net::Duration longest) {
    const net::Time now = real_time();
    update(now);
    send_out(now);
    if (party_ && party_->finished()) {
        party_.reset();
    }
    socket_->wait(longest);
}

std::optional<net::Datagram> Station::receive() {
    for (int count = 0; count < kMostDatagramsAtOnce; ++count) {
        auto datagram = socket_->receive();
        if (!datagram) {
            break;
        }
        // Whatever is nobody's goes to the session, which counts it.
        if (auto other = sort(real_time(), std::move(*datagram))) {
            return other;
        }
    }
    return std::nullopt;
}

std::vector<Introduction> Station::poll_introductions() {
    std::vector<Introduction> all;
    if (std::exchange(introduced_revision_, outreach_.revision()) == outreach_.revision()) {
        return all;
    }
    all.push_back({passport_.identity().key, outreach_.own_addresses()});
    if (server() != nullptr) {
        for (const net::server::Member& member : server()->members()) {
            all.push_back({member.key, outreach_.ways_to(member)});
        }
    }
    return all;
}

void Station::send(const net::Datagram& datagram) {
    outreach_.send(datagram);
    // A member that has come back is at a new port. Only proven peers are sent sealed datagrams.
    if (in_match_ && !passport_.former()->knows(datagram.address) &&
        net::kind_of(net::Service::Session, datagram.bytes) == net::DatagramKind::Sealed) {
        FormerMatch match = *passport_.former();
        match.members.push_back(datagram.address);
        passport_.remember(std::move(match));
    }
}

} // namespace cohort::game
