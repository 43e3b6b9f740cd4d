#include <array>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/ui/hud/panels/edge_panels.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/icon_button.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

std::string age_numeral(engine::Age age) {
    constexpr std::array kNumerals{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII"};
    return age < kNumerals.size() ? kNumerals.at(age) : "";
}

void draw_score_line(const Hud& hud, Rect line, engine::Seat seat, bool may_watch) {
    const engine::SeatView& known = hud.view.seats[seat];
    const engine::SeatSetup& setup = hud.view.setup_of(seat);
    const bool out = known.standing != engine::Standing::Playing;
    if (may_watch && (seat == hud.view.seat || ui::pointed_at(line))) {
        ui::fill(line, ui::faded(ui::kTrim, 0.35F));
    }
    const Rect badge = ui::inset({line.x + ui::px(3), line.y, line.height, line.height}, ui::px(2));
    ui::fill(badge, seat_colour(hud.view, seat));
    ui::outline(badge, ui::kDarkTrim);
    if (setup.team != 0) {
        const bool pale = ui::legible(seat_colour(hud.view, seat)) == seat_colour(hud.view, seat);
        ui::draw_text(badge, std::to_string(setup.team),
                      {.font = Font::Small,
                       .colour = pale ? ui::kShadow : ui::kText,
                       .align = ui::Align::Centre,
                       .shadowed = !pale});
    }
    Rect rest{line.x + line.height + ui::px(6), line.y, line.width - line.height - ui::px(12),
              line.height};
    const auto from_right = [&](std::string_view text, float width, Pixel colour) {
        ui::draw_text(rest, text,
                      {.font = Font::Small, .colour = colour, .align = ui::Align::Right});
        rest.width -= width;
    };
    from_right(age_numeral(known.age), ui::px(24), ui::kGold);
    from_right(known.score ? std::to_string(known.score->total()) : "",
               ui::px(known.score ? 46 : 0), ui::kText);
    std::string note = is_away(hud, seat) && !out ? tr("away") : "";
    if (setup.handicap_percent != 100) {
        note += fmt::format(" {}%", setup.handicap_percent);
    }
    from_right(note, ui::text_width(note, Font::Small) + ui::px(4), ui::kFaint);
    const std::string name = seat_name(hud.view, seat);
    ui::draw_text(rest, name,
                  {.font = Font::Small,
                   .colour = out ? ui::kFaint : ui::legible(seat_colour(hud.view, seat))});
    if (out) {
        ui::fill({rest.x, std::floor(rest.centre().y),
                  std::min(rest.width, ui::text_width(name, Font::Small)), 1},
                 ui::kFaint);
    }
}

} // namespace

void draw_scores(const Hud& hud) {
    const std::vector<engine::Seat> seats = seats_by_team(hud.view);
    const bool may_watch = hud.own_seat == engine::kNature ||
                           (!hud.playing() && hud.view.all_seeing) || hud.view.seat != hud.own_seat;
    const float height = ui::px(20);
    const Point size{ui::px(220), height * static_cast<float>(seats.size()) + ui::px(4)};
    const Rect rect{hud.layout.window.width - size.x - ui::px(4),
                    hud.layout.minimap.y - size.y - ui::px(4), size.x, size.y};
    const ui::Panel panel{
        "scores", rect, {.backing = ui::Backing::Smoke, .takes_mouse = may_watch}};
    Rect line{rect.x, rect.y + ui::px(2), rect.width, height};
    for (const engine::Seat seat : seats) {
        draw_score_line(hud, line, seat, may_watch);
        if (may_watch && ui::pointed_at(line)) {
            const bool watched = seat == hud.view.seat;
            const ui::Tooltip tooltip;
            ui::label(watched ? tr("Click to see everything")
                              : tr("Click to see what this player sees"),
                      {.font = Font::Small});
            if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
                hud.match.watch(watched ? engine::kNature : seat);
            }
        }
        line.y += height;
    }
}

} // namespace cohort::game
