#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/view/view.hpp"
#include "game/match/frame.hpp"
#include "game/render/drawing/art.hpp"
#include "game/render/drawing/canvas.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/render/ground/fog.hpp"
#include "game/render/scene/crowd_spacing.hpp"
#include "game/render/scene/model_catalogue.hpp"
#include "game/render/scene/picked.hpp"

namespace cohort::game {

/// A view this far before the last is a jump back in a replay, not the repair of a desync.
inline constexpr engine::Tick kRewindTicks = 5 * engine::kTicksPerSecond;

/// Figures are drawn layer by layer, and within one from back to front.
enum class Layer : std::uint8_t {
    Flat,     ///< Part of the ground, which shadows and fog fall on: farms, rubble, corpses.
    Standing, ///< Units, buildings, trees.
    Air,      ///< Missiles, dust and ghosts.
};

/// One sprite in a picture.
struct Figure {
    WorldPoint place;
    Layer layer = Layer::Standing;
    Point offset;         ///< From the place, in pixels at zoom 1.
    float depth_bias = 0; ///< Tiles towards the viewer, for sorting alone.
    SpriteStyle style;
    Picked subject;    ///< What a click on it means.
    Pixel outline = 0; ///< Its colour when it is hidden, if it then shows.

    // Filled in by the scene.
    std::shared_ptr<const Sprite> sprite;
    Point anchor; ///< On the canvas.
};

/// A unit or a building in a picture, for its marks and for picking.
struct Presence {
    engine::Target who;
    engine::Seat owner;
    WorldPoint place;
    float radius_tiles = 0; ///< Half the side, for a building.
    float height_px = 0;    ///< At zoom 1.
    float health = 1;       ///< From 0 to 1.
    float built = 1;
};

/// All that one picture holds.
struct Picture {
    Camera camera;
    std::vector<Figure> figures;
    std::vector<Presence> presences;
};

/// What each part of the world needs to put itself in the picture.
struct Scene {
    Art& art;
    ModelCatalogue& models;
    const FogLight& fog;
    const CrowdSpacing& crowd;
    const Frame& frame;
    const engine::View& previous;
    const engine::View& view;
    double seconds; ///< Of game time.
    Picture& picture;

    [[nodiscard]] Point on_canvas(WorldPoint place) const;
    /// Whether anything that stands here, and is up to this large at zoom 1, could be on screen.
    [[nodiscard]] bool near_screen(WorldPoint place, float half_width_px, float height_px) const;
    [[nodiscard]] Pixel colour_of(engine::Seat seat) const;

    /// Does nothing for a pose without a clip.
    void add(Pose pose, Figure figure) const;
};

/// The frame of a clip that plays over and over, `seconds` after it began.
[[nodiscard]] unsigned looping_frame(ClipRef clip, double seconds);
/// The frame that lies this share of the way through a clip, from 0 to 1.
[[nodiscard]] unsigned frame_at(ClipRef clip, double share);

[[nodiscard]] constexpr double seconds_of(double ticks) {
    return ticks / engine::kTicksPerSecond;
}

} // namespace cohort::game
