#include "game/online/lobby/endpoint.hpp"

#include <algorithm>
#include <charconv>

#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/base/version.hpp"
#include "net/link/link.hpp"
#include "net/wire/text.hpp"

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

net::Invite invite_to(const net::LanSeeker::Game& game) {
    net::Invite invite{.pin = game.advert.pin, .own = {game.address}};
    if (game.advert.venue && game.advert.venue->room == invite.pin) {
        invite.server = game.advert.venue->server;
    }
    return invite;
}

IdentityStore::Clues clues_to(const OnlineOptions& online) {
    return {.name = net::tidy_text(online.name, net::kMaxNameBytes)};
}

Result<std::shared_ptr<Endpoint>> Endpoint::open(const OnlineOptions& online,
                                                 IdentityStore identity_store,
                                                 const std::vector<std::uint16_t>& preferred) {
    std::vector<std::uint16_t> ports = online.port ? std::vector<std::uint16_t>{} : preferred;
    ports.push_back(online.port.value_or(0));
    for (const std::uint16_t port : ports) {
        if (auto socket = net::UdpSocket::open(port, reach_of(online))) {
            return std::make_shared<Endpoint>(online, std::move(identity_store), std::move(socket));
        }
    }
    if (ports.back() == 0) {
        return fail(tr("cannot open a UDP port"));
    }
    return fail(tr("UDP port {} is in use, or not allowed: choose another", ports.back()));
}

std::shared_ptr<Endpoint> Endpoint::open_for_looking(OnlineOptions online) {
    online.port = 0;
    online.faults = {};
    return open(online, IdentityStore::temporary(), {}).value_or(nullptr);
}

Endpoint::Endpoint(OnlineOptions online, IdentityStore identity_store,
                   std::unique_ptr<net::UdpSocket> socket)
    : online_{std::move(online)}, identity_store_{std::move(identity_store)},
      socket_{std::move(socket)},
      nat_traversal_{*socket_, identity_store_.identity(), online_.upnp}, lan_discovery_{*socket_},
      lobby_faults_{net::Entropy::from_system().number(), online_.faults} {
    // The last match's token is good for its rematch. Any other lobby ignores the pass.
    const std::optional<FormerMatch>& former = identity_store_.former();
    if (const auto notes = former ? identity_store_.notes_on(former->match) : std::nullopt) {
        credentials_.pass = notes->access.issuer.issue(identity_store_.identity().key);
    }
}

Endpoint::~Endpoint() {
    if (host_invite_) {
        host_invite_->stop_waiting();
        announce_invite(real_time());
    }
    lan_discovery_.advertise(std::nullopt);
    leave_lobby();
    if (in_match_) {
        FormerMatch match = *identity_store_.former();
        match.left = true;
        identity_store_.remember(std::move(match));
    }
}

net::lobby::Self Endpoint::self() {
    std::vector<net::Address> addresses = nat_traversal_.own_addresses();
    addresses.push_back(net::Address::loopback(port()));
    return {
        .identity = identity_store_.identity(),
        .name = online_.name,
        .password = online_.password,
        .addresses = std::move(addresses),
        .release = release_number(),
        .name_for = [](net::Seat seat) -> std::string {
            return seat == net::Seat::None ? tr("Spectator")
                                           : tr("Player {}", net::number_of(seat));
        },
        .locate = [this](const net::Address& address) { return nat_traversal_.locate(address); }};
}

net::LocalPeer Endpoint::local_peer(net::Duration kick_after) const {
    net::LocalPeer local{.identity = identity_store_.identity(),
                         .addresses = nat_traversal_.own_addresses()};
    if (online_.headless && kick_after > net::Duration{}) {
        local.continue_alone_after = kKickAftersBeforeGoingAlone * kick_after;
    }
    return local;
}

std::optional<HostAndPort> Endpoint::chosen_server() const {
    const auto server = read_server(online_.server);
    return server ? std::optional{*server} : std::nullopt;
}

void Endpoint::begin_hosting(InviteCallbacks invite_callbacks) {
    if (host_invite_) {
        return;
    }
    const net::KeyPin pin = net::pin_of(identity_store_.identity().key);
    host_invite_.emplace(real_time(), pin, online_.local);
    nat_traversal_.map_port();
    if (const auto server = chosen_server()) {
        nat_traversal_.use_server(*server);
        nat_traversal_.enter(pin, NatTraversal::Claim::Keep);
    }
    invite_callbacks_ = std::move(invite_callbacks);
    if (invite_callbacks_.listening) {
        invite_callbacks_.listening(port());
    }
    announce_invite(real_time());
}

InviteDetails Endpoint::invite_details(net::Time now) {
    return host_invite_->invite_details(now, nat_traversal_, hosts_access().code);
}

