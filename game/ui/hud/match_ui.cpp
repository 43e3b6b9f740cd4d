#include "game/ui/hud/match_ui.hpp"

#include <algorithm>

#include <SDL_events.h>
#include <imgui.h>

#include "game/audio/audio_device.hpp"
#include "game/audio/match_sounds.hpp"
#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/platform/window.hpp"
#include "game/ui/hud/common/alerts.hpp"
#include "game/ui/hud/common/income.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/hud/dialogs/dialogs.hpp"
#include "game/ui/hud/panels/banners.hpp"
#include "game/ui/hud/panels/chat_box.hpp"
#include "game/ui/hud/panels/command_panel.hpp"
#include "game/ui/hud/panels/edge_panels.hpp"
#include "game/ui/hud/panels/minimap_panel.hpp"
#include "game/ui/hud/panels/selection_panel.hpp"
#include "game/ui/hud/panels/top_bar.hpp"
#include "game/ui/hud/selection_sound.hpp"
#include "game/ui/hud/shortcuts.hpp"
#include "game/ui/hud/viewport/viewport.hpp"
#include "game/ui/overlay/net_overlay.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"

namespace cohort::game {
namespace {

using Page = Dialogs::Page;

constexpr float kDoublePressSeconds = 0.4F;

Held held_in(std::uint16_t modifiers) {
    return {(modifiers & KMOD_SHIFT) != 0, (modifiers & KMOD_CTRL) != 0,
            (modifiers & KMOD_ALT) != 0};
}

/// Where the camera starts: on the seat's home, or its units, or else on anybody's.
std::optional<engine::Vec> opening_sight(const engine::View& view, engine::Seat seat) {
    if (view.setup->scenario && view.setup->scenario->camera) {
        return engine::centre_of(*view.setup->scenario->camera);
    }
    for (const engine::BuildingView& building : view.buildings) {
        if (building.owner == seat && building.kind == view.rules->start.building &&
            building.finished()) {
            return engine::centre_of(building.area);
        }
    }
    Selection own;
    Selection others;
    for (const engine::UnitView& unit : view.units) {
        if (unit.owner != engine::kNature) {
            (unit.owner == seat ? own : others).units.push_back(unit.id);
        }
    }
    return whereabouts(view, own.empty() ? others : own);
}

/// Against the right edge, where it hides neither the news nor what the camera looks at.
Rect overlay_room(const HudLayout& layout) {
    return Rect::between({layout.window.width - ui::px(NetOverlay::kWidthPx), layout.viewport.y},
                         {layout.window.width, layout.minimap.y});
}

MatchChoice draw_failure(const Finish& finish) {
    const ui::Dialog dialog{"failure", tr("You are out of the match"), {.width = 480}};
    ui::paragraph(as_sentence(finish.message), {.align = ui::Align::Centre});
    ui::gap();
    return ui::button(tr("Leave"), {.primary = true}) ? MatchChoice::Leave : MatchChoice::Stay;
}

MatchChoice draw_arrival(const net::SessionStatus& status) {
    const ui::Dialog dialog{"arrival", tr("Joining the match"), {.width = 440}};
    show_join_progress(status);
    ui::gap();
    return ui::button(tr("Cancel")) ? MatchChoice::Leave : MatchChoice::Stay;
}

} // namespace

class MatchUi::Parts {
public:
    Parts(Window& window, Art& art, Match& match, const MatchUiOptions& options)
        : window_{window}, art_{art}, match_{match},
          settings_{options.settings != nullptr ? *options.settings : own_settings_},
          preferences_{settings_.controls}, viewport_{art}, dialogs_{options.rematch, settings_},
          draw_tutorial_{options.draw_tutorial}, more_panels_{options.more_panels},
          probe_{options.probe}, opening_seat_{options.opening_seat}, may_load_{match.can_save()},
          overlay_shown_{options.overlay} {}
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts() { window_.confine_cursor(false); }

