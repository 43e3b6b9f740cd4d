#pragma once

#include <array>
#include <map>
#include <vector>

#include "engine/core/vec.hpp"
#include "game/render/drawing/camera.hpp"
#include "game/render/ground/ground_plan.hpp"

namespace cohort::game {

class Art;

/// The picture of the ground, cached in chunks. Those round the screen are made ahead of need, a
/// few in each frame, so that scrolling finds them ready. After a jump to new ground, what there is
/// no time to make is sketched, and finished over the next frames.
class Terrain {
public:
    /// The most chunks that one frame makes ahead of need, or to bring them up to date.
    static constexpr int kSpareChunksPerFrame = 2;
    /// The most that it makes to fill the screen.
    static constexpr int kUrgentChunksPerFrame = 8;

    explicit Terrain(Art& art) : art_{art} {}

    /// Starts again, with a map of grass.
    void reset(int map_width, int map_height);
    [[nodiscard]] const GroundPlan& plan() const { return plan_; }
    void set(engine::Tile tile, std::uint8_t bits);

    /// The tiles that `prepare` will read, which should be set first.
    [[nodiscard]] engine::TileRect tiles_needed(const Camera& camera) const;

    /// Call once in a frame, before `paint`.
    void prepare(const Camera& camera);
    /// Covers rows of an image of the camera's viewport, and clears their alpha.
    void paint(Image& image, Rows rows, const Camera& camera, double seconds) const;

    [[nodiscard]] int chunks_made() const { return chunks_made_; }
    /// The chunks on screen that the last `prepare` left sketched or out of date.
    [[nodiscard]] int stand_ins() const { return stand_ins_; }

private:
    struct Chunk {
        Image image;
        bool wet = false;
        bool stale = false;
        bool sketch = false;
        std::uint64_t last_wanted = 0; ///< In frames.
        int edition = 0;               ///< The count of chunks made, when this one was.
    };
    using Chunks = std::map<engine::Tile, Chunk>; ///< By column and row.

    void make(engine::Tile key, int zoom_step, bool sketch);
    void forget_oldest(std::size_t room_for);

    Art& art_;
    GroundPlan plan_;
    std::array<Chunks, kZoomSteps.size()> chunks_;
    std::vector<Image> spare_images_;
    std::uint64_t frames_ = 0;
    int chunks_made_ = 0;
    int stand_ins_ = 0;
};

} // namespace cohort::game
