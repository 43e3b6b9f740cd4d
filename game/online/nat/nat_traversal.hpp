#pragma once

#include <future>
#include <map>

#include "game/online/discovery/target.hpp"
#include "net/lobby/access.hpp"
#include "net/server/server_client.hpp"
#include "net/socket/port_mapping.hpp"
#include "net/socket/udp_socket.hpp"

namespace cohort::game {

/// All that gets one socket past its router: a mapped port, a room on a server, holes punched
/// towards the others in that room, and the server's relay. No call waits for the network.
class NatTraversal {
public:
    /// Whether a room that is gone is opened again: by a player of its running match.
    enum class Claim : std::uint8_t { Visit, Keep };

    NatTraversal(net::UdpSocket& socket, const net::Identity& identity, bool upnp);
    NatTraversal(const NatTraversal&) = delete;
    NatTraversal& operator=(const NatTraversal&) = delete;
    ~NatTraversal();

    /// Asks the router for a port, if we are behind one and UPnP is allowed.
    void map_port();
    [[nodiscard]] bool upnp() const { return upnp_; }
    /// Whether `address` is on this machine or on one of its networks. A relay's channel is not.
    [[nodiscard]] bool on_lan(const net::Address& address) const;
    [[nodiscard]] net::lobby::CallerOrigin locate(const net::Address& address) const;
    void use_server(const HostAndPort& server);
    void use_server(const net::Address& server);
    void drop_server();
    // These hold for whichever server is in use, now or once its name has been looked up.
    void enter(const net::KeyPin& room, Claim claim);
    void set_listing(std::optional<net::server::Listing> listing);
    void vouch_for(std::vector<net::PublicKey> keys);
    void browse(bool on);
    /// Puts a kicked guest out of the room, once the relay has had time to tell them why.
    void kick(net::Time now, const net::PublicKey& key);

    /// What is not the server's comes back, and so does what the server relayed.
    [[nodiscard]] std::optional<net::Datagram> receive(net::Time now, net::Datagram datagram);
    /// To a plain address or a relayed one.
    void send(net::Datagram datagram);
    void update(net::Time now);
    /// Its own datagrams, to be passed to `send`.
    [[nodiscard]] std::optional<net::Datagram> poll_datagram();

    /// Null without a server, and until its name has been looked up.
    [[nodiscard]] net::server::ServerClient* server() const { return client_.get(); }
    /// As it was given. Empty without a server.
    [[nodiscard]] const std::string& server_name() const { return server_name_; }
    [[nodiscard]] bool looking_up_server() const { return lookup_.valid(); }
    /// As others must be told it: a server on this machine is at this machine's address.
    [[nodiscard]] std::optional<net::Venue> venue() const;
    /// Everywhere that a member of the room may be, the relay last.
    [[nodiscard]] std::vector<net::Address> ways_to(const net::server::RoomMember& member) const;

    /// Nothing where no router was asked.
    [[nodiscard]] const std::optional<net::PortMapping::Status>& mapping() const { return mapped_; }
    /// The likeliest few. Loopback only if there is nothing else.
    [[nodiscard]] const std::vector<net::Address>& interfaces() const { return interfaces_; }
    /// Where others may try us: the interfaces and the mapped port, never loopback.
    [[nodiscard]] std::vector<net::Address> own_addresses() const;
    /// Rises when `own_addresses` or anything that the server has said changes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    struct Punching {
        net::Time next;
        int left = 0;
    };

    void connect(const net::Address& server);
    void tell_server();
    void review_own_addresses(net::Time now);
    void review_room(net::Time now);

    net::UdpSocket& socket_;
    net::Identity identity_;
    bool upnp_;
    std::vector<net::Address> interfaces_;
    std::vector<net::Subnet> subnets_;
    net::Time next_interface_check_ = net::kLongAgo;
    std::unique_ptr<net::PortMapping> mapping_;
    std::optional<net::PortMapping::Status> mapped_;

    std::string server_name_;
    std::future<std::optional<net::Address>> lookup_;
    std::unique_ptr<net::server::ServerClient> client_;
    std::optional<net::KeyPin> room_;
    Claim claim_ = Claim::Visit;
    std::optional<net::server::Listing> listing_;
    std::vector<net::PublicKey> fellows_;
    bool browsing_ = false;

    std::uint64_t client_revision_ = 0;
    std::optional<net::Address> observed_;
    std::map<net::Address, Punching> punching_;
    std::vector<net::Datagram> punches_;
    std::multimap<net::Time, net::PublicKey> kicks_due_;
    std::uint64_t revision_ = 1;
};

} // namespace cohort::game