    MatchChoice frame(std::span<const SDL_Event> events);
    void show_graphs() { dialogs_.show_graphs(); }
    [[nodiscard]] const std::optional<Plan>& quick_loaded() const { return quick_loaded_; }
    [[nodiscard]] bool has_world() const { return camera_placed_; }

private:
    void follow(const Frame& frame);
    void take_key(const Hud& hud, const SDL_KeyboardEvent& event);
    void act(const Hud& hud, KeyAction action, Held held);
    void steer_match(const Hud& hud, KeyAction action);
    void cancel();
    void carry_out_requests(const Hud& hud);
    void draw_panels(const Hud& hud);
    void apply_preferences(bool cursor_needed_here);

    Window& window_;
    Art& art_;
    Match& match_;
    Settings own_settings_;
    Settings& settings_;
    Preferences& preferences_;
    Camera camera_;
    Commander commander_;
    Alerts alerts_;
    MatchSounds sounds_;
    Selection heard_; ///< As it was when its sound was last considered.
    Income income_;
    Viewport viewport_;
    MinimapPanel minimap_;
    ChatBox chat_;
    Banners banners_;
    Dialogs dialogs_;
    NetOverlay overlay_;
    DrawTutorial draw_tutorial_;
    std::function<void(const Hud&, bool)> more_panels_;
    HudProbe probe_;
    std::optional<engine::Seat> opening_seat_;
    bool may_load_;
    std::optional<Plan> quick_loaded_;
    format::Shortcuts kept_shortcuts_; ///< As the match was last told.

    float now_s_ = 0;
    bool camera_placed_ = false;
    int usual_zoom_step_ = kNaturalZoomStep;
    bool overlay_shown_;
    bool scores_shown_ = true;
    bool cursor_confined_ = false;
    std::optional<bool> predicting_;
    std::optional<KeyAction> last_action_;
    float last_action_s_ = 0;
    int asked_speed_ = 0;
    float asked_speed_until_s_ = 0;
};

MatchChoice MatchUi::Parts::frame(std::span<const SDL_Event> events) {
    ui::apply_theme();
    const ImGuiIO& io = ImGui::GetIO();
    now_s_ += io.DeltaTime;
    Frame frame = match_.frame();
    if (!match_.networked()) {
        // Alone, the player needs no telling who paused or changed the speed.
        std::erase_if(frame.notices,
                      [](const Notice& notice) { return notice.tone == Notice::Tone::News; });
    }
    const net::SessionStatus status = match_.status();
    const std::optional<Finish> finish = match_.finish();
    const bool failed = finish && finish->failed && !(frame.view && frame.view->outcome.over());
    if (!frame.view) {
        ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, io.DisplaySize,
                                                      imgui_colour(ui::kWell));
        return failed ? draw_failure(*finish) : draw_arrival(status);
    }
    const Hud hud{*frame.view,
                  status,
                  frame.seat,
                  match_,
                  art_,
                  commander_,
                  camera_,
                  preferences_,
                  HudLayout::of(window_.area(), overlay_shown_ && !overlay_.collapsed()
                                                    ? ui::px(NetOverlay::kWidthPx)
                                                    : 0),
                  {io.KeyShift, io.KeyCtrl, io.KeyAlt},
                  now_s_};
    follow(frame);
    camera_.set_viewport(hud.layout.viewport);
    camera_.set_aside(hud.layout.clear.centre() - hud.layout.viewport.centre());
    if (failed) {
        // Nobody would hear an order or a line of chat now.
        events = {};
        chat_.close();
    }
    for (const SDL_Event& event : events) {
        if (event.type == SDL_KEYDOWN) {
            take_key(hud, event.key);
        }
        viewport_.take(hud, event);
        // A click may name something that has died since the last picture.
        commander_.see(hud.view, frame.seat);
    }
    carry_out_requests(hud);

    viewport_.draw(hud, frame, dialogs_.is_open());
    draw_panels(hud);
    overlay_.record(status, frame, window_.frame_work_ms());
    if (overlay_shown_) {
        overlay_.draw(match_, status, frame, overlay_room(hud.layout));
    }
    MatchChoice choice = MatchChoice::Leave;
    if (failed) {
        choice = draw_failure(*finish);
    } else {
        if (!dialogs_.is_open() && banners_.draw(hud, overlay_shown_)) {
            dialogs_.ask_to_save(hud, true);
        }
        choice = quick_loaded_ ? MatchChoice::Rematch : dialogs_.draw(hud, alerts_);
    }
    if (draw_tutorial_ && choice == MatchChoice::Stay && !dialogs_.is_open()) {
        choice = draw_tutorial_(hud);
    }
    if (!dialogs_.shows(Page::End)) {
        draw_messages(hud, alerts_, chat_.is_open());
    }
    carry_out_requests(hud);
    apply_preferences(hud.playing() && !failed && !dialogs_.is_open() && !status.paused_by &&
                      !status.without_majority_for);
    if ((status.paused_by || failed) && dialogs_.is_open()) {
        window_.let_rest();
    }
    if (probe_) {
        probe_(hud, frame);
    }
    return choice;
}

