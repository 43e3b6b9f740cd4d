#include "game/ui/viewer/viewer.hpp"

#include <array>

#include <SDL_events.h>
#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kControlsUnits = 90;
constexpr float kRowUnits = 30;
constexpr engine::Tick kShortSkip = 10 * engine::kTicksPerSecond;
constexpr engine::Tick kLongSkip = 60 * engine::kTicksPerSecond;

std::int32_t speed_after(std::int32_t percent, bool faster) {
    return std::clamp(faster ? percent * 2 : percent / 2, Replay::kSlowestPercent,
                      Replay::kFastestPercent);
}

std::vector<engine::Seat> seats_still_playing(const engine::View& view) {
    std::vector<engine::Seat> seats;
    for (const engine::Seat seat : engine::kPlayerSeats) {
        if (view.seats[seat].standing == engine::Standing::Playing && !view.outcome.over()) {
            seats.push_back(seat);
        }
    }
    return seats;
}

} // namespace

Viewer::Viewer(Window& window, Art& art, Replay& replay, MatchUiOptions options)
    : replay_{replay}, time_bar_{replay.file()},
      match_ui_{window, art, replay, with_controls(std::move(options))} {}

MatchUiOptions Viewer::with_controls(MatchUiOptions options) {
    options.opening_seat = engine::Seat{replay_.file().segments.back().seat};
    options.more_panels = [this](const Hud& hud, bool covered) { draw_controls(hud, covered); };
    return options;
}

Viewer::Choice Viewer::frame(std::span<const SDL_Event> events) {
    events_ = events;
    choice_ = {};
    choice_.leave = match_ui_.frame(events) != MatchChoice::Stay;
    return choice_;
}

void Viewer::draw_controls(const Hud& hud, bool covered) {
    if (!covered && !ImGui::GetIO().WantTextInput) {
        take_keys(hud, replay_.state());
    }
    const Replay::State state = replay_.state();
    const Rect& below = hud.layout.selection;
    const float height = ui::px(kControlsUnits);
    const ui::Panel panel{
        "replay", {below.x, below.y - height, below.width, height}, {.padding = 9}};
    const Rect clock = ui::reserve(ui::px(76), ui::px(36));
    ui::draw_text({clock.x, clock.y, clock.width, ui::px(20)},
                  ui::clock_text(state.tick / engine::kTicksPerSecond),
                  {.font = Font::Bold, .colour = ui::kGold, .align = ui::Align::Centre});
    ui::draw_text({clock.x, clock.y + ui::px(18), clock.width, ui::px(18)},
                  state.re_anchored
                      ? tr("re-anchored")
                      : "/ " + ui::clock_text(replay_.length() / engine::kTicksPerSecond),
                  {.font = Font::Small,
                   .colour = state.re_anchored ? ui::kBad : ui::kFaint,
                   .align = ui::Align::Centre});
    ui::hint(tr("{} goes ten seconds back and {} ten on; with Shift, a minute.",
                chord_label(hud.preferences.keys.chord(KeyAction::SkipBack)),
                chord_label(hud.preferences.keys.chord(KeyAction::SkipOn))));
    ImGui::SameLine();
    if (const auto tick = time_bar_.draw(hud, state.tick)) {
        replay_.seek(*tick);
    }
    if (wanted_seat_) {
        draw_take_over(hud);
    } else {
        draw_transport(hud, state);
    }
}

