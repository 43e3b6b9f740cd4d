#pragma once

#include "engine/core/tile_steps.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// The nodes that a search has yet to visit, cheapest first, and of equals the lowest numbered.
/// It is a binary heap whose sift has no unpredictable branch, unlike that of std::pop_heap.
class Frontier {
public:
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] WalkCost least_cost() const { return static_cast<WalkCost>(heap_[0] >> 32U); }
    void clear() { heap_.clear(); }

    void push(WalkCost cost, std::uint32_t node) {
        heap_.emplace_back();
        rise(heap_.size() - 1, std::uint64_t{cost} << 32U | node);
    }

    std::uint32_t pop() {
        const auto node = static_cast<std::uint32_t>(heap_[0]);
        const std::size_t last = heap_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
            heap_[hole] = heap_[child];
            hole = child;
        }
        rise(hole, heap_[last]);
        heap_.pop_back();
        return node;
    }

private:
    void rise(std::size_t hole, std::uint64_t entry) {
        for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
            heap_[hole] = heap_[(hole - 1) / 2];
        }
        heap_[hole] = entry;
    }

    std::vector<std::uint64_t> heap_;
};

} // namespace cohort::engine
