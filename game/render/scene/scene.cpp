#include "game/render/scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cohort::game {

Point Scene::on_canvas(WorldPoint place) const {
    return project(place, picture.camera.zoom()) - picture.camera.origin();
}

bool Scene::near_screen(WorldPoint place, float half_width_px, float height_px) const {
    const Point at = on_canvas(place);
    const float zoom = picture.camera.zoom();
    const Rect screen = picture.camera.viewport();
    // Shadows fall to the right, about as far as a thing is tall.
    return at.x > -(half_width_px + height_px) * zoom &&
           at.x < screen.width + half_width_px * zoom && at.y > -half_width_px * zoom &&
           at.y < screen.height + (height_px + half_width_px / 2) * zoom;
}

Pixel Scene::colour_of(engine::Seat seat) const {
    return seat_colour(view, seat);
}

void Scene::add(Pose pose, Figure figure) const {
    if (figure.style.light == kDimLight && figure.style.opacity == kFullWeight) {
        pose.dim = true;
        figure.style.light = kFullLight;
    }
    figure.sprite = art.sprite_or_stand_in(pose, picture.camera.zoom_step());
    if (figure.sprite) {
        figure.anchor = on_canvas(figure.place) + figure.offset * picture.camera.zoom();
        picture.figures.push_back(std::move(figure));
    }
}

unsigned looping_frame(ClipRef clip, double seconds) {
    if (clip == nullptr || clip->duration_ms <= 0) {
        return 0;
    }
    const double rounds = seconds * 1000 / clip->duration_ms;
    return frame_at(clip, rounds - std::floor(rounds));
}

unsigned frame_at(ClipRef clip, double share) {
    return clip == nullptr
               ? 0
               : static_cast<unsigned>(std::clamp(share * clip->frames, 0.0, clip->frames - 1.0));
}

} // namespace cohort::game
