#include "game/ui/hud/common/hud.hpp"

#include <algorithm>
#include <tuple>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {

HudLayout HudLayout::of(Rect window, float overlay_width_px) {
    const float bar = ui::px(42);
    const float low = ui::px(128);
    const Point left{ui::px(274), ui::px(174)};
    const Point right{ui::px(320), ui::px(174)};
    return {
        .window = window,
        .viewport = {0, bar, window.width, window.height - bar - low},
        .clear = {0, bar, window.width - overlay_width_px, window.height - bar - low},
        .top_bar = {0, 0, window.width, bar},
        .commands = {0, window.height - left.y, left.x, left.y},
        .selection = {left.x, window.height - low, window.width - left.x - right.x, low},
        .minimap = {window.width - right.x, window.height - right.y, right.x, right.y},
    };
}

bool Hud::playing() const {
    return own_seat != engine::kNature && !view.outcome.over() &&
           view.seats[own_seat].standing == engine::Standing::Playing;
}

std::string Hud::with_key(KeyAction action) const {
    const std::string key = chord_label(preferences.keys.chord(action));
    return key.empty() ? action_title(action) : tr("{} ({})", action_title(action), key);
}

std::string seat_name(const engine::View& view, engine::Seat seat) {
    if (seat == engine::kNature || seat.number > view.setup->seats.size()) {
        return tr("Spectator");
    }
    return ui::one_line(view.setup_of(seat).name);
}

bool is_away(const Hud& hud, engine::Seat seat) {
    return hud.match.networked() &&
           hud.view.setup_of(seat).controller == engine::Controller::Person &&
           !hud.status.members.contains(to_net(seat));
}

std::vector<engine::Seat> seats_by_team(const engine::View& view) {
    std::vector<engine::Seat> seats{engine::kPlayerSeats.begin(),
                                    engine::kPlayerSeats.begin() + std::ssize(view.setup->seats)};
    std::ranges::sort(seats, {}, [&](engine::Seat seat) {
        const std::uint8_t team = view.setup_of(seat).team;
        return std::tuple{!view.outcome.winners.contains(seat), team == 0, team, seat};
    });
    return seats;
}

} // namespace cohort::game
