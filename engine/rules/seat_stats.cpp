#include "engine/rules/seat_stats.hpp"

#include <algorithm>
#include <type_traits>

#include "engine/rules/rules.hpp"
#include "engine/rules/stat_ranges.hpp"

namespace cohort::engine {
namespace {

constexpr std::int32_t kWholePercent = 100;

std::int32_t changed(std::int32_t number, const Effect& effect) {
    std::int64_t result = effect.amount;
    if (effect.operation == Operation::Add) {
        result += number;
    } else if (effect.operation == Operation::Percent) {
        result = div_round(std::int64_t{number} * (kWholePercent + effect.amount), kWholePercent);
    }
    const StatRange range = range_of(effect.stat);
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(result, range.least, range.most));
}

void apply_to_stats(const Effect& effect, Stats& stats) {
    each_number(stats, [&](Stat stat, std::size_t part, auto& number) {
        // A change to every part leaves out those that the kind lacks, so that "+1 attack" gives a
        // spearman no arrows and "+10 cost" asks no stone for a house.
        const bool has_parts = stat == Stat::Cost || stat == Stat::Attack || stat == Stat::Armour ||
                               stat == Stat::Gather;
        const bool meant =
            effect.part == Effect::kEveryPart ? !has_parts || number != 0 : effect.part == part;
        if (stat == effect.stat && meant) {
            number =
                static_cast<std::remove_reference_t<decltype(number)>>(changed(number, effect));
        }
    });
}

template <class Kind>
void apply_to_kinds(const Effect& effect, const KindTable<Kind>& kinds,
                    const std::vector<KindId<Kind>>& named, std::vector<Stats>& stats) {
    for (const Kind& kind : kinds) {
        const KindId<Kind> id = kinds.id_of(kind);
        if ((kind.classes & effect.classes) != 0 || std::ranges::find(named, id) != named.end()) {
            apply_to_stats(effect, stats[id.index]);
        }
    }
}

void apply_to_technology(const Effect& effect, TechnologyStats& technology) {
    Stats stats;
    stats.cost = technology.cost;
    stats.make_ticks = technology.research_ticks;
    apply_to_stats(effect, stats);
    technology = {stats.cost, stats.make_ticks};
}

void apply_effect(const Effect& effect, const Rules& rules, SeatStats& seat) {
    if (effect.stat == Stat::MarketFee) {
        seat.market_fee_percent = changed(seat.market_fee_percent, effect);
    } else if (effect.stat == Stat::TributeFee) {
        seat.tribute_fee_percent = changed(seat.tribute_fee_percent, effect);
    }
    apply_to_kinds(effect, rules.units, effect.units, seat.units);
    apply_to_kinds(effect, rules.buildings, effect.buildings, seat.buildings);
    for (const TechnologyId id : effect.technologies) {
        apply_to_technology(effect, seat.technologies[id.index]);
    }
}

std::vector<const Effect*> effects_in_force(const Rules& rules, const Advancement& advancement) {
    std::vector<const Effect*> in_force;
    const auto take = [&](const std::vector<Effect>& effects) {
        for (const Effect& effect : effects) {
            if (effect.from_age <= advancement.age) {
                in_force.push_back(&effect);
            }
        }
    };
    if (advancement.civilisation) {
        take(rules[advancement.civilisation].effects);
    }
    for (const Technology& technology : rules.technologies) {
        if (advancement.researched.contains(rules.technologies.id_of(technology))) {
            take(technology.effects);
        }
    }
    return in_force;
}

void apply_handicap(std::int32_t percent, std::vector<Stats>& kinds) {
    Effect effect;
    effect.operation = Operation::Percent;
    effect.amount = percent - kWholePercent;
    for (const Stat stat : {Stat::Gather, Stat::Work}) {
        effect.stat = stat;
        for (Stats& stats : kinds) {
            apply_to_stats(effect, stats);
        }
    }
}

SeatStats stats_before_effects(const Rules& rules) {
    SeatStats seat;
    for (const UnitKind& kind : rules.units) {
        seat.units.push_back(kind.stats);
    }
    for (const BuildingKind& kind : rules.buildings) {
        seat.buildings.push_back(kind.stats);
    }
    for (const Technology& technology : rules.technologies) {
        seat.technologies.push_back({technology.cost, technology.research_ticks});
    }
    seat.market_fee_percent = rules.market.fee_percent;
    seat.tribute_fee_percent = rules.market.tribute_fee_percent;
    return seat;
}

} // namespace

SeatStats derive_stats(const Rules& rules, const Advancement& advancement) {
    SeatStats seat = stats_before_effects(rules);
    const std::vector<const Effect*> effects = effects_in_force(rules, advancement);
    for (const Operation operation : {Operation::Set, Operation::Add, Operation::Percent}) {
        for (const Effect* effect : effects) {
            if (effect->operation == operation) {
                apply_effect(*effect, rules, seat);
            }
        }
    }
    apply_handicap(advancement.handicap_percent, seat.units);
    apply_handicap(advancement.handicap_percent, seat.buildings);
    return seat;
}

void learn(const Rules& rules, TechnologyId technology, Advancement& advancement) {
    advancement.researched.insert(technology);
    advancement.age = std::max(advancement.age, rules[technology].reaches_age);
}

void start_in_age(const Rules& rules, Age age, Advancement& advancement) {
    advancement.age = age;
    for (const Technology& technology : rules.technologies) {
        if (technology.reaches_age != 0 && technology.reaches_age <= age) {
            advancement.researched.insert(rules.technologies.id_of(technology));
        }
    }
}

} // namespace cohort::engine