void MatchUi::Parts::follow(const Frame& frame) {
    const engine::View& view = *frame.view;
    if (!std::exchange(camera_placed_, true)) {
        camera_ = Camera{view.land.width(), view.land.height()};
        if (const auto sight = opening_sight(view, opening_seat_.value_or(view.seat))) {
            camera_.look_at(world_point(*sight));
        }
    }
    // On a dense screen the world is magnified along with the panels.
    const auto larger =
        std::ranges::upper_bound(kZoomSteps, std::max(1.F, 0.9F * window_.ui_scale()));
    const int usual_zoom_step = static_cast<int>(larger - kZoomSteps.begin()) - 1;
    camera_.set_zoom_step(camera_.zoom_step() + usual_zoom_step -
                          std::exchange(usual_zoom_step_, usual_zoom_step));
    commander_.see(view, frame.seat);
    if (frame.loaded) {
        restore_shortcuts(*frame.loaded, view, commander_, viewport_.bookmarks());
        banners_.note_loaded(view.tick);
    }
    alerts_.hear(frame, now_s_);
    income_.see(view);
    const Selection& selection = commander_.selection();
    if (const auto sound = selection_sound(view, std::exchange(heard_, selection), selection)) {
        play_sound(Cue{*sound});
    }
    std::ranges::for_each(sounds_.hear(frame, camera_, now_s_), play_sound);
    surround_with(surroundings_of(view, camera_));
}

void MatchUi::Parts::take_key(const Hud& hud, const SDL_KeyboardEvent& event) {
    const Held held = held_in(event.keysym.mod);
    const SDL_Scancode key = event.keysym.scancode;
    const Chord chord = chord_of(event);
    if (event.repeat != 0 || dialogs_.take_key(hud, chord)) {
        return;
    }
    if (chat_.is_open()) {
        if (key == SDL_SCANCODE_ESCAPE) {
            chat_.close();
        } else if (key == SDL_SCANCODE_TAB) {
            chat_.change_audience();
        }
    } else if (const std::optional<KeyAction> action = preferences_.keys.action(chord)) {
        // What is part of an action's own chord does not vary it.
        const Chord own = preferences_.keys.chord(*action);
        act(hud, *action, {held.shift, held.ctrl && !own.ctrl, held.alt && !own.alt});
    }
}

void MatchUi::Parts::act(const Hud& hud, KeyAction action, Held held) {
    const bool again = last_action_ == action && now_s_ - last_action_s_ < kDoublePressSeconds;
    last_action_ = held.ctrl ? std::nullopt : std::optional{action};
    last_action_s_ = now_s_;
    if (action == KeyAction::Cancel) {
        cancel();
    } else if (action == KeyAction::Menu) {
        dialogs_.toggle(Page::Menu);
    } else if (action == KeyAction::TechTree) {
        dialogs_.toggle(Page::TechTree);
    } else if (action == KeyAction::Players) {
        dialogs_.toggle(Page::Players);
    } else if (action == KeyAction::Overlay) {
        overlay_shown_ = !overlay_shown_;
    } else if (action == KeyAction::QuickSave) {
        // What was ordered earlier in this very frame belongs in the save.
        carry_out_requests(hud);
        dialogs_.saving().quick_save(hud);
    } else if (action == KeyAction::QuickLoad) {
        quick_loaded_ = may_load_ ? dialogs_.saving().quick_load(hud) : std::nullopt;
    } else if (action == KeyAction::Chat &&
               (hud.own_seat != engine::kNature || match_.networked())) {
        dialogs_.close();
        chat_.open(held.shift);
    } else if (dialogs_.is_open()) {
        return;
    } else if (action == KeyAction::Scores) {
        scores_shown_ = !scores_shown_;
    } else if (action == KeyAction::Flare) {
        viewport_.set_signalling(!viewport_.signalling());
    } else if (action == KeyAction::LastAlert) {
        if (const auto place = alerts_.visit_alert()) {
            camera_.look_at(world_point(*place));
        }
    } else {
        steer_match(hud, action);
        viewport_.key(hud, action, held);
        commander_.key(hud.view, action, held, again);
    }
}

