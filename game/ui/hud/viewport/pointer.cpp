#include "game/ui/hud/viewport/pointer.hpp"

#include <SDL_events.h>

#include "game/render/world_painter.hpp"
#include "game/ui/input/context.hpp"
#include "game/ui/widgets/theme.hpp"

namespace cohort::game {
namespace {

constexpr float kLeastBoxUnits = 6;
// A hurried click often slides, and must not become a line.
constexpr float kLeastLineUnits = 30;
constexpr float kLeastLineSeconds = 0.15F;

bool is_wall(const Hud& hud, const engine::Command& aim) {
    return aim.building_kind && (*hud.view.rules)[aim.building_kind].wall;
}

} // namespace

Spot Pointer::spot_at(const Hud& hud, Point point) const {
    const Picked picked = painter_.pick(point);
    return {world_vec(hud.camera.on_map(hud.camera.to_world(point))), picked.target,
            picked.deposit};
}

void Pointer::take(const Hud& hud, const SDL_Event& event, bool over_viewport) {
    if ((event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) ||
        (event.button.button != SDL_BUTTON_LEFT && event.button.button != SDL_BUTTON_RIGHT)) {
        return;
    }
    const Point point{static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
    const bool right = event.button.button == SDL_BUTTON_RIGHT;
    if (event.type == SDL_MOUSEBUTTONUP) {
        if (drag_ && right == (drag_->purpose == Drag::Purpose::Order)) {
            release(hud, point, event.button.clicks);
            drag_.reset();
        }
    } else if (over_viewport && right) {
        press_right(hud, point);
    } else if (over_viewport) {
        press_left(hud, point);
    }
}

void Pointer::press_left(const Hud& hud, Point point) {
    const std::optional<engine::Command>& aim = hud.commander.aim();
    drag_ = {aim ? Drag::Purpose::Aim : Drag::Purpose::Select, hud.camera.to_world(point),
             spot_at(hud, point), hud.now_s};
    if (aim && !is_wall(hud, *aim) && !marches(aim->type)) {
        hud.commander.confirm_aim(hud.view, drag_->spot, std::nullopt, hud.held);
        drag_.reset();
    }
}

void Pointer::press_right(const Hud& hud, Point point) {
    drag_.reset();
    if (hud.commander.aim()) {
        hud.commander.cancel();
        return;
    }
    // Units set off on the press, and a line takes over if one is drawn. A queued order cannot be
    // taken back like that, so it waits for the release.
    drag_ = {Drag::Purpose::Order, hud.camera.to_world(point), spot_at(hud, point), hud.now_s,
             !hud.held.shift};
    if (drag_->ordered) {
        hud.commander.order(hud.view, drag_->spot, std::nullopt, hud.held);
    }
}

void Pointer::release(const Hud& hud, Point point, int clicks) {
    const std::optional<engine::Vec> line_end =
        line_start(hud, point) ? std::optional{spot_at(hud, point).point} : std::nullopt;
    if (drag_->purpose == Drag::Purpose::Select) {
        select_at(hud, point, clicks);
    } else if (drag_->purpose == Drag::Purpose::Aim) {
        hud.commander.confirm_aim(hud.view, drag_->spot, line_end, hud.held);
    } else if (line_end || !drag_->ordered) {
        hud.commander.order(hud.view, drag_->spot, line_end, hud.held);
    }
}

void Pointer::select_at(const Hud& hud, Point point, int clicks) {
    const Spot& spot = drag_->spot;
    Selection picked = Selection::of(spot.target);
    if (const auto area = box(hud, point)) {
        picked = catch_of(hud, *area);
    } else if (!spot.target) {
        picked.deposit = spot.deposit;
    } else if (clicks > 1 && (hud.held.shift || hud.commander.selection().contains(spot.target))) {
        picked = joined(hud.view, picked,
                        alike(hud.view, spot.target, things_in(hud, hud.layout.viewport)));
    }
    hud.commander.pick(hud.view, picked, hud.held);
}

Selection Pointer::catch_of(const Hud& hud, Rect box) const {
    return boxed(hud.view, things_in(hud, box));
}

Selection Pointer::things_in(const Hud& hud, Rect area) const {
    Selection things{.units = painter_.units_in(area)};
    for (const engine::BuildingView& building : hud.view.buildings) {
        if (area.contains(hud.camera.to_screen(world_point(engine::centre_of(building.area))))) {
            things.buildings.push_back(building.id);
        }
    }
    return things;
}

std::optional<Rect> Pointer::box(const Hud& hud, Point mouse) const {
    if (!drag_ || drag_->purpose != Drag::Purpose::Select) {
        return std::nullopt;
    }
    const Point from = hud.camera.to_screen(drag_->from);
    return length(mouse - from) < ui::px(kLeastBoxUnits)
               ? std::nullopt
               : std::optional{Rect::between(from, mouse)};
}

std::optional<engine::Vec> Pointer::line_start(const Hud& hud, Point mouse) const {
    if (!drag_ || drag_->purpose == Drag::Purpose::Select) {
        return std::nullopt;
    }
    const bool wall = hud.commander.aim() && is_wall(hud, *hud.commander.aim());
    const bool line = hud.commander.in_command(hud.view) &&
                      hud.commander.selection().units.size() > 1 &&
                      hud.now_s - drag_->since_s >= kLeastLineSeconds &&
                      length(mouse - hud.camera.to_screen(drag_->from)) >= ui::px(kLeastLineUnits);
    return wall || line ? std::optional{drag_->spot.point} : std::nullopt;
}

} // namespace cohort::game
