#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/rules/resources.hpp"
#include "engine/state/refusal.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

struct Building;
struct Unit;
struct World;

/// In four runs, by who is told. Each comment names the fields that go beyond the subject's own.
enum class EventType : std::uint8_t {
    // Whoever sees the spot, and the team of `seat`.
    Struck,   ///< A melee blow by the subject landed at `position`.
    Shot,     ///< The subject loosed a `projectile`.
    Landed,   ///< A `projectile` came down; `amount` is how many it hit.
    UnitDied, ///< `facing`; `other` killed it.
    BuildingFinished,
    BuildingDestroyed, ///< `other` razed it; `amount` is how far it was built, in percent.
    DepositExhausted,  ///< `deposit`.

    // The seat alone, and `other` too for a tribute.
    Attacked, ///< The subject was hurt by `other`.
    UnitTrained,
    Researched, ///< `technology`.
    Delivered,  ///< `amount` of `resource`.
    Refused,    ///< `refusal` (`NeedsHousing` too), and the kind or technology that was wanted.
    Traded,     ///< `amount` of `resource`, below zero if sold.
    Tribute,    ///< `amount` of `resource` went from `seat` to `other`.
    Garrisoned,
    BellRung,
    AllClear,

    // The team of `seat`.
    BuildingPlaced,
    Flare,

    // Everyone.
    AgeReached, ///< `amount` is the age.
    WonderStarted,
    WonderFinished,
    WonderLost,
    TreatyEnded,
    Resigned,
    Defeated,
    MatchEnded,
};

/// Something that happened in a tick, for sounds, effects and alerts. No later tick depends on it.
struct Event {
    EventType type = EventType::Struck;
    Tick tick = 0; ///< Filled in by `step`.
    Seat seat;     ///< The subject's owner.
    Seat other;
    Target subject;
    Vec position;
    UnitKindId unit_kind;
    BuildingKindId building_kind;
    TechnologyId technology;
    ProjectileKindId projectile;
    DepositKindId deposit;
    Resource resource = Resource::Food;
    Refusal refusal = Refusal::None;
    std::uint8_t facing = 0;
    std::int32_t amount = 0;

    bool operator==(const Event&) const = default;
};

/// `step` appends; whoever reads them clears the buffer and hands it in again.
using Events = std::vector<Event>;

/// An event with the owner, kind and place of its subject filled in.
[[nodiscard]] Event event_about(const World& world, EventType type, const Unit& unit);
[[nodiscard]] Event event_about(EventType type, const Building& building);

} // namespace cohort::engine
