#include "net/virtual/faults.hpp"

#include <algorithm>

namespace cohort::net {
namespace {

constexpr Duration kLongestHoldBack = 100ms;
constexpr std::size_t kMostHeld = 16384;

} // namespace

std::uint64_t Dice::next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

LossModel::Copies LossModel::roll(const Faults& faults, Dice& dice) {
    double loss = faults.loss;
    if (faults.burst > 1 && loss > 0 && loss < 1) {
        // A two-state chain whose bad state lasts `burst` datagrams and has the share `loss`.
        const double recovery = std::min(1 / faults.burst, (1 - loss) / loss);
        loss = in_burst_ ? 1 - recovery : recovery * loss / (1 - loss);
    }
    in_burst_ = dice.chance(loss);
    Copies copies;
    if (!in_burst_) {
        copies.count = dice.chance(faults.duplication) ? 2 : 1;
    }
    for (int copy = 0; copy < copies.count; ++copy) {
        Duration delay = faults.delay + dice.between(-faults.jitter, faults.jitter);
        if (dice.chance(faults.reordering)) {
            delay += dice.between(Duration{}, kLongestHoldBack);
        }
        copies.delays[copy] = std::max(delay, Duration{});
    }
    return copies;
}

void FaultStage::push(Time now, Datagram datagram) {
    const auto copies = loss_model_.roll(faults_, dice_);
    if (copies.count == 0 || held_.size() >= kMostHeld) {
        return;
    }
    if (copies.count == 2) {
        held_.emplace(now + copies.delays[1], datagram);
    }
    held_.emplace(now + copies.delays[0], std::move(datagram));
}

std::optional<Datagram> FaultStage::poll(Time now) {
    if (held_.empty() || held_.begin()->first > now) {
        return std::nullopt;
    }
    return std::move(held_.extract(held_.begin()).mapped());
}

} // namespace cohort::net
