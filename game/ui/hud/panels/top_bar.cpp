#include "game/ui/hud/panels/top_bar.hpp"

#include <cmath>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/platform/window_probe.hpp"
#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/common/income.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "net/session/status.hpp"

namespace cohort::game {
namespace {

using engine::Resource;

constexpr std::array kBarOrder{Resource::Wood, Resource::Food, Resource::Gold, Resource::Stone};

/// A hollow with a picture, a count on the picture, and a large and a small reading.
struct Gauge {
    std::string_view glyph;
    int count = 0;
    std::string reading;
    std::string aside;
    Pixel colour = ui::kText;
};

/// Takes `units` off the left of the row.
Rect take_left(Rect& row, float units) {
    const Rect taken{row.x, row.y, ui::px(units), row.height};
    row.x += taken.width + ui::px(4);
    row.width -= taken.width + ui::px(4);
    return taken;
}

Rect take_right(Rect& row, float width_px) {
    row.width -= width_px + ui::px(3);
    return {row.x + row.width + ui::px(3), row.y, width_px, row.height};
}

void draw_gauge(Rect rect, const Gauge& gauge) {
    note_caption(gauge.glyph, rect, WindowProbe::Caption::Unwritten);
    ui::draw_backing(rect, ui::Backing::Well);
    const Rect picture{rect.x + ui::px(3), rect.y, rect.height, rect.height};
    ui::draw_glyph(ui::inset(picture, 1), gauge.glyph);
    if (gauge.count > 0) {
        ui::draw_text(
            {picture.x, picture.centre().y, picture.width + ui::px(2), picture.height / 2},
            std::to_string(gauge.count),
            {.font = Font::Small, .align = ui::Align::Right, .outlined = true});
    }
    const float indent = picture.width + ui::px(11);
    const Rect words{rect.x + indent, rect.y, rect.width - indent - ui::px(5), rect.height};
    ui::draw_text(words, gauge.reading, {.font = Font::Bold, .colour = gauge.colour});
    if (ui::text_width(gauge.reading, Font::Bold) + ui::text_width(gauge.aside, Font::Small) <
        words.width) {
        ui::draw_text(words, gauge.aside,
                      {.font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Right});
    }
}

void draw_resources(const Hud& hud, Rect& row, const engine::Resources& income) {
    const engine::Resources gatherers = count_gatherers(hud.view);
    for (const Resource resource : kBarOrder) {
        const Rect rect = take_left(row, 122);
        const std::int32_t stock = hud.view.me.stock[resource];
        draw_gauge(rect, {glyph_of(resource), gatherers[resource], std::to_string(stock),
                          income[resource] > 0 ? fmt::format("+{}", income[resource]) : ""});
        if (ui::pointed_at(rect)) {
            const ui::Tooltip tooltip;
            ui::label(tr("{} {}", stock, name_of(resource)),
                      {.font = Font::Bold, .colour = ui::kGold});
            ui::label(tr("Villagers at work: {}", gatherers[resource]), {.font = Font::Small});
            ui::label(tr("Gathered in the last minute: {}", income[resource]),
                      {.font = Font::Small});
            ui::paragraph(tr("Click for the next of those villagers, Shift-click for all."),
                          {.font = Font::Small, .colour = ui::kFaint});
            if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
                hud.commander.go_to(hud.view, gatherers_of(hud.view, resource), hud.held.shift);
            }
        }
    }
}

void draw_population(const Hud& hud, Rect rect) {
    const engine::Player& me = hud.view.me;
    const bool housed = me.population >= me.housing && me.housing < me.unit_limit;
    const bool blink = std::fmod(hud.now_s, 1.F) < 0.5F;
    const Pixel full = housed && blink ? ui::kBad : ui::kGold;
    draw_gauge(rect, {.glyph = "person",
                      .reading = fmt::format("{}/{}", me.population, me.population_cap()),
                      .aside = me.housing < me.unit_limit ? tr("of {}", me.unit_limit) : "",
                      .colour = me.population >= me.population_cap() ? full : ui::kText});
    if (ui::pointed_at(rect)) {
        const ui::Tooltip tooltip;
        ui::label(tr("Population"), {.font = Font::Bold, .colour = ui::kGold});
        ui::paragraph(
            tr("You have {} units and houses for {}. Your share of the map's {} units is {}.",
               me.population, me.housing, hud.view.setup->max_units, me.unit_limit),
            {.font = Font::Small});
    }
}

void draw_age(const Hud& hud, Rect rect) {
    const engine::Rules& rules = *hud.view.rules;
    ui::draw_backing(rect, ui::Backing::Well);
    const char* title = hud.view.seat == engine::kNature
                            ? tr("Watching everyone")
                            : name_of(rules.age(hud.view.me.advancement.age));
    for (const engine::BuildingView& building : hud.view.buildings) {
        const std::vector<engine::Job>& queue = building.production.queue;
        if (building.owner == hud.view.seat && !queue.empty() && queue.front().technology &&
            rules[queue.front().technology].reaches_age != 0) {
            ui::draw_bar(rect, fraction_done(building.production.progress), 0xFF8A52B0);
            title = name_of(rules[queue.front().technology]);
        }
    }
    ui::draw_text(rect, title,
                  {.font = Font::Bold, .colour = ui::kGold, .align = ui::Align::Centre});
}

void draw_clock(const Hud& hud, Rect rect) {
    const engine::Tick tick = hud.view.outcome.over() ? hud.view.outcome.tick : hud.view.tick;
    std::string reading = ui::clock_text(tick / engine::kTicksPerSecond);
    if (hud.status.speed_percent != net::kNormalSpeedPercent) {
        reading += fmt::format("  ×{:g}", hud.status.speed_percent / 100.0);
    }
    ui::draw_text(rect, reading, {.font = Font::Bold, .align = ui::Align::Centre});
}

} // namespace

