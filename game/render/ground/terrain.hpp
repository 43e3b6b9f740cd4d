#pragma once

#include <map>

#include "engine/core/vec.hpp"
#include "game/render/camera.hpp"
#include "game/render/ground/ground_plan.hpp"

namespace cohort::game {

class Art;

/// The picture of the ground, cached in chunks. Those round the screen are made ahead of need, a
/// few in each frame, so that scrolling finds them ready.
class Terrain {
public:
    /// The most chunks that one frame makes, beyond those that it cannot do without.
    static constexpr int kSpareChunksPerFrame = 2;

    explicit Terrain(Art& art) : art_{art} {}

    /// Starts again, with a map of grass.
    void reset(int map_width, int map_height);
    [[nodiscard]] const GroundPlan& plan() const { return plan_; }
    void set(engine::Tile tile, std::uint8_t bits);

    /// The tiles that `paint` will read, which should be set first.
    [[nodiscard]] engine::TileRect tiles_needed(const Camera& camera) const;

    /// Covers the image, whose top left is the camera's, and clears its alpha.
    void paint(Image& image, const Camera& camera, double seconds);

    [[nodiscard]] int chunks_made() const { return chunks_made_; }

private:
    struct Chunk {
        Image image;
        bool wet = false;
        bool stale = false;
        int edition = 0; ///< The count of chunks made, when this one was.
    };

    void make(engine::Tile key);
    void prepare(engine::TileRect shown);

    Art& art_;
    GroundPlan plan_;
    int zoom_step_ = kNaturalZoomStep;
    std::map<engine::Tile, Chunk> chunks_; ///< By column and row.
    int chunks_made_ = 0;
};

} // namespace cohort::game
