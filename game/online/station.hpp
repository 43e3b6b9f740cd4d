#pragma once

#include "game/match/transport.hpp"
#include "game/online/passport.hpp"
#include "game/online/ways_in.hpp"
#include "net/lobby/party.hpp"
#include "net/socket/udp_socket.hpp"

namespace cohort::game {

[[nodiscard]] inline net::Reach reach_of(const Visitor& visitor) {
    return visitor.local ? net::Reach::ThisMachine : net::Reach::Anywhere;
}

/// This process's place on the network, from the lobby to the end of the match: its port, its
/// identity, and the services that share them. As a `Transport` it goes on serving the lobby, whose
/// start may not have reached everyone yet, and notes where the match's members are.
class Station final : public Transport {
public:
    /// On the visitor's port or, with none given, on the first of `preferred` that is free, or any.
    [[nodiscard]] static Result<std::shared_ptr<Station>>
    open(const Visitor& visitor, Passport passport, const std::vector<std::uint16_t>& preferred);
    Station(Visitor visitor, Passport passport, std::unique_ptr<net::UdpSocket> socket);
    ~Station() override;

    [[nodiscard]] const Visitor& visitor() const { return visitor_; }
    [[nodiscard]] const Passport& passport() const { return passport_; }
    [[nodiscard]] std::uint16_t port() const { return socket_->port(); }
    [[nodiscard]] net::lobby::Self self() const;
    [[nodiscard]] net::LocalPeer local_peer(net::Duration kick_after) const;

    void serve(std::shared_ptr<net::lobby::Party> party) { party_ = std::move(party); }
    /// Only sleeps, so it needs no lock that guards the lobby.
    void await_datagram(net::Duration longest) { socket_->wait(longest); }
    /// Before a match: hands all that has arrived to the lobby.
    void take_in(net::Time now);
    /// Sends what the lobby has to send.
    void send_out(net::Time now);

    /// Keeps what it takes to come back to this match after a crash.
    void remember(net::MatchId match, net::Duration kick_after, std::vector<net::Address> members);

    void wait(net::Duration longest) override;
    [[nodiscard]] std::optional<net::Datagram> receive() override;
    void send(const net::Datagram& datagram) override;

private:
    /// Goes on for a short while, until the lobby has nothing more to say.
    void leave_lobby();

    Visitor visitor_;
    Passport passport_;
    std::unique_ptr<net::UdpSocket> socket_;
    net::FaultStage lobby_faults_;
    std::shared_ptr<net::lobby::Party> party_;
    bool in_match_ = false;
};

/// What tells apart the players of one data folder.
[[nodiscard]] Passport::Clues clues_to(const Visitor& visitor);

} // namespace cohort::game
