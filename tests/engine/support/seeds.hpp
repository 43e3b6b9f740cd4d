#pragma once

#include <cstdint>
#include <cstdlib>

namespace cohort::engine {

/// How many seeds a property test plays. COHORT_SEEDS asks for a longer run.
inline std::uint64_t seeds_to_play(std::uint64_t usual) {
    const char* wanted = std::getenv("COHORT_SEEDS");
    return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : usual;
}

} // namespace cohort::engine
