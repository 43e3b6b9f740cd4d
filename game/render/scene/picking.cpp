#include "game/render/scene/picking.hpp"

#include <algorithm>

#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

/// How far a click may miss a unit, whose limbs are thin and which may be moving.
constexpr int kUnitSlackPx = 5;

template <class Test>
const Figure* frontmost(const Picture& picture, Test test) {
    const auto found = std::find_if(picture.figures.rbegin(), picture.figures.rend(), test);
    return found != picture.figures.rend() ? &*found : nullptr;
}

} // namespace

Picked pick_in(const Picture& picture, Point point) {
    if (!picture.camera.viewport().contains(point)) {
        return {};
    }
    const Point at = point - picture.camera.viewport().top_left();
    const auto touches = [&](const Figure& figure, int slack) {
        const Rect reach = Rect::between(at - figure.anchor - Point{1, 1} * kUnitSlackPx,
                                         at - figure.anchor + Point{1, 1} * kUnitSlackPx);
        return figure.sprite->bounds().touches(reach) &&
               figure.sprite->covers(at - figure.anchor, slack);
    };
    for (const int slack : {0, kUnitSlackPx}) {
        if (const Figure* unit = frontmost(picture, [&](const Figure& figure) {
                return figure.subject.target.unit && touches(figure, slack);
            })) {
            return unit->subject;
        }
    }
    if (const Figure* thing = frontmost(picture, [&](const Figure& figure) {
            return (figure.subject.target || figure.subject.deposit) && touches(figure, 1);
        })) {
        return thing->subject;
    }

    // A yard, or the earth between two rocks, counts too.
    const WorldPoint place = picture.camera.to_world(point);
    for (const Presence& presence : picture.presences) {
        if (presence.who.building && std::abs(place.x - presence.place.x) < presence.radius_tiles &&
            std::abs(place.y - presence.place.y) < presence.radius_tiles) {
            return {.target = presence.who};
        }
    }
    const engine::Tile tile{floor_of(place.x), floor_of(place.y)};
    const Figure* deposit =
        frontmost(picture, [&](const Figure& figure) { return figure.subject.deposit == tile; });
    return deposit != nullptr ? deposit->subject : Picked{};
}

std::vector<engine::UnitId> units_in_box(const Picture& picture, Rect box) {
    const float zoom = picture.camera.zoom();
    std::vector<engine::UnitId> units;
    for (const Presence& presence : picture.presences) {
        // The trunk, without weapons: a box that clips a spear's tip should not take its bearer.
        const float half_width = presence.radius_tiles * kHalfTileWidthPx * zoom;
        const Point foot = picture.camera.to_screen(presence.place);
        const Rect trunk =
            Rect::between(foot - Point{half_width, presence.height_px * 0.85f * zoom},
                          foot + Point{half_width, half_width / 2});
        if (presence.who.unit && trunk.touches(box) && trunk.touches(picture.camera.viewport())) {
            units.push_back(presence.who.unit);
        }
    }
    return units;
}

} // namespace cohort::game
