#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/rules/kinds.hpp"

namespace cohort::engine {

/// The kinds of one sort, in the order of their file.
template <class Kind>
struct KindTable {
    using Id = KindId<Kind>;

    std::vector<Kind> kinds;

    [[nodiscard]] const Kind& operator[](Id id) const { return kinds[id.index]; }
    [[nodiscard]] Kind& operator[](Id id) { return kinds[id.index]; }
    [[nodiscard]] bool contains(Id id) const { return id.index < kinds.size(); }
    [[nodiscard]] std::size_t size() const { return kinds.size(); }
    [[nodiscard]] auto begin() const { return kinds.begin(); }
    [[nodiscard]] auto end() const { return kinds.end(); }

    /// The index of a kind that lives in this table.
    [[nodiscard]] Id id_of(const Kind& kind) const {
        return Id::at(static_cast<std::size_t>(&kind - kinds.data()));
    }

    /// The kind that files call `id`, or none.
    [[nodiscard]] Id find(std::string_view id) const {
        for (const Kind& kind : kinds) {
            if (kind.id == id) {
                return id_of(kind);
            }
        }
        return {};
    }

    static void fields(auto& self, auto& field) { field("kinds", self.kinds); }
};

/// Resources are bought and sold for gold, in lots, at prices that all seats share.
struct MarketRules {
    std::int32_t lot = 0;
    Resources start_prices;      ///< Gold for a lot, before the fee.
    std::int32_t price_step = 0; ///< How far one trade moves the price.
    std::int32_t min_price = 0;
    std::int32_t max_price = 0;
    std::int32_t fee_percent = 0; ///< Before effects, like the next. Play reads `SeatStats`.
    std::int32_t tribute_fee_percent = 0;

    static void fields(auto& self, auto& field) {
        field("lot", self.lot);
        field("start_prices", self.start_prices);
        field("price_step", self.price_step);
        field("min_price", self.min_price);
        field("max_price", self.max_price);
        field("fee_percent", self.fee_percent);
        field("tribute_fee_percent", self.tribute_fee_percent);
    }
};

struct BuildRules {
    std::int32_t helper_percent = 0;       ///< What each builder after the first adds.
    std::int32_t repair_speed_percent = 0; ///< Against the speed of building.
    std::int32_t repair_cost_percent = 0;  ///< Of the price, to repair from nothing.
    std::int32_t queue_length = 0;         ///< Of one building's production.

    static void fields(auto& self, auto& field) {
        field("helper_percent", self.helper_percent);
        field("repair_speed_percent", self.repair_speed_percent);
        field("repair_cost_percent", self.repair_cost_percent);
        field("queue_length", self.queue_length);
    }
};

struct VictoryRules {
    std::int32_t wonder_ticks = 0; ///< How long a wonder must stand.
    UnitKindId king;               ///< Each seat gets one in regicide.

    static void fields(auto& self, auto& field) {
        field("wonder_ticks", self.wonder_ticks);
        field("king", self.king);
    }
};

/// Points for each 100 resources that something cost, or for each one of a thing.
struct ScoreRules {
    std::int32_t gathered_percent = 0;
    std::int32_t standing_percent = 0; ///< Units and buildings alive.
    std::int32_t destroyed_percent = 0;
    std::int32_t researched_percent = 0;
    std::int32_t per_age = 0;
    std::int32_t per_percent_explored = 0;

    static void fields(auto& self, auto& field) {
        field("gathered_percent", self.gathered_percent);
        field("standing_percent", self.standing_percent);
        field("destroyed_percent", self.destroyed_percent);
        field("researched_percent", self.researched_percent);
        field("per_age", self.per_age);
        field("per_percent_explored", self.per_percent_explored);
    }
};

struct StartingUnits {
    UnitKindId kind;
    std::int32_t count = 0;

    static void fields(auto& self, auto& field) {
        field("kind", self.kind);
        field("count", self.count);
    }
};

/// A choice of starting resources.
struct Stockpile : Named {
    Resources resources;

    static void fields(auto& self, auto& field) {
        Named::fields(self, field);
        field("resources", self.resources);
    }
};

/// What each seat has at the start on a generated map.
struct StartRules {
    BuildingKindId building;
    std::vector<StartingUnits> units;
    std::vector<Stockpile> stockpiles; ///< The first is the default.

    static void fields(auto& self, auto& field) {
        field("building", self.building);
        field("units", self.units);
        field("stockpiles", self.stockpiles);
    }
};

/// The kinds with which maps are furnished.
struct NatureRules {
    DepositKindId forest;
    DepositKindId forage;
    DepositKindId gold;
    DepositKindId stone;
    UnitKindId herd;  ///< Timid game, in groups.
    UnitKindId beast; ///< Fierce game, alone.

    static void fields(auto& self, auto& field) {
        field("forest", self.forest);
        field("forage", self.forage);
        field("gold", self.gold);
        field("stone", self.stone);
        field("herd", self.herd);
        field("beast", self.beast);
    }
};

/// All that a match knows of its game. It never changes while a match runs.
struct Rules {
    std::vector<ClassKind> classes;
    std::vector<AgeKind> ages;
    KindTable<UnitKind> units;
    KindTable<BuildingKind> buildings;
    KindTable<DepositKind> deposits;
    KindTable<ProjectileKind> projectiles;
    KindTable<Technology> technologies;
    KindTable<Civilisation> civilisations;
    MarketRules market;
    BuildRules building;
    VictoryRules victory;
    ScoreRules score;
    StartRules start;
    NatureRules nature;

    [[nodiscard]] const UnitKind& operator[](UnitKindId id) const { return units[id]; }
    [[nodiscard]] const BuildingKind& operator[](BuildingKindId id) const { return buildings[id]; }
    [[nodiscard]] const DepositKind& operator[](DepositKindId id) const { return deposits[id]; }
    [[nodiscard]] const ProjectileKind& operator[](ProjectileKindId id) const {
        return projectiles[id];
    }
    [[nodiscard]] const Technology& operator[](TechnologyId id) const { return technologies[id]; }
    [[nodiscard]] const Civilisation& operator[](CivilisationId id) const {
        return civilisations[id];
    }
    [[nodiscard]] const AgeKind& age(Age number) const { return ages[number - 1U]; }

    /// The class that files call `id`, as a set of one, or an empty set.
    [[nodiscard]] ClassSet find_class(std::string_view id) const;

    static void fields(auto& self, auto& field) {
        field("classes", self.classes);
        field("ages", self.ages);
        field("units", self.units);
        field("buildings", self.buildings);
        field("deposits", self.deposits);
        field("projectiles", self.projectiles);
        field("technologies", self.technologies);
        field("civilisations", self.civilisations);
        field("market", self.market);
        field("building", self.building);
        field("victory", self.victory);
        field("score", self.score);
        field("start", self.start);
        field("nature", self.nature);
    }
};

} // namespace cohort::engine
