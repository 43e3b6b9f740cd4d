#pragma once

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

} // namespace cohort::net
