#include "game/online/neighbourhood.hpp"

namespace cohort::game {
namespace {

constexpr net::Duration kSubnetCheckInterval = std::chrono::seconds{1};
constexpr net::Duration kSpareCheckInterval = std::chrono::milliseconds{40};
constexpr int kMostQueriesAtOnce = 32;

} // namespace

void Neighbourhood::advertise(std::optional<net::Advert> advert) {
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

void Neighbourhood::seek(bool on) {
    if (!on) {
        scout_.reset();
    } else if (!scout_ && socket_.reach() == net::Reach::Anywhere) {
        scout_.emplace(net::Entropy::from_system().number());
    }
}

std::span<const net::Scout::Game> Neighbourhood::games() const {
    return scout_ ? scout_->games() : std::span<const net::Scout::Game>{};
}

void Neighbourhood::receive(net::Time now, const net::Datagram& datagram) {
    if (scout_) {
        scout_->receive(now, datagram);
    }
    if (const auto answer =
            advert_ ? net::answer_query(datagram, *advert_, subnets_) : std::nullopt) {
        socket_.send(*answer);
    }
}

void Neighbourhood::update(net::Time now) {
    if ((scout_ || advert_) && now >= next_subnet_check_) {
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
    if (scout_) {
        scout_->update(now, subnets_);
        while (const auto query = scout_->poll_datagram()) {
            socket_.send(*query);
        }
    }
}

} // namespace cohort::game
