#pragma once

#include "engine/core/tile_steps.hpp"
#include "tests/engine/support/moving_ai.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

namespace cohort::engine {

/// The yardstick for routes: a well-tuned A* over eight neighbours that cuts no corner. It has an
/// indexed heap, ties broken towards the goal, each tile's steps worked out beforehand, and nothing
/// to clear between searches.
class PlainAStar {
public:
    explicit PlainAStar(const PlainMap& map, Seat seat = kNature)
        : width_{map.width}, nodes_(map.tiles.size()) {
        map.bounds().each([&](Tile tile) {
            for (std::uint32_t step = 0; step < kSteps.size(); ++step) {
                const Tile next = stepped(tile, step);
                if (map.open(tile, seat) && map.open(next, seat) &&
                    map.open({next.x, tile.y}, seat) && map.open({tile.x, next.y}, seat)) {
                    node(tile).steps |= static_cast<std::uint8_t>(1U << step);
                }
            }
        });
    }

    /// Writes out the shortest path, and gives its length in tiles.
    std::optional<double> find(Tile from, Tile to) {
        node(from).cost = 0;
        node(from).search = ++search_;
        heap_.assign(1, entry(from, 0, to));
        while (!heap_.empty()) {
            const Tile tile = pop().tile();
            if (tile == to) {
                return write_path(from, to);
            }
            node(tile).slot = kClosed;
            const std::uint32_t base = node(tile).cost;
            for (std::uint32_t left = node(tile).steps; left != 0; left &= left - 1) {
                const auto step = static_cast<std::uint32_t>(std::countr_zero(left));
                const std::uint32_t cost = base + (step < kStraightSteps ? kStraight : kDiagonal);
                Node& next = node(stepped(tile, step));
                if (next.search != search_) {
                    next.search = search_;
                    next.slot = static_cast<std::uint32_t>(heap_.size());
                    heap_.emplace_back();
                } else if (cost >= next.cost || next.slot == kClosed) {
                    continue;
                }
                next.cost = cost;
                next.step_back = static_cast<std::uint8_t>(step ^ 1U);
                rise(next.slot, entry(stepped(tile, step), cost, to));
            }
        }
        return std::nullopt;
    }

private:
    // Their ratio is root two to 5e-11, so whole costs order paths as real lengths do.
    static constexpr std::uint32_t kStraight = 80'782;
    static constexpr std::uint32_t kDiagonal = 114'243;
    static constexpr std::uint32_t kClosed = ~0U;

    struct Node {
        std::uint32_t cost;
        std::uint32_t search;
        std::uint32_t slot;
        std::uint8_t step_back;
        std::uint8_t steps;
    };
    struct Entry {
        std::uint64_t key; ///< The estimate of the whole path, above that of the part still to go.
        std::uint16_t x;
        std::uint16_t y;

        [[nodiscard]] Tile tile() const { return {x, y}; }
    };

    Node& node(Tile tile) { return nodes_[tile.y * width_ + tile.x]; }

    static Entry entry(Tile tile, std::uint32_t cost, Tile goal) {
        const auto across = static_cast<std::uint32_t>(std::abs(tile.x - goal.x));
        const auto down = static_cast<std::uint32_t>(std::abs(tile.y - goal.y));
        const std::uint32_t left =
            std::max(across, down) * kStraight + std::min(across, down) * (kDiagonal - kStraight);
        return {std::uint64_t{cost + left} << 32U | left, static_cast<std::uint16_t>(tile.x),
                static_cast<std::uint16_t>(tile.y)};
    }

    void place(std::uint32_t slot, Entry moved) {
        heap_[slot] = moved;
        node(moved.tile()).slot = slot;
    }

    void rise(std::uint32_t slot, Entry moved) {
        for (; slot > 0 && moved.key < heap_[(slot - 1) / 2].key; slot = (slot - 1) / 2) {
            place(slot, heap_[(slot - 1) / 2]);
        }
        place(slot, moved);
    }

    Entry pop() {
        const Entry top = heap_.front();
        const Entry last = heap_.back();
        heap_.pop_back();
        if (const auto size = static_cast<std::uint32_t>(heap_.size()); size > 0) {
            std::uint32_t slot = 0;
            for (std::uint32_t child = 1; child < size; child = 2 * slot + 1) {
                if (child + 1 < size) {
                    child += static_cast<std::uint32_t>(heap_[child + 1].key < heap_[child].key);
                }
                place(slot, heap_[child]);
                slot = child;
            }
            rise(slot, last);
        }
        return top;
    }

    double write_path(Tile from, Tile to) {
        path_.assign(1, to);
        std::int32_t diagonals = 0;
        while (path_.back() != from) {
            const std::uint32_t step = node(path_.back()).step_back;
            diagonals += static_cast<std::int32_t>(step >= kStraightSteps);
            path_.push_back(stepped(path_.back(), step));
        }
        std::ranges::reverse(path_);
        return static_cast<double>(path_.size() - 1) + diagonals * (std::numbers::sqrt2 - 1);
    }

    std::int32_t width_;
    std::vector<Node> nodes_;
    std::vector<Entry> heap_;
    std::vector<Tile> path_;
    std::uint32_t search_ = 0;
};

} // namespace cohort::engine