void Viewer::draw_transport(const Hud& hud, const Replay::State& state) {
    const bool ended = state.tick >= replay_.length();
    if (ui::button(ended          ? tr("Again")
                   : state.paused ? tr_in("replay", "Play")
                                  : tr("Pause"),
                   {.width = 76, .height = kRowUnits, .primary = state.paused || ended})) {
        toggle_pause(state);
    }
    ui::hint(hud.with_key(KeyAction::Pause));
    const auto step_speed = [&](const char* sign, bool faster) {
        const std::int32_t speed = speed_after(state.speed_percent, faster);
        ImGui::SameLine();
        if (ui::button(
                sign,
                {.width = 30, .height = kRowUnits, .enabled = speed != state.speed_percent})) {
            replay_.set_speed(speed);
        }
        ui::hint(hud.with_key(faster ? KeyAction::Faster : KeyAction::Slower));
    };
    step_speed("−", false);
    ImGui::SameLine(0, 0);
    ui::draw_text(ui::reserve(ui::px(48), ui::px(kRowUnits)),
                  fmt::format("×{:g}", state.speed_percent / 100.0),
                  {.font = Font::Bold, .align = ui::Align::Centre});
    step_speed("+", true);

    std::vector<std::string> eyes{tr("No fog")};
    for (const engine::Seat seat :
         std::span{engine::kPlayerSeats}.first(hud.view.setup->seats.size())) {
        eyes.push_back(seat_name(hud.view, seat));
    }
    ImGui::SameLine();
    const float spare = ui::share_of_row(1) - 200;
    if (int chosen = state.watched.number; ui::combo("fog", eyes, chosen, spare)) {
        replay_.watch({static_cast<std::uint8_t>(chosen)});
    }
    ImGui::SameLine();
    if (ui::button(tr("Graphs"), {.width = 80, .height = kRowUnits})) {
        replay_.watch(engine::kNature);
        match_ui_.show_graphs();
    }
    ImGui::SameLine();
    const std::vector<engine::Seat> seats = seats_still_playing(hud.view);
    if (ui::button(tr("Take over"), {.height = kRowUnits, .enabled = !seats.empty()})) {
        replay_.pause(true);
        wanted_seat_ = state.watched != engine::kNature
                           ? state.watched
                           : engine::Seat{replay_.file().segments.back().seat};
    }
    ui::hint(tr("Play on from this moment in any seat, against bots. The file stays as it is."));
}

void Viewer::draw_take_over(const Hud& hud) {
    const std::vector<engine::Seat> seats = seats_still_playing(hud.view);
    if (seats.empty()) {
        wanted_seat_.reset();
        return;
    }
    std::vector<std::string> names;
    int chosen = 0;
    for (const engine::Seat seat : seats) {
        chosen = seat == wanted_seat_ ? static_cast<int>(names.size()) : chosen;
        names.push_back(seat_name(hud.view, seat));
    }
    ui::draw_text(ui::reserve(ui::px(150), ui::px(kRowUnits)), tr("Take over the seat of"));
    ImGui::SameLine();
    ui::combo("seat", names, chosen, ui::share_of_row(1) - 210);
    wanted_seat_ = seats.at(static_cast<std::size_t>(chosen));
    ImGui::SameLine();
    if (ui::button(tr("Play on"), {.width = 110, .height = kRowUnits, .primary = true})) {
        choice_.take_over = wanted_seat_;
        choice_.tick = replay_.state().tick;
    }
    ImGui::SameLine();
    if (ui::button(tr("Cancel"), {.height = kRowUnits})) {
        wanted_seat_.reset();
    }
}

void Viewer::take_keys(const Hud& hud, const Replay::State& state) {
    for (const SDL_Event& event : events_) {
        if (event.type != SDL_KEYDOWN) {
            continue;
        }
        const std::optional<KeyAction> action = hud.preferences.keys.action(chord_of(event.key));
        const engine::Tick skip = (event.key.keysym.mod & KMOD_SHIFT) != 0 ? kLongSkip : kShortSkip;
        if (action == KeyAction::Pause && event.key.repeat == 0) {
            toggle_pause(state);
        } else if (action == KeyAction::Faster || action == KeyAction::Slower) {
            replay_.set_speed(
                speed_after(replay_.state().speed_percent, action == KeyAction::Faster));
        } else if (action == KeyAction::SkipBack) {
            replay_.seek(replay_.state().tick - skip);
        } else if (action == KeyAction::SkipOn) {
            replay_.seek(replay_.state().tick + skip);
        }
    }
}

void Viewer::toggle_pause(const Replay::State& state) {
    const bool ended = state.tick >= replay_.length();
    if (ended) {
        replay_.seek(0);
    }
    replay_.pause(!ended && !state.paused);
}

} // namespace cohort::game
