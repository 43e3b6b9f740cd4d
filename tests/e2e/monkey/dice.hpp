#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace cohort::test {

/// The monkey's chance. It avoids the standard distributions, which differ between libraries.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_{seed} {}

    [[nodiscard]] int below(int limit) { return static_cast<int>(engine_() % limit); }
    [[nodiscard]] int between(int least, int most) { return least + below(most - least + 1); }
    [[nodiscard]] bool one_in(int count) { return below(count) == 0; }
    [[nodiscard]] const auto& pick(const auto& choices) {
        return choices[engine_() % std::size(choices)];
    }

private:
    std::mt19937_64 engine_;
};

} // namespace cohort::test
