#include "game/render/scene/marks.hpp"

#include <algorithm>
#include <numbers>

namespace cohort::game {
namespace {

constexpr Pixel kOwnMark = 0xfffffff2;
constexpr Pixel kAllyMark = 0xff8cd8ff;
constexpr Pixel kEnemyMark = 0xffff5c48;
constexpr Pixel kWildMark = 0xffffe070;
constexpr Pixel kAllowedMark = 0xffa0ff98;
constexpr Pixel kInk = 0xff14140f;
constexpr Pixel kHealthy = 0xff50d038;
constexpr Pixel kWounded = 0xffe8c030;
constexpr Pixel kDying = 0xfff05030;
constexpr Pixel kHealthLost = 0xff5c1610;
constexpr Pixel kProgress = 0xff78c0ff;
constexpr float kStrokePx = 1.3f;
/// A circle of one tile's radius is this wide on screen, from its centre.
constexpr float kCirclePxPerTile = kHalfTileWidthPx * std::numbers::sqrt2_v<float>;

Pixel faded(Pixel colour, float opacity) {
    return (colour & ~kOpaque) | static_cast<Pixel>(std::clamp(opacity, 0.0f, 1.0f) * 255) << 24;
}

Pixel colour_for(Intent intent) {
    if (intent == Intent::Move) {
        return kAllowedMark;
    }
    return intent == Intent::Attack ? kEnemyMark : kWildMark;
}

void draw_bar(Canvas& canvas, Rect frame, float share, Pixel colour, Pixel rest) {
    const Rect inside{frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2};
    const float filled = std::ceil(inside.width * std::clamp(share, 0.0f, 1.0f));
    canvas.fill(frame, kInk);
    canvas.fill(inside, rest);
    canvas.fill({inside.x, inside.y, filled, inside.height}, colour);
    canvas.fill({inside.x, inside.y, filled, 1}, faded(kOwnMark, 0.3f));
}

} // namespace

Marks::Marks(const Scene& scene, const Decorations& decorations)
    : scene_{scene}, decorations_{decorations}, zoom_{scene.picture.camera.zoom()},
      stroke_px_{kStrokePx * std::max(zoom_, 1.0f)},
      selection_(decorations.selected_units.begin(), decorations.selected_units.end()),
      boxed_(decorations.boxed_units.begin(), decorations.boxed_units.end()) {
    selection_.insert(selection_.end(), decorations.selected_buildings.begin(),
                      decorations.selected_buildings.end());
    std::ranges::sort(selection_);
    std::ranges::sort(boxed_);
}

bool Marks::selected(engine::Target who) const {
    return std::ranges::binary_search(selection_, who);
}

Pixel Marks::allegiance_colour(engine::Seat owner) const {
    if (owner == engine::kNature) {
        return kWildMark;
    }
    if (scene_.view.is_enemy(owner)) {
        return kEnemyMark;
    }
    return owner == scene_.view.seat || scene_.view.seat == engine::kNature ? kOwnMark : kAllyMark;
}

std::array<Point, 4> Marks::diamond(WorldPoint centre, float half_side_tiles) const {
    const Point middle = scene_.on_canvas(centre);
    const Point across{2 * half_side_tiles * kHalfTileWidthPx * zoom_, 0};
    const Point down{0, 2 * half_side_tiles * kHalfTileHeightPx * zoom_};
    return {middle - down, middle + across, middle + down, middle - across};
}

void Marks::circle(Canvas& canvas, WorldPoint centre, float radius_tiles, float width_px,
                   Pixel colour) const {
    const Point at = scene_.on_canvas(centre);
    canvas.ring({std::round(at.x), std::round(at.y)}, radius_tiles * kCirclePxPerTile * zoom_,
                width_px, colour);
}

void Marks::encircle(Canvas& canvas, const Presence& presence, float width_px, Pixel colour) const {
    constexpr float kRingMarginTiles = 0.1f;
    if (presence.who.unit) {
        circle(canvas, presence.place, presence.radius_tiles + kRingMarginTiles, width_px, colour);
    } else {
        canvas.outline(diamond(presence.place, presence.radius_tiles + 0.05f), width_px, colour);
    }
}

void Marks::add_flags() const {
    const ClipRef flag = scene_.art.clip("rally_flag", "idle");
    for (const Route& route : decorations_.routes) {
        if (route.flag_at_end && !route.points.empty()) {
            scene_.add(
                {flag, 0, looping_frame(flag, scene_.seconds), scene_.colour_of(scene_.view.seat)},
                {.place = route.points.back(), .layer = Layer::Air});
        }
    }
}

void Marks::draw_on_ground(Canvas& canvas) const {
    for (const RangeRing& range : decorations_.ranges) {
        circle(canvas, range.centre, range.radius_tiles, stroke_px_, faded(kOwnMark, 0.45f));
    }
    for (const Ghost& ghost : decorations_.ghosts) {
        const int side = (*scene_.view.rules)[ghost.kind].size_tiles;
        const auto corners =
            diamond(world_point(engine::centre_of(engine::TileRect::square(ghost.corner, side))),
                    static_cast<float>(side) / 2);
        const Pixel colour = ghost.allowed ? kAllowedMark : kEnemyMark;
        canvas.fill_convex(corners, faded(colour, 0.25f));
        canvas.outline(corners, stroke_px_, colour);
    }
    for (const engine::Tile tile : decorations_.selected_tiles) {
        circle(canvas, world_point(engine::centre_of(tile)), 0.62f, stroke_px_, kWildMark);
    }
    for (const WorldPoint spot : decorations_.spots) {
        circle(canvas, spot, 0.18f, stroke_px_, kAllowedMark);
    }
    for (const Presence& presence : scene_.picture.presences) {
        if (selected(presence.who)) {
            encircle(canvas, presence, stroke_px_, faded(allegiance_colour(presence.owner), 0.92f));
        } else if (presence.who == decorations_.hovered ||
                   std::ranges::binary_search(boxed_, presence.who)) {
            encircle(canvas, presence, stroke_px_, faded(allegiance_colour(presence.owner), 0.5f));
        }
        for (const OrderMarker& marker : decorations_.markers) {
            constexpr float kBlinkPhases = 5;
            const auto phase =
                static_cast<int>(marker.age_seconds / OrderMarker::kSeconds * kBlinkPhases);
            if (marker.target == presence.who && phase % 2 == 0 && phase < kBlinkPhases) {
                encircle(canvas, presence, 2 * stroke_px_, colour_for(marker.intent));
            }
        }
    }
}

void Marks::draw_route(Canvas& canvas, const Route& route) const {
    constexpr float kDashPx = 7;
    constexpr float kDashPeriodPx = 12;
    const Pixel colour = route.flag_at_end ? kOwnMark : colour_for(route.intent);
    const Rect screen = scene_.picture.camera.viewport();
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        // Counted from the far end, which stands still while the unit walks.
        const Point end = scene_.on_canvas(route.points[i]);
        const Point way = scene_.on_canvas(route.points[i - 1]) - end;
        const float total = length(way);
        for (int dash = 0; static_cast<float>(dash) * kDashPeriodPx < total; ++dash) {
            const float along = static_cast<float>(dash) * kDashPeriodPx;
            const Point from = end + way * (along / total);
            if (Rect{0, 0, screen.width, screen.height}.contains(from)) {
                const Point to = end + way * (std::min(along + kDashPx, total) / total);
                canvas.line(from + Point{0, 1}, to + Point{0, 1}, stroke_px_, faded(kInk, 0.45f));
                canvas.line(from, to, stroke_px_, faded(colour, 0.9f));
            }
        }
        if (!route.flag_at_end || i + 1 < route.points.size()) {
            const Point top = end - Point{0, 15 * zoom_};
            const std::array pennant{top, top + Point{10, 3.5f} * zoom_, top + Point{0, 7 * zoom_}};
            canvas.ring(end, 5 * zoom_, stroke_px_, colour);
            canvas.line(end, top, stroke_px_, kInk);
            canvas.fill_convex(pennant, colour);
        }
    }
}

