#include "tests/e2e/player/probe.hpp"

#include <functional>

#include <SDL_events.h>
#include <SDL_thread.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "game/cli/program.hpp"

namespace cohort::test {

Player::Probe::Probe(const Arguments& arguments, const Launch& launch) : home{launch.home} {
    Environment environment = launch.environment;
    environment.insert({{"XDG_CONFIG_HOME", *home / "config"},
                        {"XDG_DATA_HOME", *home / "data"},
                        {"SDL_VIDEODRIVER", "dummy"},
                        {"SDL_AUDIODRIVER", "dummy"},
                        {"COHORT_RENDERER", "software"},
                        {"LANGUAGE", ""},
                        {"LC_ALL", ""},
                        {"LC_MESSAGES", ""},
                        {"LANG", "C"}});
    environment_before_ = set_variables(environment);
    program_ = std::jthread{[this, arguments] {
        exit_status = game::run_program(
            arguments,
            {.window = this, .hud = std::bind_front(&Probe::see_match, this), .clock = &clock});
        // SDL frees what it keeps for a thread only if it started the thread itself.
        SDL_TLSCleanup();
        forget_frame();
        window = nullptr;
        pass_turn(false);
    }};
    await_turn(false);
}

Player::Probe::~Probe() {
    close();
    program_.join();
    set_variables(environment_before_);
}

void Player::Probe::step(net::Duration time, bool with_pixels) {
    if (exit_status) {
        return;
    }
    clock.advance(time);
    with_pixels_ = with_pixels;
    forget_frame();
    pass_turn(true);
    await_turn(false);
}

void Player::Probe::close() {
    while (!exit_status) {
        SDL_Event event{.type = SDL_QUIT};
        SDL_PushEvent(&event);
        step({}, true);
    }
}

void Player::Probe::read(std::string_view text, game::Rect place, Caption caption) {
    const ImGuiContext& imgui = *ImGui::GetCurrentContext();
    const bool on_button = imgui.LastItemData.ID != 0 &&
                           imgui.LastItemData.ID != imgui.CurrentWindow->MoveId &&
                           imgui.LastItemData.Rect.Contains({place.centre().x, place.centre().y});
    if (scroll.first == imgui.CurrentWindow) {
        ImGui::SetScrollY(std::exchange(scroll, {}).second);
    }
    readings.push_back({std::string{text}, place, caption, imgui.CurrentWindow, on_button});
}

void Player::Probe::see_match(const game::Hud& shown, const game::Frame& frame) {
    view_ = frame.view;
    status_ = shown.status;
    hud.emplace(game::Hud{*view_, status_, shown.own_seat, shown.match, shown.art, shown.commander,
                          shown.camera, shown.preferences, shown.layout, shown.held, shown.now_s});
}

void Player::Probe::see_stand_ins(game::StandIns shown) {
    stand_ins.sprites += shown.sprites;
    stand_ins.ground_chunks += shown.ground_chunks;
}

void Player::Probe::frame_ended(game::Window& shown) {
    window = &shown;
    pass_turn(false);
    await_turn(true);
}

void Player::Probe::forget_frame() {
    readings.clear();
    hud.reset();
    stand_ins = {};
}

void Player::Probe::pass_turn(bool to_program) {
    const std::scoped_lock lock{mutex_};
    programs_turn_ = to_program;
    turn_passed_.notify_all();
}

void Player::Probe::await_turn(bool of_program) {
    std::unique_lock lock{mutex_};
    turn_passed_.wait(lock, [&] { return programs_turn_ == of_program; });
}

} // namespace cohort::test
