#pragma once

#include "net/wire/datagram.hpp"
#include "net/wire/time.hpp"

#include <array>
#include <map>

namespace cohort::net {

/// Small seeded random numbers, the same on every platform (SplitMix64).
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_{seed} {}

    std::uint64_t next();
    /// From `least` to `most`, both included.
    std::int64_t between(std::int64_t least, std::int64_t most) {
        return least +
               static_cast<std::int64_t>(next() % static_cast<std::uint64_t>(most - least + 1));
    }
    Duration between(Duration least, Duration most) {
        return Duration{between(least.count(), most.count())};
    }
    bool chance(double probability) {
        return probability > 0 && static_cast<double>(next() >> 11) * 0x1p-53 < probability;
    }

private:
    std::uint64_t state_;
};

/// What goes wrong in one direction of a link.
struct Faults {
    Duration delay{};
    Duration jitter{};      ///< Each delay is uniform within plus or minus this, so order is lost.
    double loss = 0;        ///< From 0 to 1.
    double burst = 1;       ///< The mean length of a run of losses; 1 makes them independent.
    double duplication = 0; ///< The share that arrives twice.
    double reordering = 0;  ///< The share that is held back for up to 100 ms more.

    bool operator==(const Faults&) const = default;
};

/// Decides the fate of each datagram in one direction of a link.
class LossModel {
public:
    /// How long each copy travels: none if it is lost, two if it is duplicated.
    struct Copies {
        int count = 0;
        std::array<Duration, 2> delays{};
    };

    [[nodiscard]] Copies roll(const Faults& faults, Dice& dice);

private:
    bool in_burst_ = false;
};

/// Sits between a session and a real socket, and spoils what goes out.
class FaultStage {
public:
    explicit FaultStage(std::uint64_t seed, const Faults& faults = {})
        : dice_{seed}, faults_{faults} {}

    void set_faults(const Faults& faults) { faults_ = faults; }
    [[nodiscard]] const Faults& faults() const { return faults_; }

    void push(Time now, Datagram datagram);
    /// The next datagram whose delay is over.
    [[nodiscard]] std::optional<Datagram> poll(Time now);
    [[nodiscard]] Time next_deadline() const {
        return held_.empty() ? kNever : held_.begin()->first;
    }

private:
    Dice dice_;
    Faults faults_;
    LossModel loss_model_;
    std::multimap<Time, Datagram> held_;
};

} // namespace cohort::net