net::lobby::Access Endpoint::hosts_access() {
    if (!access_) {
        net::Entropy entropy = net::Entropy::from_system();
        access_ = net::lobby::Access::draw(entropy, !online_.password.empty(),
                                           online_.open || (online_.listed && chosen_server()));
    }
    return *access_;
}

void Endpoint::announce_invite(net::Time now) {
    if (const std::string code = invite_callbacks_.invite_ready ? invite_details(now).invite : "";
        !code.empty()) {
        std::exchange(invite_callbacks_.invite_ready, nullptr)(code);
    }
}

void Endpoint::meet_at(const net::Venue& venue) {
    // A host that reaches the server at a private address cannot know its public one.
    const auto chosen = net::is_public(venue.server) ? std::nullopt : chosen_server();
    if (chosen) {
        nat_traversal_.use_server(*chosen);
    } else {
        nat_traversal_.use_server(venue.server);
    }
    nat_traversal_.enter(venue.room, NatTraversal::Claim::Visit);
}

void Endpoint::host_is_at(net::Time now, const net::Address& address) {
    if (std::exchange(host_, address) == address) {
        return;
    }
    if (nat_traversal_.on_lan(address)) {
        map_port_at_ = net::kNever;
    } else {
        map_port_at_ = address.is_relayed() ? now + kRelaySettledAfter : now;
    }
}

void Endpoint::describe(net::server::Listing listing) {
    listing_ = std::move(listing);
    advertise();
}

void Endpoint::advertise() {
    listing_.started = running_ != 0;
    listing_.release = release_number();
    listing_.password = access_ && access_->password != 0;
    if (!host_invite_ && running_ == 0) {
        lan_discovery_.advertise(std::nullopt);
        return;
    }
    lan_discovery_.advertise(net::LanAdvert{net::pin_of(identity_store_.identity().key), running_,
                                            nat_traversal_.venue(), listing_});
    if (host_invite_ && online_.listed) {
        nat_traversal_.set_listing(listing_);
    }
}

void Endpoint::serve(std::shared_ptr<net::lobby::Participant> participant) {
    participant_ = std::move(participant);
    gate_.close();
    running_ = 0;
    introduced_revision_ = 0;
    lan_discovery_.advertise(std::nullopt);
}

std::optional<net::Datagram> Endpoint::dispatch(net::Time now, net::Datagram datagram) {
    if (datagram.bytes.size() > net::kMaxDatagramBytes) {
        return datagram;
    }
    auto other = nat_traversal_.receive(now, std::move(datagram));
    if (other && net::is_for(net::Service::Discovery, other->bytes)) {
        lan_discovery_.receive(now, *other);
    } else if (other && running_ != 0 && net::is_for(net::Service::Admission, other->bytes)) {
        gate_.receive(now, *other, other_players());
    } else if (!other || !net::kind_of(net::Service::Lobby, other->bytes)) {
        return other;
    } else if (participant_) {
        participant_->receive(now, *other);
    }
    return std::nullopt;
}

void Endpoint::update(net::Time now) {
    if (now >= map_port_at_) {
        map_port_at_ = net::kNever;
        nat_traversal_.map_port();
    }
    nat_traversal_.update(now);
    lan_discovery_.update(now);
    announce_invite(now);
    tend_match_gate(now);
    if (participant_) {
        participant_->update(now);
    }
}

void Endpoint::take_in(net::Time now) {
    for (int count = 0; count < kMostDatagramsAtOnce; ++count) {
        auto datagram = socket_->receive();
        if (!datagram) {
            break;
        }
        if (const auto other = dispatch(now, std::move(*datagram)); other && participant_) {
            participant_->receive(now, *other);
        }
    }
    update(now);
}

void Endpoint::send_out(net::Time now) {
    while (auto datagram = nat_traversal_.poll_datagram()) {
        lobby_faults_.push(now, std::move(*datagram));
    }
    while (auto datagram = participant_ ? participant_->poll_datagram(now) : std::nullopt) {
        lobby_faults_.push(now, std::move(*datagram));
    }
    while (auto datagram = lobby_faults_.poll(now)) {
        nat_traversal_.send(std::move(*datagram));
    }
}

void Endpoint::leave_lobby() {
    if (!participant_) {
        return;
    }
    net::Time now = real_time();
    const net::Time deadline =
        now + (participant_->roster() ? kLongestStartDelivery : kLongestLobbyGoodbye);
    participant_->leave(now);
    const auto all_said = [this] {
        return participant_->finished() && lobby_faults_.next_deadline() == net::kNever;
    };
    for (send_out(now); !all_said() && now < deadline; send_out(now)) {
        socket_->wait(kGoodbyeNap);
        now = real_time();
        take_in(now);
    }
}

