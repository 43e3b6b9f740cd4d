#include "game/online/discovery/lan_discovery.hpp"

namespace cohort::game {
namespace {

constexpr net::Duration kSubnetCheckInterval = std::chrono::seconds{1};
constexpr net::Duration kSpareCheckInterval = std::chrono::milliseconds{40};
constexpr int kMostQueriesAtOnce = 32;

} // namespace

void LanDiscovery::advertise(std::optional<net::LanAdvert> advert) {
    if (socket_.reach() != net::Reach::Anywhere) {
        return;
    }
    const bool needs_spare = advert && !advert_ && !net::kUsualPorts.contains(socket_.port()) &&
                             !net::kSparePorts.contains(socket_.port());
    for (std::uint16_t port = net::kSparePorts.first;
         needs_spare && !spare_ && net::kSparePorts.contains(port); ++port) {
        spare_ = net::UdpSocket::open(port, net::Reach::Anywhere);
    }
    advert_ = std::move(advert);
    if (!advert_) {
        spare_.reset();
    }
}

void LanDiscovery::seek(bool on) {
    if (!on) {
        seeker_.reset();
    } else if (!seeker_ && socket_.reach() == net::Reach::Anywhere) {
        seeker_.emplace(net::Entropy::from_system().number());
    }
}

std::span<const net::LanSeeker::Game> LanDiscovery::games() const {
    return seeker_ ? seeker_->games() : std::span<const net::LanSeeker::Game>{};
}

void LanDiscovery::receive(net::Time now, const net::Datagram& datagram) {
    if (seeker_) {
        seeker_->receive(now, datagram);
    }
    if (const auto answer =
            advert_ ? net::answer_query(datagram, *advert_, subnets_) : std::nullopt) {
        socket_.send(*answer);
    }
}

void LanDiscovery::update(net::Time now) {
    if ((seeker_ || advert_) && now >= next_subnet_check_) {
        next_subnet_check_ = now + kSubnetCheckInterval;
        subnets_ = socket_.subnets();
    }
    if (spare_ && now >= next_spare_check_) {
        next_spare_check_ = now + kSpareCheckInterval;
        for (int count = 0; count < kMostQueriesAtOnce; ++count) {
            const auto query = spare_->receive();
            if (!query) {
                break;
            }
            receive(now, *query);
        }
    }
    if (seeker_) {
        seeker_->update(now, subnets_);
        while (const auto query = seeker_->poll_datagram()) {
            socket_.send(*query);
        }
    }
}

} // namespace cohort::game
