#include "game/render/drawing/camera.hpp"

namespace cohort::game {

Camera::Camera(int map_width, int map_height)
    : map_size_{static_cast<float>(map_width), static_cast<float>(map_height)},
      centre_{map_size_.x / 2, map_size_.y / 2} {}

void Camera::set_viewport(Rect viewport) {
    viewport_ = {std::round(viewport.x), std::round(viewport.y),
                 std::max(std::round(viewport.width), 0.0f),
                 std::max(std::round(viewport.height), 0.0f)};
}

void Camera::look_at(WorldPoint place) {
    centre_ = on_map(place);
}

void Camera::pan(Point offset) {
    const WorldPoint shift = unproject(offset, zoom());
    look_at({centre_.x + shift.x, centre_.y + shift.y});
}

void Camera::zoom_by(int steps, Point about) {
    const WorldPoint held = to_world(about);
    set_zoom_step(zoom_step_ + steps);
    pan(to_screen(held) - about);
}

void Camera::set_zoom_step(int step) {
    zoom_step_ = std::clamp(step, 0, static_cast<int>(kZoomSteps.size()) - 1);
}

Point Camera::origin() const {
    const Point middle = project(centre_, zoom()) - aside_;
    return {std::round(middle.x - viewport_.width / 2),
            std::round(middle.y - viewport_.height / 2)};
}

Point Camera::to_screen(WorldPoint place) const {
    return project(place, zoom()) - origin() + viewport_.top_left();
}

WorldPoint Camera::to_world(Point point) const {
    return unproject(point - viewport_.top_left() + origin(), zoom());
}

WorldPoint Camera::on_map(WorldPoint place) const {
    // The far edges belong to no tile.
    constexpr float kInset = 1.0f / 64;
    return {std::max(std::min(place.x, map_size_.x - kInset), 0.0f),
            std::max(std::min(place.y, map_size_.y - kInset), 0.0f)};
}

} // namespace cohort::game
