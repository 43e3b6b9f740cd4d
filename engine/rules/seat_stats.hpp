#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/rules/ids.hpp"
#include "engine/rules/stats.hpp"

namespace cohort::engine {

struct Rules;

/// Some technologies.
struct TechnologySet {
    static constexpr unsigned kWordBits = 64;

    std::array<std::uint64_t, 4> words{};

    [[nodiscard]] constexpr bool contains(TechnologyId id) const {
        return (words[id.index / kWordBits] >> id.index % kWordBits & 1U) != 0;
    }
    constexpr void insert(TechnologyId id) {
        words[id.index / kWordBits] |= std::uint64_t{1} << id.index % kWordBits;
    }
    constexpr void erase(TechnologyId id) {
        words[id.index / kWordBits] &= ~(std::uint64_t{1} << id.index % kWordBits);
    }
    constexpr bool operator==(const TechnologySet&) const = default;

    static void fields(auto& self, auto& field) { field("words", self.words); }
};

/// All that decides a seat's numbers. The default is nature's.
struct Advancement {
    CivilisationId civilisation;
    Age age = 1;
    TechnologySet researched;
    std::int32_t handicap_percent = 100; ///< Scales gathering, building, training and research.

    constexpr bool operator==(const Advancement&) const = default;

    static void fields(auto& self, auto& field) {
        field("civilisation", self.civilisation);
        field("age", self.age);
        field("researched", self.researched);
        field("handicap_percent", self.handicap_percent);
    }
};

struct TechnologyStats {
    Resources cost;
    std::int32_t research_ticks = 1;
};

/// One seat's numbers with every effect applied. It follows from the rules and an `Advancement`,
/// so it is shared between copies of a world and never saved.
struct SeatStats {
    std::vector<Stats> units;
    std::vector<Stats> buildings;
    std::vector<TechnologyStats> technologies;
    std::int32_t market_fee_percent = 0;
    std::int32_t tribute_fee_percent = 0;

    [[nodiscard]] const Stats& operator[](UnitKindId id) const { return units[id.index]; }
    [[nodiscard]] const Stats& operator[](BuildingKindId id) const { return buildings[id.index]; }
    [[nodiscard]] const TechnologyStats& operator[](TechnologyId id) const {
        return technologies[id.index];
    }
};

/// Applies a seat's effects. However they pile up, each number stays within its limits.
[[nodiscard]] SeatStats derive_stats(const Rules& rules, const Advancement& advancement);

/// Counts a technology as done, and moves to the age that it reaches, if any.
void learn(const Rules& rules, TechnologyId technology, Advancement& advancement);

/// Starts a seat in `age`, with the steps to it counted as done.
void start_in_age(const Rules& rules, Age age, Advancement& advancement);

} // namespace cohort::engine
