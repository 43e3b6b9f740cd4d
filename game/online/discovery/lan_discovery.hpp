#pragma once

#include "net/reach/discovery.hpp"
#include "net/socket/udp_socket.hpp"

namespace cohort::game {

/// One socket's dealings with its LANs: it answers those who look for games, or looks itself. A
/// socket that reaches only this machine does neither.
class LanDiscovery {
public:
    explicit LanDiscovery(net::UdpSocket& socket) : socket_{socket} {}

    /// With nothing, nobody is answered.
    void advertise(std::optional<net::LanAdvert> advert);
    void seek(bool on);
    [[nodiscard]] std::span<const net::LanSeeker::Game> games() const;

    /// Any datagram of `Service::Discovery`.
    void receive(net::Time now, const net::Datagram& datagram);
    void update(net::Time now);

private:
    net::UdpSocket& socket_;
    std::unique_ptr<net::UdpSocket> spare_; ///< Hears the queries that do not come to our port.
    std::optional<net::LanAdvert> advert_;
    std::optional<net::LanSeeker> seeker_;
    std::vector<net::Subnet> subnets_;
    net::Time next_subnet_check_ = net::kLongAgo;
    net::Time next_spare_check_ = net::kLongAgo;
};

} // namespace cohort::game
