#include "game/ui/screens/setup/map_preview.hpp"

#include <utility>

#include <imgui.h>

#include "engine/rules/rules.hpp"
#include "engine/sim/start.hpp"
#include "engine/view/view.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/ui/widgets/paint.hpp"

namespace cohort::game {
namespace {

std::vector<std::uint64_t> what_shapes_the_map(const engine::MatchSetup& setup) {
    std::vector<std::uint64_t> facts{setup.seed, static_cast<std::uint64_t>(setup.map),
                                     static_cast<std::uint64_t>(setup.map_size),
                                     static_cast<std::uint64_t>(setup.victory)};
    for (const engine::SeatSetup& seat : setup.seats) {
        facts.push_back(seat.colour);
        facts.push_back(seat.team);
    }
    return facts;
}

/// Puts each seat's number on its town centre.
void mark_starts(const Minimap& minimap, const engine::View& view) {
    const float side = ui::px(18);
    for (const engine::BuildingView& building : view.buildings) {
        if (building.kind == view.rules->start.building && building.owner != engine::kNature) {
            const Point centre = minimap.to_screen(world_point(engine::centre_of(building.area)));
            const Rect badge{std::floor(centre.x - side / 2), std::floor(centre.y - side / 2), side,
                             side};
            ui::fill(badge, seat_colour(view, building.owner));
            ui::outline(badge, ui::kShadow, ui::px(1));
            ui::draw_text(badge, std::to_string(building.owner.number),
                          {.font = Font::Small, .align = ui::Align::Centre, .outlined = true});
        }
    }
}

} // namespace

void MapPreview::draw(Rect area, const Plan& plan) {
    if (coming_ && generator_.done()) {
        look_ = std::move(*std::exchange(coming_, nullptr));
        minimap_ = {};
    }
    if (auto facts = what_shapes_the_map(plan.setup); !coming_ && facts != ordered_) {
        ordered_ = std::move(facts);
        coming_ = std::make_shared<Look>();
        generator_ = default_job_runner().run_once([plan, coming = coming_] {
            *coming = std::make_shared<const engine::View>(
                engine::make_view(engine::start_world(plan.rules, plan.setup), engine::kNature));
        });
    }
    ui::draw_backing(area, ui::Backing::Well);
    if (look_) {
        minimap_.paint(*ImGui::GetWindowDrawList(), ui::inset(area, ui::px(6)), *look_);
        mark_starts(minimap_, *look_);
    }
}

} // namespace cohort::game
