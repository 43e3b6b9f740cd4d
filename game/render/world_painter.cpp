#include "game/render/world_painter.hpp"

#include <algorithm>
#include <ranges>

#include <imgui.h>

#include "game/platform/window.hpp"
#include "game/render/ground/ground_fields.hpp"
#include "game/render/ground/terrain.hpp"
#include "game/render/occlusion.hpp"
#include "game/render/stage/aftermath.hpp"
#include "game/render/stage/buildings.hpp"
#include "game/render/stage/marks.hpp"
#include "game/render/stage/missiles.hpp"
#include "game/render/stage/nature.hpp"
#include "game/render/stage/picking.hpp"
#include "game/render/stage/units.hpp"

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
    std::optional<Cast> cast;
    std::uint64_t ground_hash = 0;
    engine::Tick tick = 0;
    engine::Seat seat;
    Terrain terrain;
    FogLight fog;
    Aftermath aftermath;
    Shadows shadows;
    Occlusion occlusion;
    Picture picture;
    Texture texture{{}, Texture::Alpha::Ignored};

    void forget_if_another_world(const engine::View& view);
    void draw(const Stage& stage, const Marks& marks, Image& image);
    void draw_standing(Image& image);
};

void WorldPainter::Parts::forget_if_another_world(const engine::View& view) {
    const engine::Landscape& land = view.land;
    if (rules != view.rules) {
        rules = view.rules;
        cast.emplace(art, *rules);
    }
    if (ground_hash != land.ground_to_paint().content_hash() ||
        land.width() != terrain.plan().width() || land.height() != terrain.plan().height() ||
        view.tick < tick - kRewindTicks || view.seat != seat) {
        ground_hash = land.ground_to_paint().content_hash();
        terrain.reset(land.width(), land.height());
        fog = {};
    }
    tick = view.tick;
    seat = view.seat;
}

void WorldPainter::Parts::draw_standing(Image& image) {
    std::vector<std::pair<const Figure*, std::size_t>> front_to_back;
    occlusion.clear(image);
    for (const Figure& figure : std::views::reverse(picture.figures)) {
        if (figure.layer == Layer::Standing) {
            const bool opaque = figure.glaze.opacity == kFullWeight;
            front_to_back.emplace_back(&figure,
                                       occlusion.add(*figure.sprite, figure.anchor, opaque));
        }
    }
    for (const auto& [figure, ticket] : std::views::reverse(front_to_back)) {
        Canvas{image}.body(*figure->sprite, figure->anchor, figure->glaze,
                           occlusion.showing(*figure->sprite, ticket));
    }
}

void WorldPainter::Parts::draw(const Stage& stage, const Marks& marks, Image& image) {
    Canvas canvas{image};
    const auto draw_layer = [&](Layer layer) {
        for (const Figure& figure : picture.figures) {
            if (figure.layer == layer) {
                canvas.body(*figure.sprite, figure.anchor, figure.glaze);
            }
        }
    };
    terrain.paint(image, picture.camera, ImGui::GetTime());
    draw_layer(Layer::Flat);
    shadows.clear(image);
    for (const Figure& figure : picture.figures) {
        if (figure.layer == Layer::Standing && figure.glaze.opacity == kFullWeight) {
            shadows.add(*figure.sprite, figure.anchor);
        }
    }
    shadows.darken(image);
    stage.fog.shade(image, picture.camera);
    marks.draw_on_ground();
    draw_standing(image);
    for (const Figure& figure : picture.figures) {
        if (figure.outline != 0) {
            canvas.hidden_outline(*figure.sprite, figure.anchor, figure.outline);
        }
    }
    draw_layer(Layer::Air);
    marks.draw_on_top();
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
    parts.forget_if_another_world(view);
    const Rect pixels{camera.origin().x, camera.origin().y, area.width, area.height};
    parts.fog.follow(view.land, tiles_under(pixels, camera.zoom()).grown(kFogMarginTiles),
                     ImGui::GetIO().DeltaTime);

    const double tick = previous.tick + (view.tick - previous.tick) * double{frame.blend};
    const Stage stage{parts.art, *parts.cast, parts.fog,        frame,
                      previous,  view,        seconds_of(tick), parts.picture};
    survey_ground(stage, parts.terrain);
    parts.aftermath.follow(stage);
    enter_nature(stage, parts.terrain, parts.aftermath);
    enter_buildings(stage, decorations.ghosts);
    parts.aftermath.enter(stage);
    enter_units(stage);
    enter_missiles(stage);
    Canvas canvas{image};
    const Marks marks{stage, decorations, canvas};
    marks.enter_flags();
    sort_for_drawing(parts.picture.figures);
    if (Window::frame_is_seen()) {
        parts.draw(stage, marks, image);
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
