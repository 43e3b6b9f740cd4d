#pragma once

#include "game/match/transport.hpp"
#include "game/online/discovery/lan_discovery.hpp"
#include "game/online/identity/identity_store.hpp"
#include "game/online/lobby/host_invite.hpp"
#include "game/online/lobby/match_gate.hpp"
#include "game/online/online_options.hpp"
#include "net/lobby/participant.hpp"
#include "net/socket/udp_socket.hpp"

namespace cohort::game {

[[nodiscard]] inline net::Reach reach_of(const OnlineOptions& online) {
    return online.local ? net::Reach::ThisMachine : net::Reach::Anywhere;
}

/// This process's place on the network, from the lobby to the end of the match: its port, its
/// identity, and the services that share them. As a `Transport` it goes on serving the lobby, whose
/// start may not have reached everyone yet, and notes where the match's members are.
class Endpoint final : public Transport {
public:
    /// On the port in the options or, with none given, on the first of `preferred` that is free, or
    /// any.
    [[nodiscard]] static Result<std::shared_ptr<Endpoint>>
    open(const OnlineOptions& online, IdentityStore identity_store,
         const std::vector<std::uint16_t>& preferred);
    /// One that is nobody's, to ask for games with. Null if no port is free.
    [[nodiscard]] static std::shared_ptr<Endpoint> open_for_looking(OnlineOptions online);
    Endpoint(OnlineOptions online, IdentityStore identity_store,
             std::unique_ptr<net::UdpSocket> socket);
    ~Endpoint() override;

    [[nodiscard]] const OnlineOptions& online() const { return online_; }
    [[nodiscard]] IdentityStore& identity_store() { return identity_store_; }
    [[nodiscard]] std::uint16_t port() const { return socket_->port(); }
    [[nodiscard]] net::lobby::Self self();
    [[nodiscard]] net::LocalPeer local_peer(net::Duration kick_after) const;

    [[nodiscard]] NatTraversal& nat_traversal() { return nat_traversal_; }
    [[nodiscard]] LanDiscovery& lan_discovery() { return lan_discovery_; }
    /// Null without one, and until its name has been looked up.
    [[nodiscard]] net::server::ServerClient* server() const { return nat_traversal_.server(); }
    /// The one that the options name.
    [[nodiscard]] std::optional<HostAndPort> chosen_server() const;

    /// For a host: asks the router and the server to let guests in. Only the first call counts.
    void begin_hosting(InviteCallbacks invite_callbacks);
    /// For a host.
    [[nodiscard]] InviteDetails invite_details(net::Time now);
    /// For a host: how its last lobby admitted people, or else a new way.
    [[nodiscard]] net::lobby::Access hosts_access();
    void keep(const net::lobby::Access& access) { access_ = access; }
    /// For a host who types the password again. Its lobby has given it a new id.
    void keep_password(std::string password) { online_.password = std::move(password); }
    /// For a guest, who brings them to the rematch.
    [[nodiscard]] const net::lobby::Credentials& credentials() const { return credentials_; }
    void keep(const net::lobby::Credentials& credentials) { credentials_ = credentials; }
    /// For a guest: goes where its host has said.
    void meet_at(const net::Venue& venue);
    /// For a player whom a host has let in: if the host is off this LAN, other players may be too,
    /// so the router is asked for a port.
    void host_is_at(net::Time now, const net::Address& address);
    /// What browsers show: of a host's lobby, and of any player's running match.
    void describe(net::server::Listing listing);

    /// A new lobby, which ends any match before it.
    void serve(std::shared_ptr<net::lobby::Participant> participant);
    /// Before a match: hands all that has arrived to the lobby.
    void take_in(net::Time now);
    /// Sends what the lobby has to send.
    void send_out(net::Time now);

    /// Keeps what it takes to come back to this match after a crash. It fills in the name, the
    /// port, the venue and the host's address.
    void remember(FormerMatch match);
    /// For one who comes back to a match: takes the name and the lobby options that it began with.
    void recall(const RematchNotes& notes);
    /// For a player, after `remember`: begins to admit spectators, or to pass them on.
    void open_match_gate(bool hosted, bool spectators);

    void run_services() override;
    /// Only sleeps, so it needs no lock that guards the lobby.
    void wait(net::Duration longest) override { socket_->wait(longest); }
    [[nodiscard]] std::optional<net::Datagram> receive() override;
    void send(const net::Datagram& datagram) override;
    [[nodiscard]] std::vector<PeerAddresses> poll_peer_addresses() override;
    [[nodiscard]] std::optional<net::lobby::GateNews> poll_gate_news() override {
        return gate_.poll_news();
    }
    [[nodiscard]] std::vector<net::lobby::Caller> callers() const override {
        return gate_.waiting();
    }
    void answer(net::lobby::CallerId caller, bool admit) override;

private:
    /// Deals with what is for the server's client, the LAN or the lobby, and returns the rest.
    [[nodiscard]] std::optional<net::Datagram> dispatch(net::Time now, net::Datagram datagram);
    void update(net::Time now);
    void tend_match_gate(net::Time now);
    [[nodiscard]] std::vector<net::Address> other_players() const;
    void advertise();
    void announce_invite(net::Time now);
    /// Goes on for a short while, until the lobby has nothing more to say.
    void leave_lobby();

    OnlineOptions online_;
    IdentityStore identity_store_;
    std::unique_ptr<net::UdpSocket> socket_;
    NatTraversal nat_traversal_;
    LanDiscovery lan_discovery_;
    std::optional<HostInvite> host_invite_; ///< A host's.
    std::optional<net::Address> host_;      ///< A guest's.
    net::Time map_port_at_ = net::kNever;
    std::optional<net::lobby::Access> access_;
    net::lobby::Credentials credentials_;
    MatchGate gate_;
    std::vector<net::PublicKey> vouched_spectators_;
    InviteCallbacks invite_callbacks_;
    net::server::Listing listing_;
    net::MatchId running_ = 0;
    std::uint64_t introduced_revision_ = 0;
    net::FaultStage lobby_faults_;
    std::shared_ptr<net::lobby::Participant> participant_;
    bool in_match_ = false;
};

/// This game's version as a number: "1.2.3" is 1,002,003.
[[nodiscard]] std::uint32_t release_number();

/// The way to a game that has answered on the LAN.
[[nodiscard]] net::Invite invite_to(const net::LanSeeker::Game& game);

/// What tells apart the players of one data folder.
[[nodiscard]] IdentityStore::Clues clues_to(const OnlineOptions& online);

} // namespace cohort::game
