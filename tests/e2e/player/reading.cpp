// How a `Player` finds things on screen.

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "game/render/drawing/decorations.hpp"
#include "tests/e2e/player/probe.hpp"

namespace cohort::test {
namespace {

ImRect imgui_rect(game::Rect rect) {
    return {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

const ImGuiContext& imgui_context() {
    return *ImGui::GetCurrentContext();
}

bool takes_mouse(const ImGuiWindow* panel) {
    return panel->Active && !panel->Hidden && (panel->Flags & ImGuiWindowFlags_NoMouseInputs) == 0;
}

/// Whether a click there would go to another panel, in front.
bool is_covered(const ImGuiWindow* panel, game::Point point) {
    const ImVec2 at = {std::clamp(point.x, panel->Pos.x, panel->Pos.x + panel->Size.x - 1),
                       std::clamp(point.y, panel->Pos.y, panel->Pos.y + panel->Size.y - 1)};
    const auto& panels = imgui_context().Windows;
    return std::any_of(std::ranges::find(panels, panel), panels.end(),
                       [&](const ImGuiWindow* other) {
                           return other->RootWindow != panel->RootWindow && takes_mouse(other) &&
                                  other->Rect().Contains(at);
                       });
}

bool scrolls_down(const ImGuiWindow* panel) {
    return panel->ScrollbarY || (panel->ParentWindow != nullptr && panel->ParentWindow->ScrollbarY);
}

} // namespace

game::Rect Player::find(std::string_view label, int which) {
    constexpr int kMostFrames = 30;
    // A panel that has just opened takes some frames to find its size and place.
    std::optional<game::Rect> before;
    for (int frame = 0; frame < kMostFrames && running(); ++frame, frames(1)) {
        std::vector<Probe::Reading> found;
        for (const bool on_button : {true, false}) {
            std::ranges::copy_if(
                probe_->readings, std::back_inserter(found), [&](const auto& seen) {
                    return seen.text == label && seen.on_button == on_button &&
                           !seen.panel->Hidden && !is_covered(seen.panel, seen.place.centre());
                });
        }
        if (which >= std::ssize(found)) {
            continue;
        }
        const Probe::Reading& reading = found[which];
        if (scrolls_down(reading.panel)) {
            const ImGuiWindow* list =
                reading.panel->ScrollbarY ? reading.panel : reading.panel->ParentWindow;
            const ImRect wanted = imgui_rect(reading.place);
            const float beyond = std::max(wanted.Max.y - list->InnerRect.Max.y, 0.F) +
                                 std::min(wanted.Min.y - list->InnerRect.Min.y, 0.F);
            const float top = std::clamp(list->Scroll.y + beyond, 0.F, list->ScrollMax.y);
            if (std::abs(top - list->Scroll.y) >= 1) {
                probe_->scroll = {list, top};
                continue;
            }
        }
        if (std::exchange(before, reading.place) == reading.place) {
            return reading.place;
        }
    }
    throw std::runtime_error{
        fmt::format("no \"{}\" within reach, among: {}", label, fmt::join(texts(), " | "))};
}

bool Player::sees(std::string_view part) const {
    return std::ranges::any_of(probe_->readings, [&](const Probe::Reading& reading) {
        return reading.caption != Probe::Caption::Unwritten &&
               reading.text.find(part) != std::string::npos;
    });
}

std::vector<std::string> Player::texts() const {
    std::vector<std::string> texts;
    std::ranges::transform(probe_->readings, std::back_inserter(texts), &Probe::Reading::text);
    return texts;
}

std::vector<Player::Target> Player::targets() const {
    std::vector<Target> targets;
    const game::Rect whole = window().area();
    for (const Probe::Reading& reading : probe_->readings) {
        const game::Point centre = reading.place.centre();
        if (takes_mouse(reading.panel) && whole.contains(centre) &&
            reading.panel->OuterRectClipped.Contains({centre.x, centre.y}) &&
            !is_covered(reading.panel, centre)) {
            targets.push_back({reading.text, reading.place,
                               reading.on_button || reading.caption == Probe::Caption::Unwritten});
        }
    }
    return targets;
}

std::vector<std::string_view> Player::panels() const {
    std::vector<std::string_view> ids;
    for (const ImGuiWindow* panel : imgui_context().Windows) {
        if (takes_mouse(panel) && panel->RootWindow == panel &&
            (panel->Flags & ImGuiWindowFlags_Popup) == 0) {
            ids.emplace_back(panel->Name);
        }
    }
    return ids;
}

std::vector<std::string> Player::clipped() const {
    std::vector<std::string> clipped;
    for (const Probe::Reading& reading : probe_->readings) {
        ImRect room = reading.panel->Rect();
        // A line of text is taller than its letters.
        const float leading = 2 * window().ui_scale();
        room.Expand(
            {reading.panel->ScrollbarX ? 1e6F : 1, scrolls_down(reading.panel) ? 1e6F : leading});
        if (!reading.panel->Hidden && (reading.caption == Probe::Caption::Shortened ||
                                       !room.Contains(imgui_rect(reading.place)))) {
            clipped.push_back(fmt::format("\"{}\" in {}", reading.text, reading.panel->Name));
        }
    }
    const ImRect whole = imgui_rect(window().area());
    for (const ImGuiWindow* panel : imgui_context().Windows) {
        if (panel->Active && !panel->Hidden && panel->RootWindow == panel &&
            !whole.Contains(panel->Rect())) {
            clipped.push_back(fmt::format("the panel {}", panel->Name));
        }
    }
    return clipped;
}

game::Point Player::at(engine::Tile tile) const {
    return hud().camera.to_screen(game::world_point(centre_of(tile)));
}

game::Point Player::at(const engine::UnitView& unit) const {
    constexpr float kChestPx = 16;
    return hud().camera.to_screen(game::world_point(unit.position)) -
           game::Point{0, kChestPx * hud().camera.zoom()};
}

std::vector<engine::UnitView> Player::units(std::string_view kind) const {
    std::vector<engine::UnitView> found;
    std::ranges::copy_if(view().units, std::back_inserter(found), [&](const auto& unit) {
        return unit.owner == view().seat && (*view().rules)[unit.kind].id == kind;
    });
    return found;
}

std::vector<engine::BuildingView> Player::buildings(std::string_view kind) const {
    std::vector<engine::BuildingView> found;
    std::ranges::copy_if(view().buildings, std::back_inserter(found), [&](const auto& building) {
        return building.owner == view().seat && (*view().rules)[building.kind].id == kind;
    });
    return found;
}

} // namespace cohort::test
