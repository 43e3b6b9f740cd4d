#include "game/render/ground/terrain.hpp"

#include <array>

#include "game/render/art.hpp"
#include "game/render/canvas.hpp"
#include "game/render/ground/ground_colour.hpp"
#include "game/render/ground/noise.hpp"

namespace cohort::game {
namespace {

constexpr int kChunkWidthPx = 256;
constexpr int kChunkHeightPx = 128;
constexpr int kChunksAhead = 1;
constexpr int kChunksKept = 3;
constexpr int kTuftTriesPerTile = 2;

engine::TileRect chunks_under(Rect pixels) {
    const auto chunk_at = [](Point p) {
        return engine::Tile{floor_of(p.x / kChunkWidthPx), floor_of(p.y / kChunkHeightPx)};
    };
    return {chunk_at(pixels.top_left()), chunk_at(pixels.bottom_right()) + engine::Tile{1, 1}};
}

Rect pixels_of(engine::TileRect chunks) {
    return {static_cast<float>(chunks.low.x * kChunkWidthPx),
            static_cast<float>(chunks.low.y * kChunkHeightPx),
            static_cast<float>(chunks.width() * kChunkWidthPx),
            static_cast<float>(chunks.height() * kChunkHeightPx)};
}

/// The clip of the small thing that grows or lies at a place, or null. `roll` is from 0 to 1.
const char* tuft_at(WorldPoint place, const GroundSample& ground, float roll) {
    const float shore = ground[kShoreTiles];
    const float drift = Noise::tables().swell(place.x * 0.45f, place.y * 0.45f + 4);
    if (ground[kInsideTiles] < 0.3f || shore > -0.08f) {
        return nullptr;
    }
    if (shore > -0.4f) {
        return drift > 0.55f && roll < 0.6f ? "reeds" : nullptr;
    }
    if (ground[kDirt] > 0.35f || ground[kSand] > 0.4f || ground[kRock] > 0.3f) {
        return roll < 0.07f + 0.3f * ground[kRock] ? "pebbles" : nullptr;
    }
    if (roll < 0.005f + 0.04f * ground[kForestFloor]) {
        return "shrub";
    }
    if (drift > 0.52f) {
        return roll < 0.7f ? "grass" : nullptr;
    }
    if (roll > 0.99f) {
        return "pebbles";
    }
    return drift < 0.33f && roll < 0.3f ? "flowers" : nullptr;
}

void strew_tufts(Image& image, Art& art, const GroundFields& fields, engine::TileRect tiles,
                 Point origin, int zoom_step) {
    std::vector<std::pair<std::shared_ptr<const Sprite>, Point>> tufts;
    tiles.each([&](engine::Tile tile) {
        for (std::uint32_t salt = 0; salt < 4 * kTuftTriesPerTile; salt += 4) {
            const WorldPoint place{static_cast<float>(tile.x) + chance(tile.x, tile.y, salt),
                                   static_cast<float>(tile.y) + chance(tile.x, tile.y, salt + 1)};
            const char* name = tuft_at(place, fields.at(place), chance(tile.x, tile.y, salt + 2));
            const Pose pose{name != nullptr ? art.clip("tuft", name) : nullptr,
                            scatter(tile.x, tile.y, salt + 3)};
            if (auto sprite = art.sprite(pose, zoom_step)) {
                const Point at = project(place, kZoomSteps[zoom_step]);
                tufts.emplace_back(sprite, Point{std::round(at.x), std::round(at.y)} - origin);
            }
        }
    });
    Shadows shadows;
    shadows.clear(image);
    for (const auto& [sprite, anchor] : tufts) {
        shadows.add(*sprite, anchor);
    }
    shadows.darken(image);
    for (const auto& [sprite, anchor] : tufts) {
        Canvas{image}.body(*sprite, anchor);
    }
}

} // namespace

void Terrain::reset(int map_width, int map_height) {
    plan_.reset(map_width, map_height);
    chunks_.clear();
}

void Terrain::set(engine::Tile tile, std::uint8_t bits) {
    const int changed = plan_.at(tile.x, tile.y) ^ bits;
    if (changed == 0) {
        return;
    }
    plan_.at(tile.x, tile.y) = bits;
    const auto reach = static_cast<float>(kGroundReachTiles +
                                          ((changed & kWaterBit) != 0 ? kShoreReachTiles : 0) + 1);
    const float zoom = kZoomSteps[zoom_step_];
    const Point centre =
        project({static_cast<float>(tile.x) + 0.5f, static_cast<float>(tile.y) + 0.5f}, zoom);
    const Point extent = Point{kHalfTileWidthPx, kHalfTileHeightPx} * (2 * reach * zoom);
    chunks_under(Rect::between(centre - extent, centre + extent)).each([&](engine::Tile key) {
        if (const auto found = chunks_.find(key); found != chunks_.end()) {
            found->second.stale = true;
        }
    });
}

engine::TileRect Terrain::tiles_needed(const Camera& camera) const {
    const Rect view{camera.origin().x, camera.origin().y,
                    camera.viewport().width + Canvas::kCanvasGrain,
                    camera.viewport().height + Canvas::kCanvasGrain};
    return tiles_under(pixels_of(chunks_under(view).grown(kChunksAhead)), camera.zoom())
        .grown(kShoreReachTiles)
        .clipped_to({{}, {plan_.width(), plan_.height()}});
}

void Terrain::make(engine::Tile key) {
    const float zoom = kZoomSteps[zoom_step_];
    const Rect pixels = pixels_of(engine::TileRect::square(key, 1));
    const engine::TileRect tiles = tiles_under(pixels, zoom).grown(1);
    const GroundFields fields{plan_, tiles};

    Chunk& chunk = chunks_[key];
    if (chunk.image.empty()) {
        chunk.image.reset(kChunkWidthPx, kChunkHeightPx);
    }
    chunk.wet = colour_ground(chunk.image, fields, pixels.top_left(), zoom);
    chunk.stale = false;
    strew_tufts(chunk.image, art_, fields, tiles, pixels.top_left(), zoom_step_);
    chunk.edition = ++chunks_made_;
}

void Terrain::prepare(engine::TileRect shown) {
    std::erase_if(chunks_, [&](const auto& entry) {
        return !shown.grown(kChunksKept).contains(entry.first);
    });
    const int made_before = chunks_made_;
    shown.each([&](engine::Tile key) {
        if (!chunks_.contains(key)) {
            make(key);
        }
    });

    // Those on screen come first, and the oldest of them, so that none waits behind a busy one.
    std::vector<engine::Tile> wanted;
    shown.each([&](engine::Tile key) {
        if (chunks_[key].stale) {
            wanted.push_back(key);
        }
    });
    std::ranges::sort(wanted, {}, [&](engine::Tile key) { return chunks_[key].edition; });
    shown.grown(kChunksAhead).each([&](engine::Tile key) {
        const auto found = chunks_.find(key);
        if (!shown.contains(key) && (found == chunks_.end() || found->second.stale)) {
            wanted.push_back(key);
        }
    });
    for (const engine::Tile key : wanted) {
        if (chunks_made_ - made_before < kSpareChunksPerFrame) {
            make(key);
        }
    }
}

void Terrain::paint(Image& image, const Camera& camera, double seconds) {
    if (camera.zoom_step() != zoom_step_) {
        zoom_step_ = camera.zoom_step();
        chunks_.clear();
    }
    const Point origin = camera.origin();
    const engine::TileRect shown =
        chunks_under({origin.x, origin.y, static_cast<float>(image.width() - 1),
                      static_cast<float>(image.height() - 1)});
    prepare(shown);

    shown.each([&](engine::Tile key) {
        const Chunk& chunk = chunks_[key];
        const int left = key.x * kChunkWidthPx - static_cast<int>(origin.x);
        const int top = key.y * kChunkHeightPx - static_cast<int>(origin.y);
        const int first = std::max(0, -left);
        const int count = std::min(kChunkWidthPx, image.width() - left) - first;
        std::array<Pixel, kChunkWidthPx> stirred;
        for (int y = std::max(0, -top); y < std::min(kChunkHeightPx, image.height() - top); ++y) {
            const Pixel* row = chunk.image.row(y);
            if (chunk.wet) {
                const int begin = first / kPixelsAtOnce * kPixelsAtOnce;
                const int end = (first + count + kPixelsAtOnce - 1) / kPixelsAtOnce * kPixelsAtOnce;
                stir_water(stirred.data() + begin, row + begin, end - begin,
                           key.x * kChunkWidthPx + begin, key.y * kChunkHeightPx + y, seconds);
                row = stirred.data();
            }
            std::copy_n(row + first, count, image.row(top + y) + left + first);
        }
    });
}

} // namespace cohort::game
