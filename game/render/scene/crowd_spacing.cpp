#include "game/render/scene/crowd_spacing.hpp"

#include <algorithm>

#include "game/platform/image.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

constexpr int kMostTicksAtOnce = 3;
constexpr int kShovesPerTick = 2;
/// The share of its shift that a unit keeps from one tick to the next, if nobody is in its way.
constexpr float kKeptShift = 0.95f;
constexpr float kSettlingSeconds = 0.22f;
/// The view foreshortens the way up the screen, so neighbours in that line count as nearer.
constexpr float kForeshortening = 0.13f;
/// Bodies are looked up in cells, each wide enough for two siege engines.
constexpr float kCellsPerTile = 0.625f;

struct Body {
    Point place;
    float room = 0;
    Point shift;
    int next = -1; ///< In the same cell.

    [[nodiscard]] Point shifted() const { return place + shift; }
};

/// The tiles that no picture of a unit may be shoved onto.
class Obstacles {
public:
    Obstacles(const engine::View& view, engine::TileRect tiles)
        : view_{view}, tiles_{tiles}, built_{tiles.width(), tiles.height()} {
        for (const engine::BuildingView& building : view.buildings) {
            if (building.progress > 0 &&
                (*view.rules)[building.kind].passage != engine::Passage::Everyone) {
                building.area.clipped_to(tiles).each([&](engine::Tile tile) {
                    built_.at(tile.x - tiles.low.x, tile.y - tiles.low.y) = 1;
                });
            }
        }
    }

    /// Whether a body shifted so would have its feet in one that it does not truly stand in.
    [[nodiscard]] bool bar(const Body& body, Point shift) const {
        constexpr float kToesTiles = 0.2f;
        const Point toes = body.place + shift * (1 + kToesTiles / std::max(length(shift), 0.05f));
        const engine::Tile tile{floor_of(toes.x), floor_of(toes.y)};
        if (tile == engine::Tile{floor_of(body.place.x), floor_of(body.place.y)}) {
            return false;
        }
        if (!tiles_.contains(tile) ||
            built_.at(tile.x - tiles_.low.x, tile.y - tiles_.low.y) != 0) {
            return true;
        }
        const engine::Ground ground = view_.land.ground_to_paint()[tile];
        const engine::DepositKindId deposit = view_.land.deposit(tile);
        return ground == engine::Ground::Water || ground == engine::Ground::Cliff ||
               (deposit && (*view_.rules)[deposit].blocks);
    }

private:
    const engine::View& view_;
    engine::TileRect tiles_;
    Plane<std::uint8_t> built_;
};

/// How far `body` should give way to `other`, who gives way as well.
Point yield_to(const Body& body, const Body& other, bool first) {
    const Point apart = body.shifted() - other.shifted();
    const float depth = (apart.x + apart.y) * kForeshortening;
    const Point seen = apart - Point{depth, depth};
    const float wanted = body.room + other.room;
    if (seen.x * seen.x + seen.y * seen.y >= wanted * wanted) {
        return {};
    }
    const float distance = length(seen);
    const Point way =
        distance > 0.01f ? seen * (1 / distance) : Point{0.7f, -0.7f} * (first ? 1 : -1);
    return way * ((wanted - distance) * other.room / wanted);
}

