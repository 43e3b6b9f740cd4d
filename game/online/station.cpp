#include "game/online/station.hpp"

#include <algorithm>
#include <charconv>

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

/// "1.2.3" as 1,002,003.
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

} // namespace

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

Station::Station(Visitor visitor, Passport passport, std::unique_ptr<net::UdpSocket> socket)
    : visitor_{std::move(visitor)}, passport_{std::move(passport)}, socket_{std::move(socket)},
      lobby_faults_{net::Entropy::from_system().number(), visitor_.faults} {}

Station::~Station() {
    leave_lobby();
    if (in_match_) {
        FormerMatch match = *passport_.former();
        match.left = true;
        passport_.remember(std::move(match));
    }
}

net::lobby::Self Station::self() const {
    return {.identity = passport_.identity(),
            .name = visitor_.name,
            .password = visitor_.password,
            .addresses = socket_->own_addresses(),
            .release = release_number()};
}

net::LocalPeer Station::local_peer(net::Duration kick_after) const {
    net::LocalPeer local{.identity = passport_.identity(), .addresses = socket_->own_addresses()};
    // To anyone on another machine, a loopback address would mean their own.
    std::erase_if(local.addresses, [](const net::Address& own) { return own.is_loopback(); });
    if (visitor_.headless && kick_after > net::Duration{}) {
        local.continue_alone_after = kKickAftersBeforeGoingAlone * kick_after;
    }
    return local;
}

void Station::take_in(net::Time now) {
    for (int count = 0; count < kMostDatagramsAtOnce; ++count) {
        const auto datagram = socket_->receive();
        if (!datagram) {
            break;
        }
        if (party_) {
            party_->receive(now, *datagram);
        }
    }
    if (party_) {
        party_->update(now);
    }
}

void Station::send_out(net::Time now) {
    while (auto datagram = party_ ? party_->poll_datagram(now) : std::nullopt) {
        lobby_faults_.push(now, std::move(*datagram));
    }
    while (const auto datagram = lobby_faults_.poll(now)) {
        socket_->send(*datagram);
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

void Station::remember(net::MatchId match, net::Duration kick_after,
                       std::vector<net::Address> members) {
    // The others know this player by its own addresses, and so does an invite that it gave out.
    for (const net::Address& own : socket_->own_addresses()) {
        members.push_back(own);
    }
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    passport_.remember({.match = match,
                        .name = clues_to(visitor_).name,
                        .port = port(),
                        .kick_after = kick_after,
                        .members = std::move(members)});
    in_match_ = true;
}

void Station::wait(net::Duration longest) {
    const net::Time now = real_time();
    if (party_) {
        party_->update(now);
    }
    send_out(now);
    if (party_ && party_->finished()) {
        party_.reset();
    }
    socket_->wait(longest);
}

std::optional<net::Datagram> Station::receive() {
    for (int count = 0; count < kMostDatagramsAtOnce; ++count) {
        auto datagram = socket_->receive();
        // Whatever is nobody's goes to the session, which counts it.
        if (!datagram || !net::kind_of(net::Service::Lobby, datagram->bytes) ||
            datagram->bytes.size() > net::kMaxDatagramBytes) {
            return datagram;
        }
        if (party_) {
            party_->receive(real_time(), *datagram);
        }
    }
    return std::nullopt;
}

void Station::send(const net::Datagram& datagram) {
    socket_->send(datagram);
    // A member that has come back is at a new port. Only proven peers are sent sealed datagrams.
    if (in_match_ && !passport_.former()->knows(datagram.address) &&
        net::kind_of(net::Service::Session, datagram.bytes) == net::DatagramKind::Sealed) {
        FormerMatch match = *passport_.former();
        match.members.push_back(datagram.address);
        passport_.remember(std::move(match));
    }
}

} // namespace cohort::game
