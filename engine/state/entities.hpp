#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/rules/resources.hpp"
#include "engine/state/order.hpp"
#include "engine/state/refusal.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace cohort::engine {

/// What a gatherer carries.
struct Load {
    Resource resource = Resource::Food;
    std::int32_t amount = 0;

    bool operator==(const Load&) const = default;

    static void fields(auto& self, auto& field) {
        field("resource", self.resource);
        field("amount", self.amount);
    }
};

/// How far a unit has come with an order to gather, deliver, build, repair or garrison.
struct Work {
    enum class Phase : std::uint8_t {
        Starting,
        Approaching,
        Working,
        Delivering,
        Waiting, ///< For a drop-off to be built, or for the price of seed.
        Count,
    };

    Phase phase = Phase::Starting;
    std::uint8_t setbacks = 0; ///< Walks that have failed since it last got anything done.
    BuildingId drop_off;
    Tick since = 0;          ///< When the phase began.
    std::int32_t effort = 0; ///< Towards the next whole piece of its load.

    static void fields(auto& self, auto& field) {
        field("phase", self.phase);
        field("setbacks", self.setbacks);
        field("drop_off", self.drop_off);
        field("since", self.since);
        field("effort", self.effort);
    }
};

/// A person, an engine of war or an animal. Where it stands is kept in `Motion`.
struct Unit {
    UnitId id;
    bool alive = false;
    UnitKindId kind;
    Seat owner;
    std::int32_t hp = 0;
    BuildingId inside; ///< While garrisoned, it is off the map.
    Order order;
    Work work;
    Load load;
    std::uint16_t group = 0;     ///< Indexes `Scenario::groups`.
    bool called_by_bell = false; ///< The all-clear sends it back to work.
    std::vector<Order> queued;   ///< What comes after `order`.

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("alive", self.alive);
        if (self.alive) {
            field("kind", self.kind);
            field("owner", self.owner);
            field("hp", self.hp);
            field("inside", self.inside);
            field("order", self.order);
            field("work", self.work);
            field("load", self.load);
            field("group", self.group);
            field("called_by_bell", self.called_by_bell);
            field("queued", self.queued);
        }
    }
};

/// A unit or a technology in a building's queue.
struct Job {
    UnitKindId unit;
    TechnologyId technology;
    Resources paid; ///< What cancelling gives back, whatever the price is by then.

    bool operator==(const Job&) const = default;

    static void fields(auto& self, auto& field) {
        field("unit", self.unit);
        field("technology", self.technology);
        field("paid", self.paid);
    }
};

/// Where a building sends those who leave it. They work at what is there, if they can.
struct Rally {
    Vec point;
    Target target;
    DepositKindId deposit; ///< What could be gathered there when it was set.

    bool operator==(const Rally&) const = default;

    static void fields(auto& self, auto& field) {
        field("point", self.point);
        field("target", self.target);
        field("deposit", self.deposit);
    }
};

/// All of a piece of work. It is fine enough that no rate is rounded noticeably.
inline constexpr std::int32_t kComplete = 1 << 30;

/// How much of `kComplete` is done, rounded down.
constexpr std::int32_t percent_of(std::int32_t progress) {
    return static_cast<std::int32_t>(std::int64_t{progress} * 100 / kComplete);
}

/// What a building trains and researches.
struct Production {
    std::vector<Job> queue;
    std::int32_t progress = 0;       ///< Of the first job, out of `kComplete`.
    Refusal held_up = Refusal::None; ///< Why the first job waits, or the repeat does.
    UnitKindId repeat;               ///< Queued again whenever the queue is empty.
    std::optional<Rally> rally;

    bool operator==(const Production&) const = default;

    static void fields(auto& self, auto& field) {
        field("queue", self.queue);
        field("progress", self.progress);
        field("held_up", self.held_up);
        field("repeat", self.repeat);
        field("rally", self.rally);
    }
};

/// A building, from the moment that its foundation is laid.
struct Building {
    BuildingId id;
    bool alive = false;
    BuildingKindId kind;
    Seat owner;
    SeatSet seen_by; ///< Who has it in sight; brought up to date every few ticks.
    std::int32_t hp = 0;
    std::int32_t progress = 0; ///< Of its construction, out of `kComplete`.
    TileRect area;
    Tick finished_at = 0;
    Tick worked_at = -1;        ///< When it was last built on or repaired.
    std::int32_t mending = 0;   ///< Repair work towards the next hit point.
    std::int32_t mended_hp = 0; ///< All repairs so far, so that their cost is rounded only once.
    Resources paid;
    std::int32_t crop = 0; ///< What a farm has left.
    UnitId farmer;         ///< Who last took the farm on.
    Production production;
    std::vector<UnitId> garrison;

    /// Until work begins a foundation is only a plan: it blocks nobody, and only its team sees it.
    [[nodiscard]] bool started() const { return progress > 0; }
    [[nodiscard]] bool finished() const { return progress == kComplete; }

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("alive", self.alive);
        if (self.alive) {
            field("kind", self.kind);
            field("owner", self.owner);
            field("seen_by", self.seen_by);
            field("hp", self.hp);
            field("progress", self.progress);
            field("area", self.area);
            field("finished_at", self.finished_at);
            field("worked_at", self.worked_at);
            field("mending", self.mending);
            field("mended_hp", self.mended_hp);
            field("paid", self.paid);
            field("crop", self.crop);
            field("farmer", self.farmer);
            field("production", self.production);
            field("garrison", self.garrison);
        }
    }
};

} // namespace cohort::engine