void Marks::draw_marker(Canvas& canvas, const OrderMarker& marker) const {
    const float t = marker.age_seconds / OrderMarker::kSeconds;
    if (marker.target || t >= 1) {
        return;
    }
    // Four arrowheads close in on the spot.
    const Pixel colour = faded(colour_for(marker.intent), 2.5f * (1 - t));
    const float gap = 0.1f + 0.45f * (1 - t) * (1 - t);
    for (const Point way : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
        const auto at = [&](float out, float aside) {
            return scene_.on_canvas({marker.place.x + way.x * out - way.y * aside,
                                     marker.place.y + way.y * out + way.x * aside});
        };
        const std::array head{at(gap, 0), at(gap + 0.3f, 0.14f), at(gap + 0.3f, -0.14f)};
        canvas.fill_convex(head, colour);
        canvas.outline(head, 1, faded(kInk, 0.7f * (1 - t)));
    }
}

void Marks::draw_bars(Canvas& canvas, const Presence& presence) const {
    using Bars = Decorations::HealthBars;
    const bool finished = presence.built >= 1;
    const bool wanted = decorations_.health_bars == Bars::All ||
                        (decorations_.health_bars == Bars::Hurt && presence.health < 1 &&
                         finished && presence.owner != engine::kNature);
    const bool singled_out = selected(presence.who) || presence.who == decorations_.hovered;
    const bool rising = !finished && presence.built > 0 && !scene_.view.is_enemy(presence.owner);
    if (!wanted && !singled_out && !rising) {
        return;
    }
    const float size = std::max(zoom_, 0.75f);
    const float width =
        2 * std::round((presence.who.unit ? 12 : 12 + 12 * presence.radius_tiles) * size);
    const float height = std::max(std::round((presence.who.unit ? 4.0f : 6.0f) * size), 4.0f);
    const float above_px = presence.height_px * (0.4f + 0.6f * presence.built) + 7;
    const Point at = scene_.on_canvas(presence.place);
    const Rect frame{std::round(at.x) - width / 2, std::round(at.y) - std::round(above_px * zoom_),
                     width, height};
    if (wanted || singled_out) {
        const float vigour = finished ? presence.health : 1;
        const Pixel colour = vigour > 0.5f ? kHealthy : (vigour > 0.25f ? kWounded : kDying);
        draw_bar(canvas, frame, presence.health, colour, kHealthLost);
    }
    if (rising) {
        draw_bar(canvas, {frame.x, frame.y + height - 1, width, height}, presence.built, kProgress,
                 0xff303840);
    }
}

void Marks::draw_on_top(Canvas& canvas) const {
    for (const engine::Tile tile : decorations_.refused_tiles) {
        canvas.fill_convex(diamond(world_point(engine::centre_of(tile)), 0.46f),
                           faded(kEnemyMark, 0.45f));
    }
    for (const Route& route : decorations_.routes) {
        draw_route(canvas, route);
    }
    for (const OrderMarker& marker : decorations_.markers) {
        draw_marker(canvas, marker);
    }
    for (const Presence& presence : scene_.picture.presences) {
        draw_bars(canvas, presence);
    }
}

} // namespace cohort::game
