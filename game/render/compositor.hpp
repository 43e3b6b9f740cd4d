#pragma once

#include <vector>

#include "game/render/drawing/occlusion.hpp"
#include "game/render/scene/scene.hpp"

namespace cohort::game {

class Marks;
class Terrain;

/// Turns a scene into pixels. It goes a band of rows at a time, so that the layers of a band meet
/// in the processor's cache, and above 1920x1080 shares the bands among several cores.
class Compositor {
public:
    /// The figures must be in the order of drawing, and the terrain prepared. `seconds` moves
    /// water.
    void compose(Image& image, const Scene& scene, const Terrain& terrain, const Marks& marks,
                 double seconds);

private:
    /// A figure that reaches into a band.
    struct Entry {
        const Figure* figure = nullptr;
        std::size_t ticket = 0; ///< From `Occlusion`, if it stands.
    };
    struct Band {
        Rows rows;
        std::vector<Entry> flat, shading, standing;
    };

    void deal_figures(const Image& image, const Picture& picture);

    Occlusion occlusion_;
    std::vector<Band> bands_;
};

} // namespace cohort::game
