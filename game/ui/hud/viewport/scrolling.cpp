#include "game/ui/hud/viewport/scrolling.hpp"

#include <algorithm>

#include <SDL_events.h>
#include <imgui.h>

#include "game/ui/widgets/theme.hpp"

namespace cohort::game {
namespace {

constexpr float kScrollUnitsPerSecond = 1100;
constexpr float kScrollUnitsPerNotch = 48;
constexpr float kEdgeUnits = 3;
constexpr float kLongestGlideSeconds = 0.1F;
constexpr std::array kDirections{Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}};

} // namespace

void Scrolling::take(const Hud& hud, const SDL_Event& event, bool over_viewport) {
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    if (is_button && event.button.button == SDL_BUTTON_MIDDLE) {
        dragging_ = event.type == SDL_MOUSEBUTTONDOWN && over_viewport;
    } else if (event.type == SDL_MOUSEMOTION && dragging_) {
        hud.camera.pan(
            {static_cast<float>(-event.motion.xrel), static_cast<float>(-event.motion.yrel)});
    } else if (event.type == SDL_MOUSEWHEEL && over_viewport) {
        turn_wheel(hud, {event.wheel.preciseX, event.wheel.preciseY});
    } else if (event.type == SDL_KEYUP) {
        for (int way = 0; way < std::ssize(kDirections); ++way) {
            if (hud.preferences.keys.chord(KeyAction::ScrollLeft + way).scancode ==
                event.key.keysym.scancode) {
                held_directions_.reset(way);
            }
        }
    }
}

void Scrolling::turn_wheel(const Hud& hud, Point turned) {
    const float step = ui::px(kScrollUnitsPerNotch) * hud.preferences.scroll_speed;
    if (hud.preferences.wheel_scrolls && !hud.held.ctrl) {
        hud.camera.pan(Point{turned.x, -turned.y} * step);
        return;
    }
    if (std::abs(turned.x) > std::abs(turned.y)) {
        hud.camera.pan({turned.x * step, 0});
        return;
    }
    // A touchpad sends many small turns, which add up to a step.
    unspent_wheel_ += turned.y;
    const int steps = static_cast<int>(unspent_wheel_);
    unspent_wheel_ -= static_cast<float>(steps);
    // The mouse has no place until it has moved in the window.
    hud.camera.zoom_by(steps, ImGui::IsMousePosValid()
                                  ? Point{ImGui::GetMousePos().x, ImGui::GetMousePos().y}
                                  : hud.layout.clear.centre());
}

void Scrolling::key(const Hud& hud, KeyAction action, Held held) {
    if (const auto way = number_in(action, KeyAction::ScrollLeft, std::ssize(kDirections))) {
        held_directions_.set(*way);
    } else if (action == KeyAction::ZoomIn || action == KeyAction::ZoomOut) {
        hud.camera.zoom_by(action == KeyAction::ZoomIn ? 1 : -1, hud.layout.clear.centre());
    } else if (const auto number = number_in(action, KeyAction::Bookmark, kBookmarks)) {
        std::optional<WorldPoint>& bookmark = bookmarks_.at(*number);
        if (held.ctrl) {
            bookmark = hud.camera.centre();
        } else if (bookmark) {
            hud.camera.look_at(*bookmark);
        }
    }
}

void Scrolling::glide(const Hud& hud, std::optional<Point> mouse, float seconds) {
    std::bitset<4> ways = held_directions_;
    if (mouse && hud.preferences.edge_scrolling && !dragging_) {
        const Point far = hud.layout.window.bottom_right() - *mouse;
        const std::array distances{mouse->x, far.x - 1, mouse->y, far.y - 1};
        for (std::size_t way = 0; way < distances.size(); ++way) {
            ways[way] = ways[way] || distances.at(way) < ui::px(kEdgeUnits);
        }
    }
    const float step = ui::px(kScrollUnitsPerSecond) * hud.preferences.scroll_speed *
                       std::min(seconds, kLongestGlideSeconds);
    for (std::size_t way = 0; way < kDirections.size(); ++way) {
        if (ways[way]) {
            hud.camera.pan(kDirections.at(way) * step);
        }
    }
}

} // namespace cohort::game
