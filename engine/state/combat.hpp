#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/state/order.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// Why a unit has its target.
enum class Motive : std::uint8_t {
    Own,     ///< It chose the target, and may choose a better one.
    Ordered, ///< It keeps at it until one of them is dead.
    Breach,  ///< The target stands in the way of where it was going.
    Count,
};

/// The state of a weapon, a unit's or a building's.
struct Weapon {
    Target target;
    Tick ready_at = 0; ///< When the next attack may begin.

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("ready_at", self.ready_at);
    }
};

/// A unit's part in fighting. A healer's target is its patient.
struct Fighter {
    static constexpr Tick kNever = -1'000'000;

    Weapon weapon;
    Tick swung_at = kNever; ///< When its latest attack began.
    Vec post;               ///< Where it stood before it went after an enemy.
    Vec patrol_end;         ///< The end of its patrol that its order does not name.
    Stance stance = Stance::Aggressive;
    Motive motive = Motive::Own;
    bool winding_up = false; ///< The blow that began at `swung_at` has yet to fall.
    bool away = false;       ///< It has left its post to fight.
    bool searching = false;  ///< Its target is in the fog, and it walks to where that was seen.

    bool has_news = false; ///< It has yet to tell its neighbours of its target.

    /// A blow that never falls costs no reload.
    void call_off_blow() {
        if (winding_up) {
            weapon.ready_at = swung_at;
            swung_at = kNever;
        }
        winding_up = false;
    }

    static void fields(auto& self, auto& field) {
        field("weapon", self.weapon);
        field("swung_at", self.swung_at);
        field("post", self.post);
        field("patrol_end", self.patrol_end);
        field("stance", self.stance);
        field("motive", self.motive);
        field("winding_up", self.winding_up);
        field("away", self.away);
        field("searching", self.searching);
        field("has_news", self.has_news);
    }
};

/// Whose numbers a blow has: those of a unit kind, or else of a building kind. It outlives the
/// attacker, as an arrow does.
struct Striker {
    Target who;
    Seat seat;
    UnitKindId unit_kind;
    BuildingKindId building_kind;

    static void fields(auto& self, auto& field) {
        field("who", self.who);
        field("seat", self.seat);
        field("unit_kind", self.unit_kind);
        field("building_kind", self.building_kind);
    }
};

/// Flies to a point on the ground, and hurts whoever is there when it lands.
struct Projectile {
    Vec from;
    Vec to;
    Tick launched_at = 0;
    Tick lands_at = 0;
    Target target;
    Striker striker;
    ProjectileKindId kind;

    static void fields(auto& self, auto& field) {
        field("from", self.from);
        field("to", self.to);
        field("launched_at", self.launched_at);
        field("lands_at", self.lands_at);
        field("target", self.target);
        field("striker", self.striker);
        field("kind", self.kind);
    }
};

/// Every fight in the world.
struct Combat {
    static constexpr Tick kAsleep = INT32_MAX;

    std::vector<Fighter> fighters; ///< By unit slot.
    /// By unit slot: when each next needs attention. Apart, so that a tick skims past the rest.
    std::vector<Tick> wakes_at;
    std::vector<Weapon> defences; ///< By building slot.
    std::vector<Projectile> projectiles;

    [[nodiscard]] const Fighter& operator[](UnitId unit) const { return fighters[unit.slot]; }

    static void fields(auto& self, auto& field) {
        field("fighters", self.fighters);
        field("wakes_at", self.wakes_at);
        field("defences", self.defences);
        field("projectiles", self.projectiles);
    }
};

} // namespace cohort::engine
