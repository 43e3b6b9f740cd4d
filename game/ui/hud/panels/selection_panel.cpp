#include "game/ui/hud/panels/selection_panel.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/common/tooltips.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/hud/panels/icon_rows.hpp"
#include "game/ui/hud/panels/queue_view.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kPortraitUnits = 80;
constexpr float kCardUnits = 296;

Rect portrait_rect(Rect area) {
    return {area.x, area.y, ui::px(kPortraitUnits), ui::px(kPortraitUnits)};
}

Rect right_of(Rect area, float units) {
    return {area.x + ui::px(units), area.y, area.width - ui::px(units), area.height};
}

/// Draws the portrait with a reading below, and leaves ImGui's cursor beside it under the name.
void begin_card(Rect area, const ui::IconButton& face, std::string_view name,
                std::string_view reading) {
    const Rect portrait = portrait_rect(area);
    ui::draw_icon(portrait, face);
    ui::draw_text({portrait.x - ui::px(6), portrait.y + portrait.height,
                   portrait.width + ui::px(12), area.height - portrait.height + ui::px(2)},
                  reading, {.font = Font::Small, .align = ui::Align::Centre});
    ImGui::SetCursorScreenPos({portrait.x + portrait.width + ui::px(12), area.y - ui::px(2)});
    ImGui::BeginGroup();
    ui::label(name, {.font = Font::Bold, .colour = ui::kGold});
}

void show_owner(const Hud& hud, engine::Seat owner) {
    std::string text = owner == engine::kNature ? tr("Wild") : seat_name(hud.view, owner);
    if (hud.view.is_enemy(owner)) {
        text = tr("{} (enemy)", text);
    } else if (owner != hud.view.seat && hud.view.is_ally(owner)) {
        text = tr("{} (ally)", text);
    }
    ui::draw_text(ui::reserve(ui::px(kCardUnits - kPortraitUnits - 20), ui::px(17)), text,
                  {.font = Font::Small, .colour = ui::legible(seat_colour(hud.view, owner))});
}

void show_figures(const Hud& hud, const engine::Stats& stats) {
    for (const StatLine& figure : figures_of(*hud.view.rules, stats)) {
        ui::glyph_label(figure.glyph, figure.value, {.font = Font::Small});
        ui::hint(figure.meaning);
        ImGui::SameLine(0, ui::px(9));
    }
    ImGui::NewLine();
}

void show_description(Rect area, const engine::Named& kind) {
    ImGui::SetCursorScreenPos({area.x, area.y});
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + std::min(area.width, ui::px(420)));
    ui::paragraph(tr(kind.description.c_str()), {.font = Font::Small, .colour = ui::kFaint});
    ImGui::PopTextWrapPos();
}

void show_unit(const Hud& hud, Rect area, const engine::UnitView& unit) {
    const engine::UnitKind& kind = (*hud.view.rules)[unit.kind];
    const engine::Stats& stats = hud.view.stats(unit.owner)[unit.kind];
    ui::IconButton face = picture_of(hud, portrait_rect(area), unit.kind, unit.owner);
    show_health(face, unit.hp, unit.max_hp);
    begin_card(area, face, name_of(kind), fmt::format("{} / {}", unit.hp, unit.max_hp));
    show_owner(hud, unit.owner);
    show_figures(hud, stats);
    if (unit.load.amount > 0) {
        ui::glyph_label(glyph_of(unit.load.resource), std::to_string(unit.load.amount),
                        {.font = Font::Small});
        ImGui::SameLine(0, ui::px(9));
    }
    if (unit.owner == engine::kNature && kind.deposit) {
        ui::glyph_label(glyph_of((*hud.view.rules)[kind.deposit].resource),
                        std::to_string(stats.yield), {.font = Font::Small});
    } else if (hud.view.is_ally(unit.owner) || hud.view.all_seeing) {
        ui::label(occupation_text(hud.view, unit), {.font = Font::Small});
    }
    ImGui::EndGroup();
    show_description(right_of(area, kCardUnits + 14), kind);
    if (ui::pointed_at(portrait_rect(area)) && unit.owner != engine::kNature) {
        const ui::Tooltip tooltip{hud.layout.selection.top_left() + Point{ui::px(4), -ui::px(4)}};
        ui::label(name_of(kind), {.font = Font::Bold, .colour = ui::kGold});
        explain_match_ups(hud, kind, stats);
    }
}

