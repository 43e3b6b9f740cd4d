#pragma once

#include "engine/movement/directions.hpp"
#include "engine/movement/steering.hpp"

#include <array>

namespace cohort::engine {

/// The bodies that a walker may touch before it next steers.
class Neighbours {
public:
    Neighbours(const Walker& walker, Fixed look) {
        const Body* bodies = walker.motion.bodies.data();
        const Vec position = walker.body.position;
        const Fixed span = walker.body.radius() + look;
        const Tile middle = tile_of(position);
        std::size_t count = 0;
        for (std::int32_t y = -1; y <= 1; ++y) {
            for (std::int32_t x = -1; x <= 1; ++x) {
                UnitSlot slot = walker.motion.crowd.first_on(middle + Tile{x, y});
                for (; slot != kNoSlot && count < kMost; slot = bodies[slot].next_on_tile) {
                    const Body& other = bodies[slot];
                    slots_[count] = slot;
                    count += within(position, other.position, span + other.radius()) &
                             (slot != walker.slot);
                }
            }
        }
        count_ = count;
    }

    [[nodiscard]] const UnitSlot* begin() const { return slots_.data(); }
    [[nodiscard]] const UnitSlot* end() const { return slots_.data() + count_; }

private:
    /// Bounds the work in a heap of bodies, such as a scenario can make.
    static constexpr std::size_t kMost = 32;

    std::array<UnitSlot, kMost> slots_;
    std::size_t count_;
};

/// One neighbour, as the walker sees it.
struct Encounter {
    Encounter(const Walker& walker, UnitSlot other_slot)
        : other{walker.motion.bodies[other_slot]}, slot{other_slot},
          touch{walker.body.radius() + other.radius()},
          at{polar(other.position - walker.body.position)} {
        if (other.position == walker.body.position) {
            // Twins part in opposite directions, and each pair of a heap in its own.
            at.bearing = turned((slot + walker.slot) * 97, slot < walker.slot ? kHalfTurn : 0);
        }
    }

    [[nodiscard]] Fixed overlap() const { return touch - at.length; }
    [[nodiscard]] Bearing away() const { return turned(at.bearing, kHalfTurn); }

    Body& other;
    UnitSlot slot;
    Fixed touch; ///< Between their centres.
    Polar at;
};

/// The shift that would part a body from those that it overlaps. With many of them each counts for
/// less, or a dense crowd would shake rather than settle.
class Shove {
public:
    void add(Bearing bearing, Fixed overlap) {
        sum_ += along(bearing, overlap);
        ++count_;
    }
    [[nodiscard]] Vec shift() const {
        return count_ == 0 ? Vec{} : scale_trunc(sum_, 2, count_ + 2);
    }

private:
    Vec sum_;
    std::int32_t count_ = 0;
};

} // namespace cohort::engine
