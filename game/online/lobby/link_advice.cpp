#include "game/online/lobby/link_advice.hpp"

namespace cohort::game {

bool has_bad_link(const net::Person& person) {
    constexpr int kBadPingMs = 200;
    constexpr int kBadLossPercent = 8;
    return person.ping_ms >= kBadPingMs || person.loss_percent >= kBadLossPercent;
}

const net::Person* weak_link(std::span<const net::Person> people) {
    const net::Person* bad = nullptr;
    bool any_good = false;
    for (const net::Person& person : people) {
        if (person.seat != net::Seat::None && person.id != net::kHostId) {
            any_good |= !has_bad_link(person);
            bad = bad == nullptr && has_bad_link(person) ? &person : bad;
        }
    }
    return any_good ? bad : nullptr;
}

} // namespace cohort::game
