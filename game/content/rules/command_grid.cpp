#include <algorithm>

#include "game/base/text/text.hpp"
#include "game/content/rules/readers.hpp"

namespace cohort::game {
namespace {

using engine::kSlotKeys;

constexpr engine::Slot kNoSlot = kSlotKeys.size();

// The slots that the screen leaves to the rules, in the order in which free ones are given out.
constexpr std::string_view kBuildPageKeys = "QWERTASDFGZXCV";
constexpr std::string_view kProductionKeys = "QWERASDFZXCV";
constexpr std::string_view kMarketKeys = "QWERFV";

/// Something that wants a slot in one panel.
struct SlotClaim {
    const TomlValue* source;
    engine::Slot* slot;
    engine::CivilisationId civilisation;
    engine::TechnologyId technology;
};

bool follows(engine::TechnologyId later, engine::TechnologyId earlier, const engine::Rules& rules) {
    for (std::size_t steps = 0; later && earlier && steps < rules.technologies.size(); ++steps) {
        later = rules[later].needs.technology;
        if (later == earlier) {
            return true;
        }
    }
    return false;
}

/// Whether one player could be offered both at once.
bool compete(const SlotClaim& a, const SlotClaim& b, const engine::Rules& rules) {
    const bool foreign = a.civilisation && b.civilisation && a.civilisation != b.civilisation;
    return !foreign && !follows(a.technology, b.technology, rules) &&
           !follows(b.technology, a.technology, rules);
}

void arrange_panel(const std::vector<SlotClaim>& buttons, std::string_view keys,
                   const engine::Rules& rules) {
    std::vector<SlotClaim> placed;
    const auto try_slot = [&](const SlotClaim& button, std::size_t slot) {
        const bool free = std::ranges::none_of(placed, [&](const SlotClaim& other) {
            return *other.slot == slot && compete(button, other, rules);
        });
        if (free) {
            *button.slot = static_cast<engine::Slot>(slot);
            placed.push_back(button);
        }
        return free;
    };
    std::vector<SlotClaim> waiting;
    for (const SlotClaim& button : buttons) {
        const engine::Slot wanted = *button.slot;
        if (wanted != kNoSlot && keys.find(kSlotKeys[wanted]) == std::string_view::npos) {
            refuse(
                button.source->find("key")->place,
                tr("the key {} is kept for orders here; use one of {}", kSlotKeys[wanted], keys));
        }
        if (wanted == kNoSlot || !try_slot(button, wanted)) {
            waiting.push_back(button);
        }
    }
    for (const SlotClaim& button : waiting) {
        if (std::ranges::none_of(keys,
                                 [&](char key) { return try_slot(button, kSlotKeys.find(key)); })) {
            refuse(button.source->place,
                   tr("there is no room for '{}' in its command grid, whose {} places are taken",
                      button.source->key, keys.size()));
        }
    }
}

const TomlValue* source_of(const TomlValue& all, std::string_view section,
                           const engine::Named& kind) {
    return all.find(section)->find(kind.id);
}

std::vector<SlotClaim> buttons_in(engine::BuildingKindId building, const TomlValue& all,
                                  engine::Rules& rules) {
    std::vector<SlotClaim> buttons;
    for (engine::UnitKind& unit : rules.units.kinds) {
        if (unit.trained_at == building) {
            buttons.push_back({source_of(all, "units", unit), &unit.slot, unit.needs.civilisation});
        }
    }
    for (engine::Technology& technology : rules.technologies.kinds) {
        if (technology.researched_at == building) {
            buttons.push_back({source_of(all, "technologies", technology), &technology.slot,
                               technology.needs.civilisation,
                               rules.technologies.id_of(technology)});
        }
    }
    return buttons;
}

std::vector<SlotClaim> buttons_on(engine::BuildPage page, const TomlValue& all,
                                  engine::Rules& rules) {
    std::vector<SlotClaim> buttons;
    for (engine::BuildingKind& building : rules.buildings.kinds) {
        if (building.page == page) {
            buttons.push_back({source_of(all, "buildings", building), &building.slot,
                               building.needs.civilisation});
        }
    }
    return buttons;
}

void refuse_circles(const TomlValue& all, const engine::Rules& rules) {
    for (const engine::Technology& technology : rules.technologies) {
        const engine::TechnologyId id = rules.technologies.id_of(technology);
        if (follows(id, id, rules)) {
            const auto link_from = [&](const engine::Technology& from) {
                return source_of(all, "technologies", from)->find("needs_technology");
            };
            const TomlValue* latest = link_from(technology);
            for (auto next = technology.needs.technology; next != id;
                 next = rules[next].needs.technology) {
                const TomlValue* link = link_from(rules[next]);
                latest = link->place.layer > latest->place.layer ? link : latest;
            }
            refuse(latest->place,
                   tr("'needs_technology' leads in a circle back to '{}'", technology.id));
        }
    }
}

} // namespace

engine::Slot read_slot(const TomlTable& table) {
    const TomlValue* value = table.find("key");
    if (value == nullptr) {
        return kNoSlot;
    }
    constexpr std::string_view kLowerKeys = "qwertasdfgzxcvb";
    const std::string& key = read_text(*value);
    const std::size_t slot = std::min(kSlotKeys.find(key), kLowerKeys.find(key));
    if (key.size() != 1 || slot == std::string_view::npos) {
        refuse(value->place, tr("'key' must be one letter of {}", kSlotKeys));
    }
    return static_cast<engine::Slot>(slot);
}

void arrange_command_grid(const TomlValue& all, engine::Rules& rules) {
    refuse_circles(all, rules);
    for (const engine::BuildPage page : {engine::BuildPage::Economy, engine::BuildPage::Military}) {
        arrange_panel(buttons_on(page, all, rules), kBuildPageKeys, rules);
    }
    for (engine::BuildingKind& building : rules.buildings.kinds) {
        arrange_panel(buttons_in(rules.buildings.id_of(building), all, rules),
                      building.market ? kMarketKeys : kProductionKeys, rules);
        building.slot = building.page == engine::BuildPage::None ? 0 : building.slot;
    }
    for (engine::UnitKind& unit : rules.units.kinds) {
        unit.slot = unit.trained_at ? unit.slot : 0;
    }
}

} // namespace cohort::game
