#include "engine/state/events.hpp"

#include "engine/state/world.hpp"

namespace cohort::engine {

Event event_about(const World& world, EventType type, const Unit& unit) {
    const Body& body = world.motion[unit.id];
    return {.type = type,
            .seat = unit.owner,
            .subject = unit.id,
            .position = body.position,
            .unit_kind = unit.kind,
            .facing = body.facing};
}

Event event_about(EventType type, const Building& building) {
    return {.type = type,
            .seat = building.owner,
            .subject = building.id,
            .position = centre_of(building.area),
            .building_kind = building.kind};
}

} // namespace cohort::engine