void MatchUi::Parts::steer_match(const Hud& hud, KeyAction action) {
    if (hud.own_seat == engine::kNature) {
        return;
    }
    if (action == KeyAction::Pause) {
        match_.set_paused(!hud.status.paused_by);
    } else if (action == KeyAction::Faster || action == KeyAction::Slower) {
        // A second press may come before the turn that carries the first.
        const int present = now_s_ < asked_speed_until_s_ ? asked_speed_ : hud.status.speed_percent;
        asked_speed_ = next_speed(present, action == KeyAction::Faster);
        asked_speed_until_s_ = now_s_ + 1;
        if (asked_speed_ != present) {
            match_.set_speed(asked_speed_);
        }
    }
}

void MatchUi::Parts::cancel() {
    if (dialogs_.is_open()) {
        dialogs_.close();
    } else if (viewport_.signalling()) {
        viewport_.set_signalling(false);
    } else if (!commander_.cancel()) {
        dialogs_.toggle(Page::Menu);
    }
}

void MatchUi::Parts::carry_out_requests(const Hud& hud) {
    PlayerRequests requests = commander_.take_requests();
    for (engine::Command& command : requests.commands) {
        viewport_.acknowledge(command);
        play_sound({sound_of(command)});
        match_.give(std::move(command));
    }
    if (format::Shortcuts shortcuts = shortcuts_of(commander_, viewport_.bookmarks());
        shortcuts != kept_shortcuts_) {
        match_.keep_shortcuts(shortcuts);
        kept_shortcuts_ = std::move(shortcuts);
    }
    if (requests.look_at) {
        camera_.look_at(world_point(*requests.look_at));
    }
    if (requests.refused) {
        play_sound({Sound::Refuse});
        alerts_.complain(refusal_text(hud.view, *requests.refused));
    }
    if (requests.to_confirm) {
        dialogs_.confirm_deletion(std::move(*requests.to_confirm));
    }
    if (requests.tribute) {
        dialogs_.toggle(Page::Players);
    }
}

void MatchUi::Parts::draw_panels(const Hud& hud) {
    const std::optional<KeyAction> from_bar = draw_top_bar(hud, income_.income());
    const std::optional<KeyAction> from_map = minimap_.draw(hud, viewport_, alerts_.pings());
    if (from_bar || from_map) {
        act(hud, from_bar ? *from_bar : *from_map, hud.held);
    }
    draw_command_panel(hud);
    draw_selection_panel(hud);
    draw_production(hud);
    draw_groups(hud);
    draw_timers(hud);
    if (scores_shown_) {
        draw_scores(hud);
    }
    chat_.draw(hud);
    if (more_panels_) {
        more_panels_(hud, dialogs_.is_open());
    }
}

void MatchUi::Parts::apply_preferences(bool cursor_needed_here) {
    const bool confine = preferences_.confine_cursor && cursor_needed_here;
    if (std::exchange(cursor_confined_, confine) != confine) {
        window_.confine_cursor(confine);
    }
    if (std::exchange(predicting_, preferences_.prediction) != preferences_.prediction) {
        match_.set_prediction(preferences_.prediction);
    }
}

MatchUi::MatchUi(Window& window, Art& art, Match& match, const MatchUiOptions& options)
    : parts_{std::make_unique<Parts>(window, art, match, options)} {}

MatchUi::~MatchUi() = default;

MatchChoice MatchUi::frame(std::span<const SDL_Event> events) {
    return parts_->frame(events);
}

void MatchUi::show_graphs() {
    parts_->show_graphs();
}

const std::optional<Plan>& MatchUi::quick_loaded() const {
    return parts_->quick_loaded();
}

bool MatchUi::has_world() const {
    return parts_->has_world();
}

} // namespace cohort::game
