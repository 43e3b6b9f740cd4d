#include "game/render/ground/terrain.hpp"

#include <array>
#include <tuple>

#include "game/render/drawing/art.hpp"
#include "game/render/drawing/canvas.hpp"
#include "game/render/drawing/noise.hpp"
#include "game/render/ground/ground_colour.hpp"

namespace cohort::game {
namespace {

constexpr int kChunkWidthPx = 256;
constexpr int kChunkHeightPx = 128;
constexpr int kChunksAhead = 1;
/// 48 MiB, so that going back to a place, or to a zoom, finds its ground ready.
constexpr std::size_t kChunksKept = 384;
/// A sketch has one pixel for a square of this side.
constexpr int kSketchPx = 4;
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
    shadows.clear(image, image.rows());
    for (const auto& [sprite, anchor] : tufts) {
        shadows.add(*sprite, anchor);
    }
    shadows.darken(image);
    for (const auto& [sprite, anchor] : tufts) {
        Canvas{image}.body(*sprite, anchor);
    }
}

engine::TileRect chunks_shown(const Camera& camera) {
    return chunks_under({camera.origin().x, camera.origin().y,
                         camera.viewport().width + Canvas::kCanvasGrain,
                         camera.viewport().height + Canvas::kCanvasGrain});
}

/// Like `colour_ground`, in a tenth of the time.
bool sketch_ground(Image& image, const GroundFields& fields, Point origin, float zoom) {
    Image small{image.width() / kSketchPx, image.height() / kSketchPx};
    const bool wet = colour_ground(small, fields, origin * (1.0f / kSketchPx), zoom / kSketchPx);
    static_assert(kSketchPx == kPixelsAtOnce);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < small.width(); ++x) {
            store_pixels(&image.at(x * kSketchPx, y), four_of(small.at(x, y / kSketchPx)));
        }
    }
    return wet;
}

} // namespace

void Terrain::reset(int map_width, int map_height) {
    plan_.reset(map_width, map_height);
    chunks_ = {};
}

void Terrain::set(engine::Tile tile, std::uint8_t bits) {
    const int changed = plan_.at(tile.x, tile.y) ^ bits;
    if (changed == 0) {
        return;
    }
    plan_.at(tile.x, tile.y) = bits;
    const auto reach = static_cast<float>(kGroundReachTiles +
                                          ((changed & kWaterBit) != 0 ? kShoreReachTiles : 0) + 1);
    for (std::size_t step = 0; step < chunks_.size(); ++step) {
        if (chunks_[step].empty()) {
            continue;
        }
        const float zoom = kZoomSteps[step];
        const Point centre =
            project({static_cast<float>(tile.x) + 0.5f, static_cast<float>(tile.y) + 0.5f}, zoom);
        const Point extent = Point{kHalfTileWidthPx, kHalfTileHeightPx} * (2 * reach * zoom);
        chunks_under(Rect::between(centre - extent, centre + extent)).each([&](engine::Tile key) {
            if (const auto found = chunks_[step].find(key); found != chunks_[step].end()) {
                found->second.stale = true;
            }
        });
    }
}

engine::TileRect Terrain::tiles_needed(const Camera& camera) const {
    return tiles_under(pixels_of(chunks_shown(camera).grown(kChunksAhead)), camera.zoom())
        .grown(kShoreReachTiles)
        .clipped_to({{}, {plan_.width(), plan_.height()}});
}

void Terrain::make(engine::Tile key, int zoom_step, bool sketch) {
    const float zoom = kZoomSteps[zoom_step];
    const Rect pixels = pixels_of(engine::TileRect::square(key, 1));
    const engine::TileRect tiles = tiles_under(pixels, zoom).grown(1);
    const GroundFields fields{plan_, tiles};

    Chunk& chunk = chunks_[zoom_step][key];
    if (chunk.image.empty() && !spare_images_.empty()) {
        chunk.image = std::move(spare_images_.back());
        spare_images_.pop_back();
    } else if (chunk.image.empty()) {
        chunk.image.reset(kChunkWidthPx, kChunkHeightPx);
    }
    chunk.stale = false;
    chunk.sketch = sketch;
    chunk.last_wanted = frames_;
    if (sketch) {
        chunk.wet = sketch_ground(chunk.image, fields, pixels.top_left(), zoom);
        return;
    }
    chunk.wet = colour_ground(chunk.image, fields, pixels.top_left(), zoom);
    strew_tufts(chunk.image, art_, fields, tiles, pixels.top_left(), zoom_step);
    chunk.edition = ++chunks_made_;
}

