#include "game/online/lobby/host_invite.hpp"

#include "game/base/text/text.hpp"
#include "net/link/handshake.hpp"

namespace cohort::game {
namespace {

using MappingStage = net::PortMapping::Stage;
using ServerState = net::server::ServerClient::State;

// The code is printed once, so it waits for the router's address: a search takes a second or two
// on each interface.
constexpr net::Duration kLongestInviteWait = std::chrono::milliseconds{4000};
/// Once a router has answered, or while a name server has not.
constexpr net::Duration kLongestPromisingWait = std::chrono::seconds{8};
constexpr net::Duration kServerMissedAfter = std::chrono::seconds{3};

struct ReachVerdict {
    Reachability reachability;
    std::string note;
};

bool in_room(const NatTraversal& nat_traversal) {
    return nat_traversal.server() != nullptr &&
           nat_traversal.server()->state() == ServerState::InRoom;
}

bool mapping_is(const NatTraversal& nat_traversal, MappingStage stage) {
    return nat_traversal.mapping() && nat_traversal.mapping()->stage == stage;
}

std::optional<net::Address> public_outside(const NatTraversal& nat_traversal) {
    const auto outside = nat_traversal.mapping() ? nat_traversal.mapping()->outside : std::nullopt;
    return outside && net::is_public(*outside) ? outside : std::nullopt;
}

ReachVerdict without_server(const NatTraversal& nat_traversal) {
    using enum Reachability;
    const net::Address own = nat_traversal.interfaces().front();
    if (net::is_public(own)) {
        return {Internet,
                tr("This computer has a public address: friends anywhere can join, if its "
                   "firewall lets UDP port {} in.",
                   own.port)};
    }
    if (own.is_loopback()) {
        return {Nearby, tr("This computer is not on a network: nobody else can join.")};
    }
    if (!nat_traversal.upnp()) {
        return {Nearby, tr("Only friends on your network can join: UPnP is off (--no-upnp, or "
                           "Settings), so your router was not asked for a port. Use a server, or "
                           "forward UDP port {} and give out your public address.",
                           own.port)};
    }
    if (mapping_is(nat_traversal, MappingStage::Mapped) && public_outside(nat_traversal)) {
        return {Internet, tr("Your router has opened a port: friends anywhere can join.")};
    }
    if (mapping_is(nat_traversal, MappingStage::Searching) ||
        mapping_is(nat_traversal, MappingStage::Asking)) {
        return {Checking,
                tr("Friends on your network can join. Asking your router about the rest…")};
    }
    if (!mapping_is(nat_traversal, MappingStage::NoRouter) && !public_outside(nat_traversal)) {
        return {Nearby, tr("Only friends on your network can join: your router is behind another. "
                           "Use a server, or let somebody else host.")};
    }
    return {
        Nearby,
        tr("Only friends on your network can join: your router did not open a port. "
           "Use a server, turn on UPnP, or forward UDP port {} and give out your public address.",
           own.port)};
}

ReachVerdict reach_verdict_of(const NatTraversal& nat_traversal, bool local, bool server_overdue) {
    using enum Reachability;
    const std::string trouble = server_overdue ? server_trouble(nat_traversal) : "";
    ReachVerdict reach_verdict =
        local ? ReachVerdict{Nearby, tr("Only games on this computer can join (--local).")}
              : without_server(nat_traversal);
    if (!trouble.empty()) {
        reach_verdict.note = tr("Warning: {}. {}", trouble, reach_verdict.note);
    } else if (nat_traversal.server_name().empty()) {
        return reach_verdict;
    } else if (!in_room(nat_traversal)) {
        return {Checking, tr("Calling the server at {}…", nat_traversal.server_name())};
    } else if (net::is_public(nat_traversal.venue()->server)) {
        return {Internet, tr("Friends anywhere can join, with the help of the server at {}.",
                             nat_traversal.server_name())};
    } else if (!local && reach_verdict.reachability != Internet) {
        reach_verdict.note =
            tr("Friends who can reach the server at {} can join.", nat_traversal.server_name());
    }
    return reach_verdict;
}

} // namespace

bool HostInvite::worth_waiting(net::Time now, const NatTraversal& nat_traversal) const {
    const bool promising =
        nat_traversal.looking_up_server() || mapping_is(nat_traversal, MappingStage::Asking);
    const bool calling = nat_traversal.server() != nullptr &&
                         nat_traversal.server()->state() <= ServerState::Connected;
    if (in_room(nat_traversal)) {
        return false;
    }
    return promising ? now - opened_ < kLongestPromisingWait
                     : (calling || mapping_is(nat_traversal, MappingStage::Searching)) &&
                           now - opened_ < kLongestInviteWait;
}

InviteDetails HostInvite::invite_details(net::Time now, const NatTraversal& nat_traversal,
                                         const net::InviteSecret& secret) {
    if (in_room(nat_traversal)) {
        server_heard_ = now;
    }
    if (!given_out_ && !worth_waiting(now, nat_traversal)) {
        given_out_ = true;
        // The server passes on a mapped port, so the code need not grow when one comes.
        server_suffices_ = in_room(nat_traversal) && net::is_public(nat_traversal.venue()->server);
    }
    net::Invite invite{.pin = pin_, .own = nat_traversal.interfaces(), .secret = secret};
    if (!server_suffices_) {
        invite.outside = public_outside(nat_traversal);
    }
    if (const auto venue = nat_traversal.venue()) {
        invite.server = venue->server;
    }
    const bool overdue = given_out_ && now - server_heard_ > kServerMissedAfter;
    ReachVerdict reach_verdict = reach_verdict_of(nat_traversal, local_, overdue);
    return {given_out_ ? net::write_invite(invite) : "", net::to_string(invite.own.front()),
            reach_verdict.reachability, std::move(reach_verdict.note)};
}

std::string server_trouble(const NatTraversal& nat_traversal) {
    using enum net::server::Refusal;
    const std::string& name = nat_traversal.server_name();
    const net::server::ServerClient* server = nat_traversal.server();
    if (server == nullptr) {
        return name.empty() ? "" : tr("cannot find the server {}", name);
    }
    if (server->state() == ServerState::Connecting) {
        return tr("the server at {} does not answer", name);
    }
    if (server->state() == ServerState::OtherVersion) {
        return server->server_version() > net::kProtocolVersion
                   ? tr("the server at {} runs a newer version, so you must update", name)
                   : tr("the server at {} runs an older version, and must be updated", name);
    }
    if (server->state() != ServerState::Refused) {
        return {};
    }
    switch (server->refusal().value_or(ServerFull)) {
    case NoSuchRoom:
        return tr("the server at {} knows no such game, so it may have been closed", name);
    case RoomFull:
        return tr("the server at {} has no room for more people in this game", name);
    case TooManyFromAddress:
        return tr("the server at {} has too many games from your address", name);
    case Kicked:
        return tr("the host has kicked you from the lobby");
    case Replaced:
        return tr("another game with a copy of your data folder is on the server");
    default:
        return tr("the server at {} is full", name);
    }
}

} // namespace cohort::game