void Endpoint::remember(FormerMatch match) {
    std::vector<net::Address>& members = match.members;
    // The others know this player by its own addresses, and so does an invite that it gave out.
    for (const net::Address& own : self().addresses) {
        members.push_back(own);
    }
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    match.name = clues_to(online_).name;
    match.port = port();
    match.venue = nat_traversal_.venue();
    // A player who comes back has met no host this time, and goes by the one that it remembers.
    if (host_) {
        match.host = host_;
    } else if (match.host) {
        host_is_at(real_time(), *match.host);
    } else if (!match.players.empty() && match.players.front() == identity_store_.identity().key) {
        nat_traversal_.map_port();
    }
    nat_traversal_.vouch_for(match.players);
    in_match_ = true;
    running_ = match.match;
    identity_store_.remember(std::move(match));
    if (listing_.name.empty()) {
        listing_.name = clues_to(online_).name;
    }
    advertise();
    if (const auto venue = nat_traversal_.venue()) {
        nat_traversal_.enter(venue->room, NatTraversal::Claim::Keep);
    }
}

void Endpoint::recall(const RematchNotes& notes) {
    online_.name = notes.name;
    access_ = notes.access;
    credentials_ = {notes.access.issuer.issue(identity_store_.identity().key)};
    if (notes.lobby) {
        online_.server = notes.lobby->server;
        online_.listed = notes.lobby->listed;
        // Nothing is kept to check it against, so what the host has typed now is the password.
        if (access_->password != 0 && !online_.password.empty()) {
            access_->password = net::Entropy::from_system().number() | 1U;
        }
    }
}

void Endpoint::open_match_gate(bool hosted, bool spectators) {
    std::optional<net::lobby::AdmissionGate::Policy> policy;
    const bool knows_password = access_ && !online_.password.empty() &&
                                (hosted || credentials_.password == access_->password);
    if (access_ && (access_->password == 0 || knows_password)) {
        policy = {.access = *access_,
                  .password = online_.password,
                  .attended = !online_.headless,
                  .spectators = spectators,
                  .players = identity_store_.former()->players};
    }
    vouched_spectators_.clear();
    gate_.open(identity_store_.identity(), self().locate, std::move(policy));
}

void Endpoint::tend_match_gate(net::Time now) {
    for (net::Datagram& datagram : gate_.update(now)) {
        lobby_faults_.push(now, std::move(datagram));
    }
    // Then a server tells them where this player is, and they need not stay on its relay.
    if (std::vector<net::PublicKey> admitted = gate_.admitted();
        running_ != 0 && admitted != vouched_spectators_) {
        vouched_spectators_ = admitted;
        std::ranges::copy(identity_store_.former()->players, std::back_inserter(admitted));
        nat_traversal_.vouch_for(std::move(admitted));
    }
}

std::vector<net::Address> Endpoint::other_players() const {
    std::vector<net::Address> addresses = identity_store_.former()->members;
    for (const net::PublicKey& key : identity_store_.former()->players) {
        const net::Address relayed = net::server::relay_address(key);
        if (key != identity_store_.identity().key && !identity_store_.former()->knows(relayed)) {
            addresses.push_back(relayed);
        }
    }
    return addresses;
}

void Endpoint::answer(net::lobby::CallerId caller, bool admit) {
    gate_.answer(real_time(), caller, admit);
}

void Endpoint::run_services() {
    const net::Time now = real_time();
    update(now);
    send_out(now);
    if (participant_ && participant_->finished()) {
        participant_.reset();
    }
}

std::optional<net::Datagram> Endpoint::receive() {
    for (int count = 0; count < kMostDatagramsAtOnce; ++count) {
        auto datagram = socket_->receive();
        if (!datagram) {
            break;
        }
        // Whatever is nobody's goes to the session, which counts it.
        if (auto other = dispatch(real_time(), std::move(*datagram))) {
            return other;
        }
    }
    return std::nullopt;
}

std::vector<PeerAddresses> Endpoint::poll_peer_addresses() {
    std::vector<PeerAddresses> all;
    if (std::exchange(introduced_revision_, nat_traversal_.revision()) ==
        nat_traversal_.revision()) {
        return all;
    }
    all.push_back({identity_store_.identity().key, nat_traversal_.own_addresses()});
    if (server() != nullptr) {
        for (const net::server::RoomMember& member : server()->members()) {
            all.push_back({member.key, nat_traversal_.ways_to(member)});
        }
    }
    return all;
}

void Endpoint::send(const net::Datagram& datagram) {
    nat_traversal_.send(datagram);
    // A member that has come back is at a new port. Only proven peers are sent sealed datagrams.
    if (in_match_ && !identity_store_.former()->knows(datagram.address) &&
        net::kind_of(net::Service::Session, datagram.bytes) == net::DatagramKind::Sealed) {
        FormerMatch match = *identity_store_.former();
        match.members.push_back(datagram.address);
        identity_store_.remember(std::move(match));
    }
}

} // namespace cohort::game
