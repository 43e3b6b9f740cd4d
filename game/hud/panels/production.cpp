#include <algorithm>
#include <map>

#include "game/hud/explanation.hpp"
#include "game/hud/panels/icon_rows.hpp"
#include "game/hud/panels/margins.hpp"
#include "game/hud/pictures.hpp"
#include "game/render/decorations.hpp"
#include "game/widgets/panels.hpp"

namespace cohort::game {
namespace {

/// All the jobs of one kind.
struct Batch {
    engine::Job job;
    Selection where;
    int count = 0;
    bool repeats = false;
    std::int32_t progress = 0; ///< Of the one that is furthest on.
    engine::Refusal held_up = engine::Refusal::None;
};

using Batches = std::map<std::pair<engine::UnitKindId, engine::TechnologyId>, Batch>;

Batches batches_of(const engine::View& view) {
    Batches batches;
    for (const engine::BuildingView& building : view.buildings) {
        const engine::Production& production = building.production;
        if (building.owner != view.seat) {
            continue;
        }
        if (production.repeat) {
            // It shows even while it waits for food, when nothing is queued.
            Batch& batch = batches[{production.repeat, {}}];
            batch.job = {.unit = production.repeat};
            batch.repeats = true;
            batch.where.buildings.push_back(building.id);
            batch.held_up = production.queue.empty() ? std::max(batch.held_up, production.held_up)
                                                     : batch.held_up;
        }
        for (const engine::Job& job : production.queue) {
            Batch& batch = batches[{job.unit, job.technology}];
            batch.job = job;
            ++batch.count;
            if (!batch.where.contains(building.id)) {
                batch.where.buildings.push_back(building.id);
            }
            if (&job == &production.queue.front()) {
                batch.progress = std::max(batch.progress, production.progress);
                batch.held_up = std::max(batch.held_up, production.held_up);
            }
        }
    }
    return batches;
}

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

Rect strip_at(Point corner, std::size_t icons, float side) {
    return {corner.x, corner.y, (side + IconRows::kGapPx) * static_cast<float>(icons), side};
}

} // namespace

void draw_production(const Hud& hud) {
    constexpr std::size_t kMostBatches = 14;
    const Batches batches = batches_of(hud.view);
    if (batches.empty()) {
        return;
    }
    const float side = ui::px(38);
    const IconRows row{strip_at(hud.layout.field.top_left() + Point{ui::px(8), ui::px(6)},
                                std::min(batches.size(), kMostBatches), side),
                       side};
    const ui::Panel panel{"production", row.area, {.backing = ui::Backing::None}};
    int index = 0;
    for (const auto& [kind, batch] : batches) {
        const Rect rect = row[index++];
        ui::IconButton face = picture_of(hud, rect, purchase_of(batch.job));
        face.count = batch.count > 1 ? batch.count : 0;
        face.bar = fraction_done(batch.progress);
        face.bar_colour = ui::kGold;
        face.wanting = batch.held_up != engine::Refusal::None;
        const ui::IconTouch touch = ui::icon_button(rect, face);
        if (batch.repeats) {
            ui::draw_glyph({rect.centre().x, rect.y, side / 2, side / 2}, "repeat");
        }
        if (touch.hovered) {
            const ui::Tooltip tooltip;
            explain(hud, {.command = purchase_of(batch.job), .refusal = batch.held_up});
        }
        if (touch.clicked) {
            if (hud.commander.selection() == batch.where) {
                hud.camera.look_at(world_point(*whereabouts(hud.view, batch.where)));
            }
            hud.commander.select(batch.where);
        }
    }
}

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
    const IconRows row{
        strip_at(hud.layout.selection.top_left() + Point{ui::px(6), -side - ui::px(4)},
                 numbers.size(), side),
        side};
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
