#include <algorithm>

#include "game/base/text/text.hpp"
#include "game/ui/hud/panels/edge_panels.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

struct Countdown {
    std::string what;
    engine::Tick ends;
    Pixel colour;
};

std::vector<Countdown> countdowns(const engine::View& view) {
    std::vector<Countdown> all{{tr("Treaty"), view.setup->treaty_ticks, ui::kGood},
                               {tr("Time left"), view.setup->time_limit_ticks, ui::kText}};
    for (const engine::WonderView& wonder : view.wonders) {
        all.push_back({tr("Wonder of {}", seat_name(view, wonder.owner)), wonder.wins_at,
                       ui::legible(seat_colour(view, wonder.owner))});
    }
    for (const engine::Seat seat : seats_by_team(view)) {
        if (view.seats[seat].standing == engine::Standing::Playing) {
            all.push_back({seat == view.seat ? tr("Rebuild, or you fall in")
                                             : tr("{} falls in", seat_name(view, seat)),
                           view.seats[seat].falls_at, ui::kBad});
        }
    }
    std::erase_if(all,
                  [&](const Countdown& c) { return c.ends <= view.tick || view.outcome.over(); });
    return all;
}

} // namespace

void draw_timers(const Hud& hud) {
    const std::vector<Countdown> timers = countdowns(hud.view);
    if (timers.empty()) {
        return;
    }
    const float width = ui::px(340);
    Rect line{hud.layout.clear.width - width - ui::px(8), hud.layout.viewport.y + ui::px(6), width,
              ui::px(24)};
    const ui::Panel panel{"timers",
                          {line.x, line.y, width, line.height * static_cast<float>(timers.size())},
                          {.backing = ui::Backing::None, .padding = 0, .takes_mouse = false}};
    for (const Countdown& timer : timers) {
        const int seconds =
            (timer.ends - hud.view.tick + engine::kTicksPerSecond - 1) / engine::kTicksPerSecond;
        const float clock = ui::px(68);
        const float words = std::min(ui::text_width(timer.what), width - clock - ui::px(8));
        const Rect used{line.x + width - clock - words - ui::px(8), line.y,
                        clock + words + ui::px(8), line.height - 1};
        ui::draw_backing(used, ui::Backing::Smoke);
        ui::draw_text({used.x + ui::px(8), used.y, words, used.height}, timer.what,
                      {.colour = timer.colour});
        ui::draw_text({used.x, used.y, used.width - ui::px(8), used.height},
                      ui::clock_text(seconds), {.font = Font::Bold, .align = ui::Align::Right});
        line.y += line.height;
    }
}

} // namespace cohort::game
