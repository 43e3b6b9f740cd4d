#include "game/ui/hud/panels/minimap_panel.hpp"

#include <cmath>

#include <imgui.h>

#include "game/ui/hud/common/alerts.hpp"
#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/viewport/viewport.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

void draw_map_rim(const Minimap& minimap, const engine::KnownMap& land) {
    const auto corner = [&](int x, int y) {
        const Point at = minimap.to_screen({static_cast<float>(x), static_cast<float>(y)});
        return ImVec2{at.x, at.y};
    };
    ImGui::GetWindowDrawList()->AddQuad(
        corner(0, 0), corner(land.width(), 0), corner(land.width(), land.height()),
        corner(0, land.height()), imgui_colour(ui::kTrim), ui::px(2));
}

void draw_ping(const Hud& hud, Point at, const Ping& ping) {
    const float phase = std::fmod((hud.now_s - ping.since_s) * 1.5F, 1.F);
    ImGui::GetWindowDrawList()->AddCircle({at.x, at.y}, ui::px(3) + ui::px(16) * (1 - phase),
                                          imgui_colour(ping.colour), 0, ui::px(2));
}

} // namespace

void MinimapPanel::take_mouse(const Hud& hud, Viewport& viewport) {
    const Point mouse{ImGui::GetMousePos().x, ImGui::GetMousePos().y};
    steering_ = steering_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (ui::pointed_at(hud.layout.minimap) && minimap_.contains(mouse)) {
        const Spot spot{world_vec(hud.camera.on_map(minimap_.to_world(mouse)))};
        const std::optional<engine::Command>& aim = hud.commander.aim();
        const bool left = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
        const bool right = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
        if (left && (viewport.signalling() || hud.held.alt)) {
            viewport.signal(hud, spot.point);
        } else if (left && aim && !aim->building_kind) {
            hud.commander.confirm_aim(hud.view, spot, std::nullopt, hud.held);
        } else if (left) {
            steering_ = true;
        } else if (right && aim) {
            hud.commander.cancel();
        } else if (right) {
            hud.commander.order(hud.view, spot, std::nullopt, hud.held);
        }
    }
    if (steering_ && ImGui::IsMousePosValid()) {
        hud.camera.look_at(minimap_.to_world(mouse));
    }
}

std::optional<KeyAction> MinimapPanel::draw(const Hud& hud, Viewport& viewport,
                                            std::span<const Ping> pings) {
    const ui::Panel panel{"minimap", hud.layout.minimap};
    const Rect area = ui::inset(hud.layout.minimap, ui::px(11));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    minimap_.paint(list, area, hud.view, hud.commander.selection().units);
    draw_map_rim(minimap_, hud.view.land);
    take_mouse(hud, viewport);
    minimap_.paint_frame(list, hud.camera);
    for (const engine::WonderView& wonder : hud.view.wonders) {
        const Point at = minimap_.to_screen(world_point(wonder.position));
        ui::draw_glyph(ui::inset({at.x, at.y, 0, 0}, -ui::px(8)), "star");
    }
    for (const Ping& ping : pings) {
        draw_ping(hud, minimap_.to_screen(world_point(ping.place)), ping);
    }

    std::optional<KeyAction> chosen;
    const float side = ui::px(30);
    const Point far = area.bottom_right() - Point{side, side};
    const auto corner_button = [&](Point at, KeyAction action, const ui::IconButton& face) {
        if (key_button(hud, {at.x, at.y, side, side}, action, face)) {
            chosen = action;
        }
    };
    corner_button(area.top_left(), KeyAction::Flare,
                  {.glyph = "flame", .chosen = viewport.signalling()});
    corner_button({far.x, area.y}, KeyAction::Scores, {.glyph = "chart"});
    corner_button({area.x, far.y}, KeyAction::Home, {.glyph = "house", .name = "home"});
    corner_button(far, KeyAction::Army, {.glyph = "swords"});
    return chosen;
}

} // namespace cohort::game
