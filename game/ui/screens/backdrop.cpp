#include "game/ui/screens/backdrop.hpp"

#include <algorithm>

#include <imgui.h>

#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "game/base/files/folders.hpp"
#include "game/content/scenario_loader.hpp"
#include "game/render/world_painter.hpp"
#include "game/ui/widgets/theme.hpp"

namespace cohort::game {
namespace {

/// After a pause, such as a match, the town carries on rather than catching up.
constexpr float kMostTicksAFrame = 4;
/// Wider windows zoom in, so that the edge of the map stays out of sight.
constexpr float kWidestSceneAtZoomOnePx = 1500;

/// Even at the closest zoom, the largest windows see farther than the town's own map reaches.
constexpr int kSceneMarginTiles = 8;

/// Draws the land at each edge further out.
void add_margin(engine::Scenario& scene) {
    constexpr int kMargin = kSceneMarginTiles;
    std::vector<engine::ScenarioTile> terrain;
    for (int y = -kMargin; y < scene.height + kMargin; ++y) {
        for (int x = -kMargin; x < scene.width + kMargin; ++x) {
            terrain.push_back(scene.terrain[std::clamp(y, 0, scene.height - 1) * scene.width +
                                            std::clamp(x, 0, scene.width - 1)]);
        }
    }
    scene.terrain = std::move(terrain);
    scene.width += 2 * kMargin;
    scene.height += 2 * kMargin;
    const auto shift = [](engine::Tile& tile) {
        tile.x += kMargin;
        tile.y += kMargin;
    };
    std::ranges::for_each(scene.units, shift, &engine::ScenarioUnits::at);
    std::ranges::for_each(scene.buildings, shift, &engine::ScenarioBuilding::at);
    std::ranges::for_each(scene.deposits, shift, &engine::ScenarioDeposit::at);
    std::ranges::for_each(scene.orders, shift, &engine::ScenarioOrder::to);
    if (scene.camera) {
        shift(*scene.camera);
    }
}

int zoom_step_for(float window_width_px) {
    int step = kNaturalZoomStep;
    while (step + 1 < static_cast<int>(kZoomSteps.size()) &&
           window_width_px > kWidestSceneAtZoomOnePx * kZoomSteps[step]) {
        ++step;
    }
    return step;
}

} // namespace

struct Backdrop::Town {
    Town(Art& art, engine::World start) : world{std::move(start)}, painter{art} {
        look();
        frame.previous = frame.view;
    }

    void look() {
        frame.previous = std::exchange(frame.view, std::make_shared<const engine::View>(
                                                       engine::make_view(world, engine::kNature)));
    }

    void pass(float seconds) {
        frame.blend += std::min(seconds * engine::kTicksPerSecond, kMostTicksAFrame);
        frame.events.clear();
        while (frame.blend > 1) {
            engine::Events events;
            engine::step(world, {}, events);
            frame.events.insert(frame.events.end(), events.begin(), events.end());
            look();
            frame.blend -= 1;
        }
    }

    engine::World world;
    WorldPainter painter;
    Camera camera;
    Frame frame;
};

Backdrop::Backdrop() = default;
Backdrop::~Backdrop() = default;

void Backdrop::show_town(Art& art, const std::shared_ptr<const engine::Rules>& rules) {
    auto scenario = load_scenario(assets_folder() / "scenarios" / "showcase.toml", *rules);
    if (!scenario) {
        return;
    }
    add_margin(*scenario);
    Camera camera{scenario->width, scenario->height};
    if (const auto tile = scenario->camera) {
        camera.look_at({static_cast<float>(tile->x), static_cast<float>(tile->y)});
    }
    engine::MatchSetup setup;
    engine::use_scenario(setup, std::move(*scenario));
    town_ = std::make_unique<Town>(art, engine::start_world(rules, std::move(setup)));
    town_->camera = camera;
}

void Backdrop::draw() {
    const ImGuiIO& io = ImGui::GetIO();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (!town_) {
        list.AddRectFilled({0, 0}, io.DisplaySize, imgui_colour(ui::kWell));
        return;
    }
    town_->pass(io.DeltaTime);
    town_->camera.set_viewport({0, 0, io.DisplaySize.x, io.DisplaySize.y});
    town_->camera.set_zoom_step(zoom_step_for(io.DisplaySize.x));
    town_->painter.paint(list, town_->camera, town_->frame);
}

} // namespace cohort::game
