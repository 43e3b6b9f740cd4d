#include <algorithm>
#include <map>

#include "game/render/drawing/decorations.hpp"
#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/common/tooltips.hpp"
#include "game/ui/hud/panels/edge_panels.hpp"
#include "game/ui/hud/panels/icon_rows.hpp"
#include "game/ui/widgets/panels.hpp"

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

} // namespace

void draw_production(const Hud& hud) {
    constexpr int kMostBatches = 14;
    const Batches batches = batches_of(hud.view);
    if (batches.empty()) {
        return;
    }
    const float side = ui::px(38);
    const auto row = IconRows::strip(hud.layout.viewport.top_left() + Point{ui::px(8), ui::px(6)},
                                     std::min<std::size_t>(batches.size(), kMostBatches), side);
    const ui::Panel panel{"production", row.area, {.backing = ui::Backing::None}};
    int index = 0;
    for (const auto& [kind, batch] : batches) {
        if (index == kMostBatches) {
            break;
        }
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

} // namespace cohort::game