void shove(std::vector<Body>& bodies, engine::TileRect tiles, const Obstacles& obstacles) {
    const auto cell_along = [](float tile, int low, int high) {
        const float within = std::clamp(tile, static_cast<float>(low), static_cast<float>(high));
        return 1 + static_cast<int>((within - static_cast<float>(low)) * kCellsPerTile);
    };
    const auto cell_of = [&](const Body& body) {
        return engine::Tile{cell_along(body.shifted().x, tiles.low.x, tiles.high.x),
                            cell_along(body.shifted().y, tiles.low.y, tiles.high.y)};
    };
    const engine::Tile last =
        cell_of({.place = {static_cast<float>(tiles.high.x), static_cast<float>(tiles.high.y)}});
    Plane<int> first{last.x + 2, last.y + 2, -1};
    for (int index = 0; index < std::ssize(bodies); ++index) {
        const engine::Tile cell = cell_of(bodies[index]);
        bodies[index].next = std::exchange(first.at(cell.x, cell.y), index);
    }
    for (int index = 0; index < std::ssize(bodies); ++index) {
        Body& body = bodies[index];
        Point push;
        engine::TileRect::square(cell_of(body), 1).grown(1).each([&](engine::Tile cell) {
            for (int other = first.at(cell.x, cell.y); other >= 0; other = bodies[other].next) {
                push = other != index ? push + yield_to(body, bodies[other], index < other) : push;
            }
        });
        if (push == Point{}) {
            continue;
        }
        // Along a wall, if not into it.
        for (const Point attempt : {push, Point{push.x, 0}, Point{0, push.y}}) {
            const Point far = body.shift + attempt;
            const Point shift =
                far * std::min(1.0f, CrowdSpacing::kFarthestTiles / std::max(length(far), 0.01f));
            if (attempt != Point{} && !obstacles.bar(body, shift)) {
                body.shift = shift;
                break;
            }
        }
    }
}

} // namespace

void CrowdSpacing::follow(const engine::View& view, engine::TileRect tiles, double seconds) {
    if (view.tick != tick_) {
        make_room(view, tiles.clipped_to(view.land.bounds()),
                  std::min(std::abs(view.tick - tick_), kMostTicksAtOnce));
        tick_ = view.tick;
    }
    const auto elapsed = static_cast<float>(std::abs(seconds - std::exchange(seconds_, seconds)));
    const float share = 1 - std::exp(-elapsed / kSettlingSeconds);
    for (Shift& shift : shifts_) {
        if (shift.tick == tick_) {
            shift.shown = shift.shown + (shift.wanted - shift.shown) * share;
        }
    }
}

void CrowdSpacing::make_room(const engine::View& view, engine::TileRect tiles, int ticks) {
    std::vector<Body> bodies;
    std::vector<engine::UnitId> ids;
    for (const engine::UnitView& unit : view.units) {
        if (!tiles.contains(engine::tile_of(unit.position))) {
            continue;
        }
        shifts_.resize(std::max<std::size_t>(shifts_.size(), unit.id.slot + 1U));
        Shift& shift = shifts_[unit.id.slot];
        if (shift.id != unit.id || shift.tick != tick_) {
            shift = {.id = unit.id};
        }
        shift.tick = view.tick;
        ids.push_back(unit.id);
        bodies.push_back({{unit.position.x.as<float>(), unit.position.y.as<float>()},
                          elbow_room((*view.rules)[unit.kind].radius.as<float>()),
                          shift.wanted});
    }
    if (bodies.empty()) {
        return;
    }
    const Obstacles obstacles{view, tiles};
    for (int tick = 0; tick < ticks; ++tick) {
        for (Body& body : bodies) {
            body.shift = body.shift * (obstacles.bar(body, body.shift) ? 0.7f : kKeptShift);
            body.shift = length(body.shift) < 0.001f ? Point{} : body.shift;
        }
        for (int round = 0; round < kShovesPerTick; ++round) {
            shove(bodies, tiles, obstacles);
        }
    }
    for (std::size_t index = 0; index < ids.size(); ++index) {
        shifts_[ids[index].slot].wanted = bodies[index].shift;
    }
}

WorldPoint CrowdSpacing::drawn_place(engine::UnitId id, WorldPoint place) const {
    if (id.slot >= shifts_.size() || shifts_[id.slot].id != id ||
        std::abs(tick_ - shifts_[id.slot].tick) > engine::kTicksPerSecond) {
        return place;
    }
    return {place.x + shifts_[id.slot].shown.x, place.y + shifts_[id.slot].shown.y};
}

} // namespace cohort::game
