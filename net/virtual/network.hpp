#pragma once

#include "net/virtual/faults.hpp"

namespace cohort::net {

/// A datagram on the virtual network.
struct Flight {
    std::uint64_t id = 0;
    Address from;
    Address to;
    Time sent;
    Time arrives;
    Bytes bytes;
};

/// A network in memory, on the caller's clock. One seed gives one run. Any address may be used.
class VirtualNetwork {
public:
    /// Bytes with IP and UDP headers.
    struct Traffic {
        std::uint64_t sent_bytes = 0;
        std::uint64_t received_bytes = 0;
    };

    explicit VirtualNetwork(std::uint64_t seed, const Faults& faults = {})
        : dice_{seed}, faults_{faults} {}

    /// For every link that has none of its own.
    void set_faults(const Faults& faults) { faults_ = faults; }
    [[nodiscard]] const Faults& faults() const { return faults_; }
    /// For one direction of one link. With no `faults`, it has the common ones again.
    void set_faults(const Address& from, const Address& to, const std::optional<Faults>& faults) {
        direction(hosts_[from], to).faults = faults;
    }
    /// Cuts or mends one direction. What is already in flight still arrives.
    void set_cut(const Address& from, const Address& to, bool cut) {
        direction(hosts_[from], to).cut = cut;
    }
    [[nodiscard]] bool is_cut(const Address& from, const Address& to) const;
    /// Mends every cut, and puts every link back on the common faults.
    void heal();
    /// Limits what each host sends, behind a queue of 250 ms. Zero is no limit.
    void set_uplink(std::uint64_t bits_per_second) { uplink_bits_per_second_ = bits_per_second; }

    void send(Time now, const Address& from, Datagram datagram);
    /// The next datagram that has arrived. Its receiver takes `Datagram{flight.from, bytes}`.
    [[nodiscard]] std::optional<Flight> poll(Time now);
    [[nodiscard]] Time next_deadline() const {
        return flights_.empty() ? kNever : flights_.front().arrives;
    }

    /// In no particular order.
    [[nodiscard]] std::span<const Flight> in_flight() const { return flights_; }
    /// Loses one datagram that is in flight. False if it no longer is.
    bool drop(std::uint64_t id);
    [[nodiscard]] Traffic traffic(const Address& host) const;

private:
    struct Direction {
        Address to;
        std::optional<Faults> faults;
        LossModel loss_model;
        bool cut = false;
    };
    struct Host {
        Traffic traffic;
        Time busy_until = kLongAgo;
        std::vector<Direction> directions;
    };

    [[nodiscard]] static Direction& direction(Host& host, const Address& to);
    void launch(Flight flight);

    Dice dice_;
    Faults faults_;
    std::uint64_t uplink_bits_per_second_ = 0;
    std::map<Address, Host> hosts_;
    std::vector<Flight> flights_; ///< A heap, the first to arrive on top.
    std::uint64_t next_id_ = 1;
};

} // namespace cohort::net
