#pragma once

#include <algorithm>
#include <deque>
#include <optional>

namespace cohort::net {

/// Takes the oldest item out of a queue.
template <class T>
[[nodiscard]] std::optional<T> take_first(std::deque<T>& queue) {
    if (queue.empty()) {
        return std::nullopt;
    }
    std::optional<T> first{std::move(queue.front())};
    queue.pop_front();
    return first;
}

/// Appends `item`, at the cost of the oldest if there are `most` already.
template <class Items>
void push_bounded(Items& items, std::size_t most, typename Items::value_type item) {
    if (items.size() >= most) {
        items.erase(items.begin());
    }
    items.push_back(std::move(item));
}

void keep_first(auto& items, std::size_t most) {
    items.resize(std::min(items.size(), most));
}

[[nodiscard]] bool is_among(const auto& item, const auto& items) {
    return std::ranges::find(items, item) != items.end();
}

/// The first of some pointers whose target `matches`, or null.
[[nodiscard]] auto* find_pointee(const auto& pointers, auto matches) {
    const auto found =
        std::ranges::find_if(pointers, [&](const auto& one) { return matches(*one); });
    return found != pointers.end() ? &**found : nullptr;
}

/// The first item whose `field` is `value`, or null.
[[nodiscard]] auto* find_by(auto& items, auto field, const auto& value) {
    const auto found = std::ranges::find(items, value, field);
    return found != items.end() ? &*found : nullptr;
}

} // namespace cohort::net
