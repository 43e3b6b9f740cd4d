#include "game/render/world_painter.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/platform/frame_state.hpp"
#include "game/platform/window_probe.hpp"
#include "game/render/compositor.hpp"
#include "game/render/ground/ground_fields.hpp"
#include "game/render/ground/terrain.hpp"
#include "game/render/scene/buildings.hpp"
#include "game/render/scene/marks.hpp"
#include "game/render/scene/missiles.hpp"
#include "game/render/scene/nature.hpp"
#include "game/render/scene/picking.hpp"
#include "game/render/scene/remains.hpp"
#include "game/render/scene/units.hpp"

namespace cohort::game {
namespace {

/// Beyond the screen, so that trees which reach into it have their light.
constexpr int kFogMarginTiles = 7;

int whole_grains(float pixels) {
    constexpr int kGrain = Canvas::kCanvasGrain;
    return (static_cast<int>(pixels) + kGrain - 1) / kGrain * kGrain;
}

void sort_for_drawing(std::vector<Figure>& figures) {
    struct Rank {
        Layer layer;
        float depth;
        std::size_t index;
        auto operator<=>(const Rank&) const = default;
    };
    std::vector<Rank> ranks;
    ranks.reserve(figures.size());
    for (const Figure& figure : figures) {
        // What lies flat keeps the order given: a corpse is on top of a farm, wherever it fell.
        const float depth =
            figure.layer == Layer::Flat ? 0 : figure.place.x + figure.place.y + figure.depth_bias;
        ranks.push_back({figure.layer, depth, ranks.size()});
    }
    std::sort(ranks.begin(), ranks.end());
    std::vector<Figure> sorted;
    sorted.reserve(figures.size());
    for (const Rank& rank : ranks) {
        sorted.push_back(std::move(figures[rank.index]));
    }
    figures = std::move(sorted);
}

} // namespace

struct WorldPainter::Parts {
    explicit Parts(Art& shared_art) : art{shared_art}, terrain{shared_art} {}

    Art& art;
    std::shared_ptr<const engine::Rules> rules;
    std::optional<ModelCatalogue> models;
    std::uint64_t ground_hash = 0;
    engine::Tick tick = 0;
    engine::Seat seat;
    Terrain terrain;
    FogLight fog;
    Remains remains;
    CrowdSpacing crowd;
    Compositor compositor;
    Picture picture;
    Texture texture{{}, Texture::Alpha::Ignored};

    /// Returns whether it was.
    bool forget_if_another_world(const engine::View& view);
};

bool WorldPainter::Parts::forget_if_another_world(const engine::View& view) {
    const engine::KnownMap& land = view.land;
    if (rules != view.rules) {
        rules = view.rules;
        models.emplace(art, *rules);
    }
    const bool another = ground_hash != land.ground_to_paint().content_hash() ||
                         land.width() != terrain.plan().width() ||
                         land.height() != terrain.plan().height() ||
                         view.tick < tick - kRewindTicks || view.seat != seat;
    if (another) {
        ground_hash = land.ground_to_paint().content_hash();
        terrain.reset(land.width(), land.height());
        fog = {};
        crowd = {};
    }
    tick = view.tick;
    seat = view.seat;
    return another;
}

WorldPainter::WorldPainter(Art& art) : parts_{std::make_unique<Parts>(art)} {}
WorldPainter::WorldPainter(WorldPainter&&) noexcept = default;
WorldPainter& WorldPainter::operator=(WorldPainter&&) noexcept = default;
WorldPainter::~WorldPainter() = default;

void WorldPainter::paint(ImDrawList& list, const Camera& camera, const Frame& frame,
                         const Decorations& decorations) {
    Parts& parts = *parts_;
    const Rect area = camera.viewport();
    parts.picture.camera = camera;
    parts.picture.figures.clear();
    parts.picture.presences.clear();
    if (area.width < 1 || area.height < 1 || !frame.view || frame.view->land.width() == 0) {
        return;
    }
    const engine::View& view = *frame.view;
    const engine::View& previous = frame.previous ? *frame.previous : view;
    Image& image = parts.texture.edit();
    if (image.width() != whole_grains(area.width) || image.height() != whole_grains(area.height)) {
        image.reset(whole_grains(area.width), whole_grains(area.height));
    }
    const bool new_world = parts.forget_if_another_world(view);
    const Rect pixels{camera.origin().x, camera.origin().y, area.width, area.height};
    const engine::TileRect around = tiles_under(pixels, camera.zoom()).grown(kFogMarginTiles);
    parts.fog.follow(view.land, around, ImGui::GetIO().DeltaTime);

    const double tick = previous.tick + (view.tick - previous.tick) * double{frame.blend};
    parts.art.begin_frame();
    parts.crowd.follow(view, around, seconds_of(tick));
    const Scene scene{parts.art, *parts.models, parts.fog,        parts.crowd,  frame,
                      previous,  view,          seconds_of(tick), parts.picture};
    survey_ground(scene, new_world ? view.land.bounds() : parts.terrain.tiles_needed(camera),
                  parts.terrain);
    parts.remains.follow(scene);
    add_nature(scene, parts.terrain, parts.remains);
    add_buildings(scene, decorations.ghosts);
    parts.remains.add_to(scene);
    add_units(scene);
    add_missiles(scene);
    const Marks marks{scene, decorations};
    marks.add_flags();
    sort_for_drawing(parts.picture.figures);
    const FrameState& window = frame_state();
    if (window.seen) {
        parts.terrain.prepare(camera);
        parts.compositor.compose(image, scene, parts.terrain, marks, ImGui::GetTime());
    }
    if (window.probe != nullptr) {
        window.probe->see_stand_ins(
            {parts.art.stand_ins(), window.seen ? parts.terrain.stand_ins() : 0});
    }

    list.AddImage(parts.texture.id(), {area.x, area.y}, {area.x + area.width, area.y + area.height},
                  {0, 0},
                  {area.width / static_cast<float>(image.width()),
                   area.height / static_cast<float>(image.height())});
}

Picked WorldPainter::pick(Point point) const {
    return pick_in(parts_->picture, point);
}

std::vector<engine::UnitId> WorldPainter::units_in(Rect box) const {
    return units_in_box(parts_->picture, box);
}

std::optional<WorldPoint> WorldPainter::drawn_place(engine::UnitId unit) const {
    const auto& presences = parts_->picture.presences;
    const auto found = std::ranges::find(presences, engine::Target{unit}, &Presence::who);
    return found != presences.end() ? std::optional{found->place} : std::nullopt;
}

} // namespace cohort::game
