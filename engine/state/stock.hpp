#pragma once

#include "engine/state/player.hpp"

#include <algorithm>
#include <cstdint>

// A seat's stock changes only here, and always together with a line of its tally.

namespace cohort::engine {

/// Sums stop here rather than overflow, however long tribute is passed back and forth.
inline constexpr std::int32_t kMaxSum = 1'000'000'000;

inline void add_capped(std::int32_t& sum, std::int64_t amount) {
    sum = static_cast<std::int32_t>(std::clamp<std::int64_t>(sum + amount, -kMaxSum, kMaxSum));
}

/// Adds to the stock and to `line`: `gathered`, `traded` or `received`.
inline void credit(Player& player, Resources Tally::* line, Resource resource,
                   std::int32_t amount) {
    add_capped(player.stock[resource], amount);
    add_capped((player.tally.*line)[resource], amount);
}

/// Takes from the stock and adds to `line`: `spent` or `sent`.
inline void debit(Player& player, Resources Tally::* line, Resource resource, std::int32_t amount) {
    add_capped(player.stock[resource], -amount);
    add_capped((player.tally.*line)[resource], amount);
}

/// False, and nothing is paid, if the stock does not cover the price.
inline bool pay(Player& player, const Resources& price) {
    if (!player.stock.covers(price)) {
        return false;
    }
    for (const Resource resource : kResources) {
        debit(player, &Tally::spent, resource, price[resource]);
    }
    return true;
}

inline void refund(Player& player, const Resources& paid) {
    for (const Resource resource : kResources) {
        debit(player, &Tally::spent, resource, -paid[resource]);
    }
}

} // namespace cohort::engine
