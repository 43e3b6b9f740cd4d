#include "engine/rules/stats.hpp"

#include <algorithm>
#include <bit>

namespace cohort::engine {

std::int32_t damage(const PerClass& attack, ClassSet target_classes,
                    const PerClass& target_armour) {
    std::int32_t total = 0;
    for (ClassSet left = target_classes; left != 0; left &= left - 1) {
        const auto index = static_cast<std::size_t>(std::countr_zero(left));
        total += std::max(0, attack[index] - target_armour[index]);
    }
    return std::max(1, total);
}

} // namespace cohort::engine
