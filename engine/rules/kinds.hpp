#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/fixed.hpp"
#include "engine/rules/effect.hpp"
#include "engine/rules/ids.hpp"
#include "engine/rules/resources.hpp"
#include "engine/rules/stats.hpp"

namespace cohort::engine {

inline constexpr int kGridColumns = 5;
inline constexpr int kGridRows = 3;
/// The key of each slot of the command grid. In a building's panel the last column is kept for its
/// orders, and on a page of buildings the last slot for going back.
inline constexpr std::string_view kSlotKeys = "QWERTASDFGZXCVB";

/// A place in the command grid: row * kGridColumns + column, from the top left.
using Slot = std::uint8_t;

/// What every entry of the rules has: the id that files use, and what players read.
struct Named {
    std::string id;
    std::string name;
    std::string description;

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("name", self.name);
        field("description", self.description);
    }
};

/// What a seat needs before it may train, build or research something.
struct Requirements {
    Age age = 1;
    CivilisationId civilisation; ///< None: open to all.
    TechnologyId technology;
    BuildingKindId building; ///< A finished one.

    static void fields(auto& self, auto& field) {
        field("age", self.age);
        field("civilisation", self.civilisation);
        field("technology", self.technology);
        field("building", self.building);
    }
};

/// What unit and building kinds share.
struct EntityKind : Named {
    std::string model;
    ClassSet classes = 0;
    Stats stats; ///< Before effects. Play reads `SeatStats`.
    Requirements needs;
    Slot slot = 0;
    ProjectileKindId projectile;   ///< None in melee.
    std::int32_t windup_ticks = 0; ///< From the start of an attack to the blow or the release.
    ClassSet prefers = 0;          ///< Targets that it picks before others.
    ClassSet only_attacks = 0;     ///< If any, it picks no other target by itself.
    bool friendly_fire = false;    ///< Its splash hurts friends too.
    /// It gathers as this deposit: a farm while it stands, an animal once killed.
    DepositKindId deposit;

    static void fields(auto& self, auto& field) {
        Named::fields(self, field);
        field("model", self.model);
        field("classes", self.classes);
        field("stats", self.stats);
        field("needs", self.needs);
        field("slot", self.slot);
        field("projectile", self.projectile);
        field("windup_ticks", self.windup_ticks);
        field("prefers", self.prefers);
        field("only_attacks", self.only_attacks);
        field("friendly_fire", self.friendly_fire);
        field("deposit", self.deposit);
    }
};

/// How a unit behaves when left alone.
enum class Temper : std::uint8_t {
    Soldier,  ///< Attacks enemies in sight.
    Civilian, ///< Starts no fight.
    Timid,    ///< A wild animal that runs when hurt.
    Fierce,   ///< A wild animal that fights back.
};

/// What files and bots call each temper, in the order of the enum.
inline constexpr std::array<std::string_view, 4> kTemperIds{"soldier", "civilian", "timid",
                                                            "fierce"};

struct UnitKind : EntityKind {
    BuildingKindId trained_at; ///< None: it cannot be trained.
    Temper temper = Temper::Soldier;
    Fixed radius{};                  ///< In tiles.
    std::int32_t formation_rank = 0; ///< Lower ranks march in front.
    std::int32_t garrison_shots = 0; ///< Added to the volley of a building that it is in.

    static void fields(auto& self, auto& field) {
        EntityKind::fields(self, field);
        field("trained_at", self.trained_at);
        field("temper", self.temper);
        field("radius", self.radius);
        field("formation_rank", self.formation_rank);
        field("garrison_shots", self.garrison_shots);
    }
};

/// Which of a builder's pages offers a building.
enum class BuildPage : std::uint8_t { None, Economy, Military };

/// Who may walk over a finished building.
enum class Passage : std::uint8_t { Nobody, Team, Everyone };

