#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "engine/economy/purchasing.hpp"
#include "engine/rules/seat_stats.hpp"
#include "engine/rules/setup.hpp"
#include "engine/rules/validate.hpp"
#include "engine/serial/hasher.hpp"
#include "engine/state/player.hpp"
#include "game/base/files/folders.hpp"
#include "game/content/scenario_loader.hpp"
#include "game/content/toml/document.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {
namespace {

using namespace engine;

const Rules& content() {
    return *shipped_rules();
}

/// A player who builds and researches whatever the command panel offers, until nothing is left.
class Completionist {
public:
    explicit Completionist(CivilisationId civilisation) {
        player_.advancement.civilisation = civilisation;
        player_.stats = std::make_shared<SeatStats>(derive_stats(content(), player_.advancement));
        player_.stock.amounts.fill(limits::kAmount);
        player_.finished_buildings[content().start.building.index] = 1;
        while (take_offers()) {
        }
    }

    [[nodiscard]] bool can_have(const UnitKind& unit) const {
        return is_offered(content().units.id_of(unit)) && player_.count(unit.trained_at) > 0;
    }
    [[nodiscard]] bool can_have(const BuildingKind& building) const {
        return is_offered(content().buildings.id_of(building));
    }
    [[nodiscard]] bool can_have(const Technology& technology) const {
        return player_.advancement.researched.contains(content().technologies.id_of(technology));
    }

private:
    [[nodiscard]] bool is_offered(auto id) const {
        return check_purchase(content(), player_, id) == Refusal::None;
    }

    /// False if there was nothing new.
    bool take_offers() {
        bool taken = false;
        for (const BuildingKind& building : content().buildings) {
            const BuildingKindId id = content().buildings.id_of(building);
            if (is_offered(id) && player_.count(id) == 0) {
                player_.finished_buildings[id.index] = 1;
                taken = true;
            }
        }
        for (const Technology& technology : content().technologies) {
            const TechnologyId id = content().technologies.id_of(technology);
            if (is_offered(id) && player_.count(technology.researched_at) > 0) {
                learn(content(), id, player_.advancement);
                taken = true;
            }
        }
        return taken;
    }

    Player player_;
};

/// The ids of what is open to a civilisation, but out of its reach.
std::vector<std::string> out_of_reach(const auto& kinds, CivilisationId civilisation) {
    const Completionist player{civilisation};
    std::vector<std::string> ids;
    for (const auto& kind : kinds) {
        const bool open = !kind.needs.civilisation || kind.needs.civilisation == civilisation;
        if (open && !player.can_have(kind)) {
            ids.push_back(kind.id);
        }
    }
    return ids;
}

std::uint64_t hash_numbers(const Advancement& advancement) {
    const SeatStats stats = derive_stats(content(), advancement);
    std::uint64_t sum =
        serial::hash_of(stats.units) + serial::hash_of(stats.buildings) +
        serial::hash_of(std::array{stats.market_fee_percent, stats.tribute_fee_percent});
    for (const TechnologyStats& technology : stats.technologies) {
        sum += serial::hash_of(technology.cost);
    }
    return sum;
}

Scenario shipped_scenario(std::string_view file) {
    return load_scenario(assets_folder() / "scenarios" / file, content()).value();
}

TEST(ShippedRules, EveryCivilisationCanReachEverythingFromTheCommandPanel) {
    ASSERT_EQ(content().civilisations.size(), 4U);
    for (const Civilisation& civilisation : content().civilisations) {
        SCOPED_TRACE(civilisation.id);
        const CivilisationId id = content().civilisations.id_of(civilisation);
        const auto its_own = [&](const auto& kind) { return kind.needs.civilisation == id; };

        EXPECT_THAT(out_of_reach(content().units, id),
                    testing::UnorderedElementsAre("king", "deer", "boar"));
        EXPECT_THAT(out_of_reach(content().buildings, id), testing::IsEmpty());
        EXPECT_THAT(out_of_reach(content().technologies, id), testing::IsEmpty());
        EXPECT_EQ(std::ranges::count_if(content().units, its_own), 1);
        EXPECT_EQ(std::ranges::count_if(content().technologies, its_own), 1);
    }
}

TEST(ShippedRules, NoTwoButtonsClashSoEachKeepsTheKeyInItsFile) {
    TomlValue all;
    for (const auto& file : std::filesystem::directory_iterator{assets_folder() / "rules"}) {
        lay_over(all, load_toml(file.path()).value());
    }
    const auto check = [&](std::string_view section, const auto& kinds) {
        for (const auto& kind : kinds) {
            const TomlValue* key = all.find(section)->find(kind.id)->find("key");
            EXPECT_EQ(kSlotKeys.substr(kind.slot, 1), key == nullptr ? "Q" : key->text) << kind.id;
            EXPECT_THAT(kind.description, testing::EndsWith(".")) << kind.id;
        }
    };
    check("units", content().units);
    check("buildings", content().buildings);
    check("technologies", content().technologies);
}

TEST(ShippedRules, EveryTechnologyAndCivilisationChangesSomething) {
    const std::uint64_t plain = hash_numbers({});
    for (const Technology& technology : content().technologies) {
        Advancement advancement;
        learn(content(), content().technologies.id_of(technology), advancement);
        EXPECT_TRUE(advancement.age > 1 || hash_numbers(advancement) != plain) << technology.id;
    }
    for (const Civilisation& civilisation : content().civilisations) {
        EXPECT_NE(hash_numbers({.civilisation = content().civilisations.id_of(civilisation)}),
                  plain);
    }
}

TEST(ShippedScenarios, AllLoadAndWouldBeAcceptedByAJoiner) {
    for (const auto& file : std::filesystem::directory_iterator{assets_folder() / "scenarios"}) {
        const Result<Scenario> scenario = load_scenario(file.path(), content());
        ASSERT_TRUE(scenario) << scenario.error().message;
        MatchSetup setup;
        use_scenario(setup, *scenario);
        EXPECT_EQ(find_fault(setup, content()), std::nullopt) << file.path();
    }
}

TEST(ShippedScenarios, TheBattleHas250FightersUnderOrders) {
    int fighters = 0;
    const Scenario battle = shipped_scenario("battle.toml");
    for (const ScenarioUnits& units : battle.units) {
        const bool ordered =
            std::ranges::count(battle.orders, units.group, &ScenarioOrder::group) > 0;
        fighters += ordered && content()[units.kind].stats.armed() ? units.count : 0;
    }
    EXPECT_EQ(fighters, 250);
}

TEST(ShippedScenarios, TheShowcaseHasEveryKind) {
    const Scenario showcase = shipped_scenario("showcase.toml");
    const auto count_kinds = [](const auto& placed) {
        std::set<int> kinds;
        for (const auto& entry : placed) {
            kinds.insert(entry.kind.index);
        }
        return kinds.size();
    };
    EXPECT_EQ(count_kinds(showcase.units), content().units.size());
    EXPECT_EQ(count_kinds(showcase.buildings), content().buildings.size());
}

} // namespace
} // namespace cohort::game
