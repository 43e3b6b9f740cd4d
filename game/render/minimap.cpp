#include "game/render/minimap.hpp"

#include <algorithm>

#include <imgui.h>

#include "engine/view/view.hpp"
#include "game/render/drawing/canvas.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

/// The land changes slowly, and costs far more to draw than the units.
constexpr engine::Tick kLandRefreshTicks = 8;
constexpr std::array<Pixel, 5> kGroundColours{0x74923f, 0xa88c5c, 0xd8c48c, 0x2f6c98, 0x77736b};
constexpr std::array<Pixel, 4> kDepositColours{0xd86c8c, 0x2c5226, 0xffd020, 0xc8ccd0};
constexpr std::uint32_t kExploredWeight = 150;
constexpr Pixel kDotEdge = 0xb0100c08;

Pixel tile_colour(const engine::View& view, engine::Tile tile) {
    const std::optional<engine::Ground> ground = view.land.ground(tile);
    if (!ground) {
        return kOpaque | kDarkness;
    }
    const engine::DepositKindId deposit = view.land.deposit(tile);
    const Pixel colour =
        deposit ? kDepositColours[static_cast<std::size_t>((*view.rules)[deposit].resource)]
                : kGroundColours[static_cast<std::size_t>(*ground)];
    const std::uint32_t speckle = scatter(tile.x, tile.y) % 20;
    return kOpaque |
           scaled(colour, (view.land.visible(tile) ? kFullWeight : kExploredWeight) - speckle);
}

} // namespace

void Minimap::paint(ImDrawList& list, Rect area, const engine::View& view,
                    std::span<const engine::UnitId> selected) {
    area_ = {std::round(area.x), std::round(area.y), std::floor(area.width),
             std::floor(area.height)};
    map_size_ = {static_cast<float>(view.land.width()), static_cast<float>(view.land.height())};
    if (area_.width < 1 || area_.height < 1 || view.land.width() == 0) {
        return;
    }
    const float tiles = map_size_.x + map_size_.y;
    zoom_ = std::min(area_.width / (tiles * kHalfTileWidthPx),
                     area_.height / (tiles * kHalfTileHeightPx));
    top_corner_ = Point{area_.width / 2, area_.height / 2} -
                  project({map_size_.x / 2, map_size_.y / 2}, zoom_);

    const std::uint64_t key = view.land.ground_to_paint().content_hash() ^
                              view.land.deposits_version() * 3 ^
                              scatter(view.land.width(), view.land.height(),
                                      view.seat.number * 2U + (view.all_seeing ? 1 : 0));
    if (key != land_key_ || std::abs(view.tick - land_tick_) >= kLandRefreshTicks ||
        land_.width() != static_cast<int>(area_.width) ||
        land_.height() != static_cast<int>(area_.height)) {
        land_key_ = key;
        land_tick_ = view.tick;
        paint_land(view);
    }
    paint_owners(view, selected);
    list.AddImage(picture_.id(), {area_.x, area_.y},
                  {area_.x + area_.width, area_.y + area_.height});
}

void Minimap::paint_land(const engine::View& view) {
    Image tiles{view.land.width(), view.land.height()};
    view.land.bounds().each(
        [&](engine::Tile tile) { tiles.at(tile.x, tile.y) = tile_colour(view, tile); });

    // Two samples to a pixel, one above the other, since tiles are squeezed most that way.
    land_.reset(static_cast<int>(area_.width), static_cast<int>(area_.height));
    for (int y = 0; y < land_.height(); ++y) {
        for (int x = 0; x < land_.width(); ++x) {
            const auto sample = [&](float dx, float dy) {
                const Point at{static_cast<float>(x) + dx, static_cast<float>(y) + dy};
                const WorldPoint place = unproject(at - top_corner_, zoom_);
                const int column = floor_of(place.x);
                const int row = floor_of(place.y);
                return tiles.contains(column, row) ? tiles.at(column, row) : kDarkness;
            };
            land_.at(x, y) = mixed(sample(0.4f, 0.25f), sample(0.6f, 0.75f), kFullWeight / 2);
        }
    }
}

void Minimap::paint_owners(const engine::View& view, std::span<const engine::UnitId> selected) {
    Image& image = picture_.edit();
    image = land_;
    const float tile_px = 2 * kHalfTileWidthPx * zoom_;
    const float dot_px = std::clamp(std::round(area_.width / 110), 2.0f, 5.0f);
    struct Dot {
        Rect area;
        Pixel colour;
    };
    std::vector<Dot> dots;
    const auto add = [&](engine::Vec place, float side_px, Pixel colour) {
        const Point at = project(world_point(place), zoom_) + top_corner_;
        dots.push_back(
            {{std::round(at.x - side_px / 2), std::round(at.y - side_px / 2), side_px, side_px},
             colour});
    };
    for (const engine::BuildingView& building : view.buildings) {
        add(engine::centre_of(building.area),
            std::max(std::round(static_cast<float>(building.area.width()) * tile_px * 0.55f),
                     dot_px),
            seat_colour(view, building.owner));
    }
    for (const engine::UnitView& unit : view.units) {
        add(unit.position, dot_px, seat_colour(view, unit.owner));
    }
    for (const engine::UnitId id : selected) {
        if (const engine::UnitView* unit = view.find(id)) {
            add(unit->position, dot_px, kFullLight);
        }
    }

    // All the edges first, so that a crowd is one shape in its own colour.
    Canvas canvas{image};
    for (const auto& [area, colour] : dots) {
        const bool dark = (colour >> 8 & 0xff) < 0x40 && (colour >> 16 & 0xff) < 0x80;
        canvas.fill({area.x - 1, area.y - 1, area.width + 2, area.height + 2},
                    dark ? 0xb0ffffff : kDotEdge);
    }
    for (const auto& [area, colour] : dots) {
        canvas.fill(area, colour);
    }
}

void Minimap::paint_frame(ImDrawList& list, const Camera& camera) const {
    const Point low = to_screen(camera.to_world(camera.viewport().top_left()));
    const Point high = to_screen(camera.to_world(camera.viewport().bottom_right()));
    list.PushClipRect({area_.x, area_.y}, {area_.x + area_.width, area_.y + area_.height}, true);
    list.AddRect({std::round(low.x), std::round(low.y)}, {std::round(high.x), std::round(high.y)},
                 IM_COL32_WHITE);
    list.PopClipRect();
}

Point Minimap::to_screen(WorldPoint place) const {
    return project(place, zoom_) + top_corner_ + area_.top_left();
}

WorldPoint Minimap::to_world(Point point) const {
    return unproject(point - area_.top_left() - top_corner_, zoom_);
}

bool Minimap::contains(Point point) const {
    const WorldPoint place = to_world(point);
    return place.x >= 0 && place.y >= 0 && place.x < map_size_.x && place.y < map_size_.y;
}

} // namespace cohort::game
