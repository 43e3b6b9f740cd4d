#include "game/ui/hud/panels/queue_view.hpp"

#include <algorithm>

#include "game/base/text/text.hpp"
#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/hud/panels/icon_rows.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

const char* job_name(const Hud& hud, const engine::Job& job) {
    return job.unit ? name_of((*hud.view.rules)[job.unit])
                    : name_of((*hud.view.rules)[job.technology]);
}

bool clicked_with_hint(const Hud& hud, Rect rect, const ui::IconButton& face, const char* title,
                       const char* hint) {
    const ui::IconTouch touch = ui::icon_button(rect, face);
    const bool ours = hud.commander.in_command(hud.view);
    if (touch.hovered) {
        const ui::Tooltip tooltip;
        ui::label(title, {.font = Font::Bold, .colour = ui::kGold});
        ui::paragraph(ours ? hint : "", {.font = Font::Small});
    }
    return ours && (touch.clicked || touch.right_clicked);
}

/// The jobs from `first` on, `count` of them and all alike, as one icon.
void show_jobs(const Hud& hud, Rect rect, const engine::BuildingView& building, int first,
               int count) {
    const engine::Job& job = building.production.queue.at(first);
    ui::IconButton face = picture_of(hud, rect, purchase_of(job));
    face.count = count > 1 ? count : 0;
    if (clicked_with_hint(hud, rect, face, job_name(hud, job),
                          tr("Click to cancel one for a full refund, Shift-click for all."))) {
        // Once the last of them has gone, the same command names the one before it.
        const engine::Command cancel =
            engine::cancel_command(building.id, building.production.queue, first + count - 1);
        for (int cancelled = 0; cancelled < (hud.held.shift ? count : 1); ++cancelled) {
            hud.commander.give(cancel);
        }
    }
}

void show_present_job(const Hud& hud, Rect area, const engine::BuildingView& building) {
    const engine::Production& production = building.production;
    const float side = ui::px(38);
    const Rect words{area.x + side + ui::px(8), area.y,
                     std::min(ui::px(260), area.width - side - ui::px(8)), ui::px(20)};
    const engine::Job job = production.queue.empty() ? engine::Job{.unit = production.repeat}
                                                     : production.queue.front();
    if (production.queue.empty()) {
        ui::draw_glyph({area.x, area.y, side, side}, "repeat");
    } else {
        show_jobs(hud, {area.x, area.y, side, side}, building, 0, 1);
    }
    if (production.held_up != engine::Refusal::None) {
        ui::draw_text(words, refusal_text(hud.view, {purchase_of(job), production.held_up}),
                      {.font = Font::Small, .colour = ui::kBad});
    } else {
        ui::draw_text(words,
                      tr("{}: {}%", job_name(hud, job), engine::percent_of(production.progress)),
                      {.font = Font::Small});
    }
    ui::draw_bar({words.x, words.y + ui::px(23), words.width, ui::px(11)},
                 fraction_done(production.progress), ui::kGold);
}

void show_waiting_jobs(const Hud& hud, const IconRows& rows, const engine::BuildingView& building) {
    const std::vector<engine::Job>& queue = building.production.queue;
    int first = 1;
    for (int icon = 0; first < std::ssize(queue) && icon < rows.capacity(); ++icon) {
        int count = 1;
        while (first + count < std::ssize(queue) && queue[first].unit &&
               queue[first + count].unit == queue[first].unit) {
            ++count;
        }
        show_jobs(hud, rows[icon], building, first, count);
        first += count;
    }
}

void show_garrison(const Hud& hud, const IconRows& rows, const engine::BuildingView& building) {
    const bool by_kind = std::ssize(building.garrison) > rows.capacity();
    Selection rest{.units = building.garrison};
    forget_the_lost(hud.view, rest);
    for (int icon = 0; !rest.empty() && icon < rows.capacity(); ++icon) {
        const engine::UnitView& unit = *hud.view.find(rest.units.front());
        const Selection kin = alike(hud.view, unit.id, rest);
        const Selection shown = by_kind ? kin : Selection::of(unit.id);
        ui::IconButton face = picture_of(hud, rows[icon], unit.kind, unit.owner);
        face.count = shown.size() > 1 ? static_cast<int>(shown.size()) : 0;
        show_health(face, unit.hp, unit.max_hp);
        if (clicked_with_hint(hud, rows[icon], face, name_of((*hud.view.rules)[unit.kind]),
                              tr("Click to let one out, Shift-click for all of its kind."))) {
            hud.commander.give(
                {.type = engine::CommandType::Ungarrison,
                 .units = hud.held.shift
                              ? alike(hud.view, unit.id, {.units = building.garrison}).units
                              : std::vector{unit.id}});
        }
        rest = without(rest, shown);
    }
}

} // namespace

bool draw_queue_and_garrison(const Hud& hud, Rect area, const engine::BuildingView& building) {
    const bool works = !building.production.queue.empty() || building.production.repeat;
    Rect rest = area;
    if (works) {
        const float side = ui::px(building.garrison.empty() ? 38 : 29);
        show_present_job(hud, area, building);
        show_waiting_jobs(hud, {{area.x, area.y + ui::px(40), area.width, side}, side}, building);
        rest = {area.x, area.y + ui::px(42) + side, area.width, side};
    }
    show_garrison(hud, {rest, ui::px(works ? 29 : 38)}, building);
    return works || !building.garrison.empty();
}

} // namespace cohort::game
