#include "game/ui/hud/viewport/viewport.hpp"

#include <algorithm>
#include <cmath>

#include <SDL_events.h>
#include <imgui.h>

#include "game/match/match.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/hud/viewport/order_marks.hpp"
#include "game/ui/input/context.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

std::optional<Point> mouse_in_window() {
    if (!ImGui::IsMousePosValid()) {
        return std::nullopt;
    }
    return Point{ImGui::GetMousePos().x, ImGui::GetMousePos().y};
}

bool mouse_over_viewport() {
    return !ImGui::GetIO().WantCaptureMouse;
}

std::string_view tool_for(const engine::View& view, const Spot& spot) {
    const engine::DepositKindId harvest = harvest_at(view, spot);
    if (spot.target.unit || !harvest) {
        return "spear";
    }
    switch ((*view.rules)[harvest].resource) {
    case engine::Resource::Food:
        return spot.target.building ? "wheat" : "basket";
    case engine::Resource::Wood:
        return "axe";
    default:
        return "pick";
    }
}

void draw_box(Rect box) {
    const ImVec2 low{std::floor(box.x), std::floor(box.y)};
    const ImVec2 high{std::floor(box.x + box.width), std::floor(box.y + box.height)};
    ImGui::GetBackgroundDrawList()->AddRectFilled(low, high, imgui_colour(0x20FFFFFF));
    ImGui::GetBackgroundDrawList()->AddRect(low, high, imgui_colour(0xE0FFFFFF));
}

} // namespace

void Viewport::take(const Hud& hud, const SDL_Event& event) {
    scrolling_.take(hud, event, mouse_over_viewport());
    if (signalling_ && event.type == SDL_MOUSEBUTTONDOWN && mouse_over_viewport()) {
        signalling_ = false;
        if (event.button.button == SDL_BUTTON_LEFT) {
            signal(hud, pointer_.spot_at(hud, mouse_in_window().value_or(Point{})).point);
        }
        return;
    }
    pointer_.take(hud, event, mouse_over_viewport());
}

void Viewport::signal(const Hud& hud, engine::Vec place) {
    signalling_ = false;
    hud.commander.give({.type = engine::CommandType::Flare, .point = place});
}

void Viewport::acknowledge(const engine::Command& command) {
    if (const auto intent = intent_of(command.type)) {
        markers_.push_back(
            {.place = world_point(command.point), .intent = *intent, .target = command.target});
    }
}

void Viewport::preview(const Hud& hud, Point mouse, Decorations& decorations) {
    const engine::Vec point = pointer_.spot_at(hud, mouse).point;
    const std::optional<engine::Vec> start = pointer_.line_start(hud, mouse);
    const std::optional<engine::Command>& aim = hud.commander.aim();
    if (!aim || !aim->building_kind) {
        if (start) {
            mark_line(*start, point, hud.commander.selection().units.size(), decorations);
        }
        return;
    }
    const std::vector<Plot> plots =
        plan_plots(hud.view, aim->building_kind, start.value_or(point), point);
    mark_plots(hud.view, plots, decorations);
    if (const engine::Refusal refusal = verdict_on(plots); refusal != engine::Refusal::None) {
        const ui::Tooltip tooltip;
        ui::label(refusal_text(hud.view, {*aim, refusal}),
                  {.font = Font::Small, .colour = ui::kBad});
    } else if (plots.size() > 1) {
        const ui::Tooltip tooltip;
        const auto count = std::ranges::count(plots, engine::Refusal::None, &Plot::refusal);
        const engine::Resources price = price_of(hud.view, *aim);
        for (const engine::Resource resource : engine::kResources) {
            if (price[resource] > 0) {
                ui::glyph_label(glyph_of(resource), std::to_string(price[resource] * count));
            }
        }
    }
}

std::string_view Viewport::cursor_glyph(const Hud& hud, const Spot& spot) const {
    if (signalling_) {
        return "flame";
    }
    if (const std::optional<engine::Command>& aim = hud.commander.aim()) {
        return aim->building_kind ? "hammer" : order_words(hud.view, {.command = *aim}).glyph;
    }
    if (!hud.commander.in_command(hud.view) || (!spot.target && !spot.deposit)) {
        return {};
    }
    const auto orders = orders_for(hud.view, hud.commander.selection(), spot, hud.held.alt);
    switch (orders.empty() ? engine::CommandType::Move : orders.front().type) {
    case engine::CommandType::Move:
        return {};
    case engine::CommandType::Gather:
        return tool_for(hud.view, spot);
    case engine::CommandType::Deliver:
        return "down";
    default:
        return order_words(hud.view, {.command = orders.front()}).glyph;
    }
}

void Viewport::draw(const Hud& hud, const Frame& frame, bool dialog_open) {
    const float seconds = ImGui::GetIO().DeltaTime;
    const std::optional<Point> mouse = mouse_in_window();
    scrolling_.glide(hud, dialog_open ? std::nullopt : mouse, seconds);

    std::erase_if(markers_,
                  [](const OrderMarker& m) { return m.age_seconds >= OrderMarker::kSeconds; });
    Decorations decorations = mark_selection(hud.view, hud.commander.selection(), hud.held.shift);
    decorations.health_bars = hud.held.alt ? Decorations::HealthBars::All : decorations.health_bars;
    if (hud.status.paused_by || hud.status.waiting) {
        mark_waiting(hud.view, hud.view.waiting, decorations);
    }
    decorations.markers = markers_;
    for (OrderMarker& marker : markers_) {
        marker.age_seconds += seconds;
    }
    for (const engine::OrderedSite& site : hud.view.ordered_sites) {
        decorations.ghosts.push_back({site.kind, site.area.low});
    }
    const bool pointing = mouse && mouse_over_viewport();
    const Spot spot = pointing ? pointer_.spot_at(hud, *mouse) : Spot{};
    decorations.hovered = spot.target;
    if (pointing) {
        preview(hud, *mouse, decorations);
    }
    cursors_.show(cursor_glyph(hud, spot));
    const std::optional<Rect> box = mouse ? pointer_.box(hud, *mouse) : std::nullopt;
    if (box) {
        decorations.boxed_units = pointer_.catch_of(hud, *box).units;
    }

    painter_.paint(*ImGui::GetBackgroundDrawList(), hud.camera, frame, decorations);
    if (box) {
        draw_box(*box);
    }
}

} // namespace cohort::game
