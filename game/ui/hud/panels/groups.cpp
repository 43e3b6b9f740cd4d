#include <map>

#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/panels/edge_panels.hpp"
#include "game/ui/hud/panels/icon_rows.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

/// One of the kind that there are most of. Null if there are no units.
const engine::UnitView* typical_unit(const engine::View& view, const Selection& group) {
    std::map<engine::UnitKindId, int> counts;
    const engine::UnitView* typical = nullptr;
    for (const engine::UnitId id : group.units) {
        const engine::UnitView* unit = view.find(id);
        const int count = ++counts[unit->kind];
        typical = typical == nullptr || count > counts[typical->kind] ? unit : typical;
    }
    return typical;
}

} // namespace

void draw_groups(const Hud& hud) {
    std::vector<int> numbers;
    for (int number = 0; number < kGroups; ++number) {
        if (!hud.commander.group(number).empty()) {
            numbers.push_back(number);
        }
    }
    if (numbers.empty()) {
        return;
    }
    const float side = ui::px(38);
    const auto row =
        IconRows::strip(hud.layout.selection.top_left() + Point{ui::px(6), -side - ui::px(4)},
                        numbers.size(), side);
    const ui::Panel panel{"groups", row.area, {.backing = ui::Backing::None}};
    int index = 0;
    for (const int number : numbers) {
        const Rect rect = row[index++];
        const Selection& group = hud.commander.group(number);
        const engine::UnitView* unit = typical_unit(hud.view, group);
        ui::IconButton face =
            unit != nullptr
                ? picture_of(hud, rect, unit->kind, unit->owner)
                : picture_of(hud, rect, hud.view.find(group.first().building)->kind, hud.view.seat);
        const std::string key = chord_label(hud.preferences.keys.chord(KeyAction::Group + number));
        face.key = key;
        face.count = static_cast<int>(group.size());
        face.chosen = group == hud.commander.selection();
        if (key_button(hud, rect, KeyAction::Group + number, face)) {
            hud.commander.key(hud.view, KeyAction::Group + number, hud.held, face.chosen);
        }
    }
}

} // namespace cohort::game