void Terrain::forget_oldest(std::size_t room_for) {
    std::vector<std::tuple<std::uint64_t, std::size_t, engine::Tile>> ages;
    for (std::size_t step = 0; step < chunks_.size(); ++step) {
        for (const auto& [key, chunk] : chunks_[step]) {
            ages.emplace_back(chunk.last_wanted, step, key);
        }
    }
    std::ranges::sort(ages);
    std::size_t count = ages.size() + room_for;
    for (const auto& [last_wanted, step, key] : ages) {
        if (count-- <= kChunksKept || last_wanted == frames_) {
            break;
        }
        Image image = std::move(chunks_[step].extract(key).mapped().image);
        if (spare_images_.size() < room_for) {
            spare_images_.push_back(std::move(image));
        }
    }
}

void Terrain::prepare(const Camera& camera) {
    /// Chunks are made in this order.
    struct Want {
        enum class Need { Unfinished, Stale, Ahead } need;
        int rank;
        engine::Tile key;
        auto operator<=>(const Want&) const = default;
    };
    ++frames_;
    stand_ins_ = 0;
    Chunks& chunks = chunks_[camera.zoom_step()];
    const engine::TileRect shown = chunks_shown(camera);
    std::vector<Want> wants;
    shown.grown(kChunksAhead).each([&](engine::Tile key) {
        const auto found = chunks.find(key);
        Chunk* chunk = found != chunks.end() ? &found->second : nullptr;
        if (chunk != nullptr) {
            chunk->last_wanted = frames_;
        }
        const engine::Tile off = key + key + engine::Tile{1, 1} - shown.low - shown.high;
        const int from_middle = 4 * off.x * off.x + off.y * off.y;
        if (chunk == nullptr || chunk->sketch) {
            wants.push_back({shown.contains(key) ? Want::Need::Unfinished : Want::Need::Ahead,
                             from_middle, key});
        } else if (chunk->stale) {
            // The oldest first, so that none waits behind a busy one.
            wants.push_back(
                {shown.contains(key) ? Want::Need::Stale : Want::Need::Ahead, chunk->edition, key});
        }
    });
    if (wants.empty()) {
        return;
    }
    std::sort(wants.begin(), wants.end());
    forget_oldest(wants.size());

    // A frame that has a screenful to sketch has no time for more.
    const auto missing = std::ranges::count_if(wants, [&](const Want& want) {
        return want.need == Want::Need::Unfinished && !chunks.contains(want.key);
    });
    const int urgent = missing > 3 * kUrgentChunksPerFrame ? 0 : kUrgentChunksPerFrame;
    const int made_before = chunks_made_;
    for (const Want& want : wants) {
        const int allowed =
            want.need == Want::Need::Unfinished ? urgent : std::min(urgent, kSpareChunksPerFrame);
        if (chunks_made_ - made_before < allowed) {
            make(want.key, camera.zoom_step(), false);
        } else if (shown.contains(want.key)) {
            ++stand_ins_;
            if (!chunks.contains(want.key)) {
                make(want.key, camera.zoom_step(), true);
            }
        }
    }
}

void Terrain::paint(Image& image, Rows rows, const Camera& camera, double seconds) const {
    const Point origin = camera.origin();
    const Rect pixels{origin.x, origin.y + static_cast<float>(rows.top),
                      static_cast<float>(image.width() - 1),
                      static_cast<float>(rows.bottom - rows.top - 1)};
    chunks_under(pixels).each([&](engine::Tile key) {
        const Chunk& chunk = chunks_[camera.zoom_step()].at(key);
        const int left = key.x * kChunkWidthPx - static_cast<int>(origin.x);
        const int top = key.y * kChunkHeightPx - static_cast<int>(origin.y);
        const int first = std::max(0, -left);
        const int count = std::min(kChunkWidthPx, image.width() - left) - first;
        std::array<Pixel, kChunkWidthPx> stirred;
        for (int y = std::max(0, rows.top - top); y < std::min(kChunkHeightPx, rows.bottom - top);
             ++y) {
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