void show_building(const Hud& hud, Rect area, const engine::BuildingView& building) {
    const engine::BuildingKind& kind = (*hud.view.rules)[building.kind];
    const engine::Stats& stats = hud.view.stats(building.owner)[building.kind];
    ui::IconButton face = picture_of(hud, portrait_rect(area), building.kind, building.owner);
    show_health(face, building.hp, building.max_hp);
    begin_card(area, face, name_of(kind), fmt::format("{} / {}", building.hp, building.max_hp));
    show_owner(hud, building.owner);
    show_figures(hud, stats);
    if (!building.finished()) {
        ui::glyph_label("hammer", tr("{}% built", engine::percent_of(building.progress)),
                        {.font = Font::Small});
    } else if (kind.deposit) {
        ui::glyph_label(glyph_of((*hud.view.rules)[kind.deposit].resource),
                        std::to_string(building.crop), {.font = Font::Small});
    } else if (stats.garrison > 0 && hud.view.is_ally(building.owner)) {
        ui::glyph_label("enter", tr("{} of {} inside", building.garrison.size(), stats.garrison),
                        {.font = Font::Small});
    }
    ImGui::EndGroup();
    if (!draw_queue_and_garrison(hud, right_of(area, kCardUnits), building)) {
        show_description(right_of(area, kCardUnits + 14), kind);
    }
}

void show_deposit(const Hud& hud, Rect area, engine::Tile tile) {
    const engine::DepositKindId id = hud.view.land.deposit(tile);
    const engine::DepositKind& kind = (*hud.view.rules)[id];
    begin_card(area, picture_of(hud, portrait_rect(area), id), name_of(kind), {});
    ui::glyph_label(
        glyph_of(kind.resource),
        tr("{} {}", hud.view.land.amount(*hud.view.rules, tile), name_of(kind.resource)));
    ImGui::EndGroup();
    show_description(right_of(area, kCardUnits + 14), kind);
}

/// One icon for each member, or for each kind when there are too many.
std::vector<Selection> crowd_icons(const Hud& hud, int capacity) {
    const Selection& all = hud.commander.selection();
    const bool by_kind = all.size() > static_cast<std::size_t>(capacity);
    std::map<std::pair<std::uint8_t, std::uint32_t>, Selection> sorted;
    for (const engine::UnitId id : all.units) {
        sorted[{hud.view.find(id)->kind.index, by_kind ? 0 : id.slot}].units.push_back(id);
    }
    for (const engine::BuildingId id : all.buildings) {
        sorted[{hud.view.find(id)->kind.index, by_kind ? 0 : id.slot}].buildings.push_back(id);
    }
    std::vector<Selection> icons;
    icons.reserve(sorted.size());
    for (auto& [place, members] : sorted) {
        icons.push_back(std::move(members));
    }
    return icons;
}

template <class Id>
void show_members(const Hud& hud, Rect rect, const std::vector<Id>& ids, const Selection& members) {
    const auto& first = *hud.view.find(ids.front());
    ui::IconButton face = picture_of(hud, rect, first.kind, first.owner);
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    for (const Id id : ids) {
        hp += hud.view.find(id)->hp;
        max_hp += hud.view.find(id)->max_hp;
    }
    show_health(face, hp, max_hp);
    face.count = ids.size() > 1 ? static_cast<int>(ids.size()) : 0;
    const ui::IconTouch touch = ui::icon_button(rect, face);
    if (touch.hovered) {
        const ui::Tooltip tooltip;
        ui::label(name_of((*hud.view.rules)[first.kind]),
                  {.font = Font::Bold, .colour = ui::kGold});
        ui::paragraph(tr("Click to keep only this, Shift-click to keep its kind, right-click to "
                         "leave it out."),
                      {.font = Font::Small});
    }
    const Selection& all = hud.commander.selection();
    if (touch.right_clicked || (touch.clicked && hud.held.ctrl)) {
        hud.commander.select(
            without(all, hud.held.shift ? alike(hud.view, first.id, all) : members));
    } else if (touch.clicked) {
        hud.commander.select(hud.held.shift ? alike(hud.view, first.id, all) : members);
    }
}