std::optional<KeyAction> draw_top_bar(const Hud& hud, const engine::Resources& income) {
    const ui::Panel panel{"top bar", hud.layout.top_bar};
    Rect row = ui::inset(hud.layout.top_bar, ui::px(6));
    row = {row.x + ui::px(5), row.y, row.width - ui::px(10), row.height};
    std::optional<KeyAction> chosen;
    const auto bar_button = [&](Rect rect, KeyAction action, const ui::IconButton& face) {
        chosen = key_button(hud, rect, action, face) ? action : chosen;
    };
    if (hud.view.seat != engine::kNature) {
        draw_resources(hud, row, income);
        draw_population(hud, take_left(row, 136));
        const int idle = static_cast<int>(idle_workers(hud.view).size());
        bar_button(
            take_left(row, 40), KeyAction::IdleVillager,
            {.glyph = "idle_villager", .ground = 0xFFE0A020, .count = idle, .locked = idle == 0});
    }
    const float side = row.height + ui::px(2);
    bar_button(take_right(row, side), KeyAction::Menu, {.glyph = "menu"});
    // A replay has its own controls, and nobody to talk to.
    if (hud.own_seat != engine::kNature || hud.match.networked()) {
        bar_button(take_right(row, side), KeyAction::Pause,
                   {.glyph = "pause", .chosen = hud.status.paused_by.has_value()});
        bar_button(take_right(row, side), KeyAction::Chat, {.glyph = "speech"});
    }
    bar_button(take_right(row, side), KeyAction::Players, {.glyph = "scales"});
    bar_button(take_right(row, side), KeyAction::TechTree, {.glyph = "book"});
    draw_clock(hud, take_right(row, ui::px(112)));
    const float age_width = std::min(ui::px(220), row.width - ui::px(8));
    draw_age(hud, {std::floor(row.centre().x - age_width / 2), row.y, age_width, row.height});
    return chosen;
}

} // namespace cohort::game
