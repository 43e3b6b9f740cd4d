#pragma once

#include <cstdint>

namespace cohort::engine {

/// What the programs in tests/determinism must arrive at, on every platform.
struct Pins {
    std::uint64_t match = 0;
    std::uint64_t maps = 0;
    std::uint64_t recordings = 0;
};

[[nodiscard]] Pins pinned_hashes();

/// Tells this simulation from one that computes anything else. It follows from the pins, so it
/// changes whenever they must.
[[nodiscard]] std::uint64_t simulation_version();

} // namespace cohort::engine