void show_crowd(const Hud& hud, Rect area) {
    ui::draw_text({area.x + area.width, area.y, ui::px(30), ui::px(22)},
                  std::to_string(hud.commander.selection().size()),
                  {.font = Font::Small, .colour = ui::kGold, .align = ui::Align::Right});
    IconRows rows{area, ui::px(48)};
    if (std::cmp_greater(hud.commander.selection().size(), rows.capacity())) {
        const IconRows smaller{area, std::floor((area.height - 2 * IconRows::kGapPx) / 3)};
        rows =
            std::cmp_greater(hud.commander.selection().size(), smaller.capacity()) ? rows : smaller;
    }
    const std::vector<Selection> icons = crowd_icons(hud, rows.capacity());
    for (int index = 0; index < std::min<int>(rows.capacity(), std::ssize(icons)); ++index) {
        const Selection& members = icons[index];
        if (members.units.empty()) {
            show_members(hud, rows[index], members.buildings, members);
        } else {
            show_members(hud, rows[index], members.units, members);
        }
    }
}

void show_civilisation(const Hud& hud, Rect area) {
    const engine::CivilisationId id = hud.view.me.advancement.civilisation;
    if (!id) {
        return;
    }
    const engine::Civilisation& civilisation = (*hud.view.rules)[id];
    Rect line{area.x, area.y - ui::px(4), area.width, ui::px(28)};
    ui::draw_text(line, name_of(civilisation),
                  {.font = Font::Heading, .colour = ui::kTrim, .align = ui::Align::Centre});
    line.y += line.height;
    line.height = ui::px(19);
    for (const std::string& bonus : civilisation.bonuses) {
        if (line.y + line.height <= area.y + area.height + ui::px(2)) {
            ui::draw_text(line, tr(bonus.c_str()),
                          {.font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Centre});
        }
        line.y += line.height;
    }
}

void offer_deletion(const Hud& hud, Rect area) {
    const float side = ui::px(28);
    const ui::IconTouch touch = ui::icon_button(
        {area.x + area.width - side, area.y + area.height - side, side, side}, {.glyph = "skull"});
    if (touch.hovered) {
        const ui::Tooltip tooltip;
        ui::label(hud.with_key(KeyAction::Delete), {.font = Font::Bold, .colour = ui::kGold});
        ui::paragraph(
            tr("Destroys one, or with Shift all. A foundation refunds what is not yet built."),
            {.font = Font::Small});
    }
    if (touch.clicked) {
        hud.commander.key(hud.view, KeyAction::Delete, hud.held, false);
    }
}

} // namespace

void draw_selection_panel(const Hud& hud) {
    const ui::Panel panel{"selection", hud.layout.selection};
    const Rect whole = ui::inset(hud.layout.selection, ui::px(14));
    const Rect area{whole.x, whole.y, whole.width - ui::px(32), whole.height};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::px(6), ui::px(5)});
    const Selection& selection = hud.commander.selection();
    if (selection.size() > 1) {
        show_crowd(hud, area);
    } else if (const engine::UnitView* unit = hud.view.find(selection.first().unit)) {
        show_unit(hud, area, *unit);
    } else if (const engine::BuildingView* building = hud.view.find(selection.first().building)) {
        show_building(hud, area, *building);
    } else if (selection.deposit) {
        show_deposit(hud, area, *selection.deposit);
    } else {
        show_civilisation(hud, whole);
    }
    ImGui::PopStyleVar();
    if (hud.commander.in_command(hud.view)) {
        offer_deletion(hud, whole);
    }
}

} // namespace cohort::game