struct BuildingKind : EntityKind {
    BuildPage page = BuildPage::None;
    std::int32_t size_tiles = 1; ///< Along each side.
    Passage passage = Passage::Nobody;
    ResourceSet drop_off;
    ClassSet shelters = 0;       ///< Units that may garrison in it.
    std::int32_t max_shots = 0;  ///< The largest volley, garrison included.
    bool wall = false;           ///< Placed by dragging, and joins up with neighbouring walls.
    bool market = false;         ///< Lets its owner trade and send tribute.
    bool bell = false;           ///< Can ring the town bell.
    bool wonder = false;         ///< Wins the match if it stands long enough.
    bool vital = false;          ///< Keeps its owner from being conquered.
    bool counts_for_age = false; ///< See `Technology::needs_buildings`.

    static void fields(auto& self, auto& field) {
        EntityKind::fields(self, field);
        field("page", self.page);
        field("size_tiles", self.size_tiles);
        field("passage", self.passage);
        field("drop_off", self.drop_off);
        field("shelters", self.shelters);
        field("max_shots", self.max_shots);
        field("wall", self.wall);
        field("market", self.market);
        field("bell", self.bell);
        field("wonder", self.wonder);
        field("vital", self.vital);
        field("counts_for_age", self.counts_for_age);
    }
};

/// Something that is gathered: a tree, a mine, a carcass, a farm's crop.
struct DepositKind : Named {
    std::string model;
    Resource resource = Resource::Food;
    std::int32_t amount = 0; ///< On one tile. Farms and animals have their own `yield`.
    bool blocks = true;      ///< Nobody can walk through it.
    std::int32_t decay_per_minute = 0;

    static void fields(auto& self, auto& field) {
        Named::fields(self, field);
        field("model", self.model);
        field("resource", self.resource);
        field("amount", self.amount);
        field("blocks", self.blocks);
        field("decay_per_minute", self.decay_per_minute);
    }
};

struct ProjectileKind : Named {
    std::string model;
    Fixed speed_per_tick{};
    std::int32_t arc_percent = 0; ///< The height of its flight, against the length. Only drawn.

    static void fields(auto& self, auto& field) {
        Named::fields(self, field);
        field("model", self.model);
        field("speed_per_tick", self.speed_per_tick);
        field("arc_percent", self.arc_percent);
    }
};

/// Technologies that share a slot form a line: the panel offers the first that is not yet done.
struct Technology : Named {
    std::string icon; ///< The name of a glyph, or else of a model.
    Resources cost;   ///< Before effects. Play reads `SeatStats`.
    std::int32_t research_ticks = 1;
    BuildingKindId researched_at;
    Slot slot = 0;
    Requirements needs;
    /// How many different finished buildings of `needs.age` with `counts_for_age` it takes.
    std::int32_t needs_buildings = 0;
    Age reaches_age = 0; ///< Zero unless it is the step to an age.
    std::vector<Effect> effects;

    static void fields(auto& self, auto& field) {
        Named::fields(self, field);
        field("icon", self.icon);
        field("cost", self.cost);
        field("research_ticks", self.research_ticks);
        field("researched_at", self.researched_at);
        field("slot", self.slot);
        field("needs", self.needs);
        field("needs_buildings", self.needs_buildings);
        field("reaches_age", self.reaches_age);
        field("effects", self.effects);
    }
};

struct Civilisation : Named {
    std::vector<std::string> bonuses; ///< Its effects in words, a line each.
    std::vector<Effect> effects;
    Resources extra_resources; ///< At the start.

    static void fields(auto& self, auto& field) {
        Named::fields(self, field);
        field("bonuses", self.bonuses);
        field("effects", self.effects);
        field("extra_resources", self.extra_resources);
    }
};

struct AgeKind : Named {};

/// A sort of thing that attacks, armour and effects can single out, such as cavalry.
struct ClassKind : Named {
    bool universal = false; ///< Everything has it: a way of being hurt, such as melee or pierce.

    static void fields(auto& self, auto& field) {
        Named::fields(self, field);
        field("universal", self.universal);
    }
};

} // namespace cohort::engine
