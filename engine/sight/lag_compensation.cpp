#include "engine/sight/lag_compensation.hpp"

#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

constexpr int kDroppedBits = 10;
constexpr int kAxisBits = 16;
constexpr std::uint32_t kAxisMask = (1U << kAxisBits) - 1;

static_assert((kMaxMapSide * Fixed::kOne - 1) >> kDroppedBits <= kAxisMask);

std::uint32_t pack_place(Vec position) {
    return static_cast<std::uint32_t>(position.x.raw >> kDroppedBits) << kAxisBits |
           static_cast<std::uint32_t>(position.y.raw >> kDroppedBits);
}

Vec unpack_place(std::uint32_t place) {
    return {Fixed::from_raw(place >> kAxisBits << kDroppedBits),
            Fixed::from_raw((place & kAxisMask) << kDroppedBits)};
}

} // namespace

void record_history(World& world) {
    const std::span<const Body> bodies{world.motion.bodies};
    PositionHistory::Frame& frame = world.history.frames[world.tick % kLagCompensationTicks];
    frame.places.resize(bodies.size());
    frame.seen_by.resize(bodies.size());
    std::uint32_t* place = frame.places.data();
    std::uint8_t* seen_by = frame.seen_by.data();
    for (const Body& body : bodies) {
        *place++ = pack_place(body.position);
        *seen_by++ = static_cast<std::uint8_t>(body.seen_by.bits >> 1);
    }
}

std::optional<Vec> seen_at(const World& world, UnitId unit, Seat seat, Tick tick) {
    if (!world.units.contains(unit)) {
        return std::nullopt;
    }
    tick = std::max({tick, world.tick - kLagCompensationTicks, 0});
    if (tick >= world.tick) {
        const Body& body = world.motion[unit];
        return body.seen_by.contains(seat) ? std::optional{body.position} : std::nullopt;
    }
    const PositionHistory::Frame& frame = world.history.frames[tick % kLagCompensationTicks];
    if (unit.slot >= frame.seen_by.size() ||
        !SeatSet{static_cast<std::uint16_t>(frame.seen_by[unit.slot] << 1)}.contains(seat)) {
        return std::nullopt;
    }
    return world.terrain.clamp(unpack_place(frame.places[unit.slot]));
}

std::optional<Vec> last_seen(const World& world, UnitId unit, Seat seat) {
    for (Tick ago = 0; ago <= kLagCompensationTicks; ++ago) {
        if (const auto place = seen_at(world, unit, seat, world.tick - ago)) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace cohort::engine
