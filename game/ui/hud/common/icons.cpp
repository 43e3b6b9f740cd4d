#include "game/ui/hud/common/icons.hpp"

#include <algorithm>

#include "game/render/drawing/art.hpp"
#include "game/render/scene/model_catalogue.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/glyphs.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr Pixel kUnitGround = 0xFF7F93A0;
constexpr Pixel kBuildingGround = 0xFF48665E;
constexpr Pixel kAgeGround = 0xFF6A3A86;

const Texture* portrait(const Hud& hud, Rect rect, std::string_view model, engine::Seat owner) {
    return hud.art.icon(model, "icon", seat_colour(hud.view, owner), ui::picture_side(rect));
}

/// A technology's place in its line, from 1; or 0 if it stands alone.
int rank_in_line(const engine::Rules& rules, const engine::Technology& technology) {
    const auto in_line = [&](const engine::Technology& other) {
        return other.researched_at == technology.researched_at && other.slot == technology.slot &&
               other.needs.civilisation == technology.needs.civilisation;
    };
    const std::span all{rules.technologies.kinds};
    if (std::ranges::count_if(all, in_line) < 2) {
        return 0;
    }
    return static_cast<int>(
        std::ranges::count_if(all.first(rules.technologies.id_of(technology).index + 1U), in_line));
}

ui::IconButton technology_picture(const Hud& hud, Rect rect, const engine::Technology& technology) {
    if (technology.reaches_age != 0) {
        const std::string numeral = "age_" + std::to_string(technology.reaches_age);
        return {.glyph = technology.icon,
                .name = technology.id,
                .picture = hud.art.icon("icons", numeral, seat_colour(hud.view, hud.view.seat),
                                        ui::picture_side(rect)),
                .ground = kAgeGround};
    }
    return {.glyph = technology.icon,
            .name = technology.id,
            .picture = ui::is_glyph(technology.icon)
                           ? nullptr
                           : portrait(hud, rect, technology.icon, hud.view.seat),
            .ground = kTechnologyGround,
            .pips = rank_in_line(*hud.view.rules, technology)};
}

} // namespace

ui::IconButton picture_of(const Hud& hud, Rect rect, engine::UnitKindId kind, engine::Seat owner) {
    return {.glyph = "person",
            .name = (*hud.view.rules)[kind].id,
            .picture = portrait(hud, rect, model_of(hud.art, *hud.view.rules, kind), owner),
            .ground = kUnitGround};
}

ui::IconButton picture_of(const Hud& hud, Rect rect, engine::BuildingKindId kind,
                          engine::Seat owner) {
    return {.glyph = "house",
            .name = (*hud.view.rules)[kind].id,
            .picture = portrait(hud, rect, model_of(hud.art, *hud.view.rules, kind), owner),
            .ground = kBuildingGround};
}

ui::IconButton picture_of(const Hud& hud, Rect rect, engine::DepositKindId kind) {
    const engine::DepositKind& deposit = (*hud.view.rules)[kind];
    return {.glyph = glyph_of(deposit.resource),
            .picture =
                portrait(hud, rect, model_of(hud.art, *hud.view.rules, kind), engine::kNature),
            .ground = kBuildingGround};
}

ui::IconButton picture_of(const Hud& hud, Rect rect, const engine::Command& purchase) {
    if (purchase.technology) {
        return technology_picture(hud, rect, (*hud.view.rules)[purchase.technology]);
    }
    return purchase.unit_kind ? picture_of(hud, rect, purchase.unit_kind, hud.view.seat)
                              : picture_of(hud, rect, purchase.building_kind, hud.view.seat);
}

engine::Command purchase_of(const engine::Job& job) {
    return {.type = job.unit ? engine::CommandType::Train : engine::CommandType::Research,
            .unit_kind = job.unit,
            .technology = job.technology};
}

bool key_button(const Hud& hud, Rect rect, KeyAction action, const ui::IconButton& face) {
    const ui::IconTouch touch = ui::icon_button(rect, face);
    if (touch.hovered) {
        const ui::Tooltip tooltip;
        ui::label(hud.with_key(action), {.font = Font::Small});
    }
    return touch.clicked;
}

void show_health(ui::IconButton& button, std::int32_t hp, std::int32_t max_hp) {
    button.bar = static_cast<float>(hp) / static_cast<float>(std::max(max_hp, 1));
    button.bar_colour = button.bar > 0.5F ? ui::kGood : button.bar > 0.25F ? ui::kGold : ui::kBad;
}

} // namespace cohort::game
