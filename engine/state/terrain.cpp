#include "engine/state/terrain.hpp"

#include "engine/rules/rules.hpp"

#include <algorithm>

namespace cohort::engine {

Vec Terrain::clamp(Vec point) const {
    const Vec last = corner_of(bounds().high) - Vec{Fixed::from_raw(1), Fixed::from_raw(1)};
    return {std::clamp(point.x, Fixed{}, last.x), std::clamp(point.y, Fixed{}, last.y)};
}

std::int32_t Terrain::amount(const Rules& rules, Tile tile) const {
    const DepositKindId kind = deposits[tile];
    if (!kind) {
        return 0;
    }
    const auto found = std::ranges::lower_bound(remainders, tile, {}, &Remainder::tile);
    return found != remainders.end() && found->tile == tile ? found->amount : rules[kind].amount;
}

void Terrain::set_amount(Tile tile, std::int32_t amount) {
    auto found = std::ranges::lower_bound(remainders, tile, {}, &Remainder::tile);
    if (found == remainders.end() || found->tile != tile) {
        found = remainders.insert(found, {tile});
    }
    found->amount = amount;
    if (amount == 0) {
        remainders.erase(found);
    }
}

} // namespace cohort::engine
