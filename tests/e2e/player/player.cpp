#include "tests/e2e/player/player.hpp"

#include <cstdlib>
#include <stdexcept>

#include <SDL.h>
#include <fmt/format.h>

#include "game/base/text/text.hpp"
#include "game/platform/event_pump.hpp"
#include "tests/e2e/player/probe.hpp"

namespace cohort::test {
namespace {

using namespace std::chrono_literals;

constexpr net::Duration kFrameTime = 17ms;
constexpr net::Duration kStride = 250ms;

std::uint16_t modifier_of(SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_LSHIFT:
        return KMOD_LSHIFT;
    case SDL_SCANCODE_LCTRL:
        return KMOD_LCTRL;
    case SDL_SCANCODE_LALT:
        return KMOD_LALT;
    default:
        return KMOD_NONE;
    }
}

} // namespace

Player::Player(const Arguments& arguments, const Launch& launch)
    : probe_{std::make_unique<Probe>(arguments, launch)} {
    frames();
}

Player::~Player() = default;

void Player::frames(int count) {
    for (int frame = 0; frame < count; ++frame) {
        probe_->step(kFrameTime);
        if (game::EventPump::skipped()) {
            probe_->step(kFrameTime);
        }
    }
}

void Player::wait(Seconds time) {
    for (Seconds left = time; left > 0s && running(); left -= kStride) {
        const auto stride = std::min(std::chrono::ceil<net::Duration>(left), kStride);
        if (!probe_->clock.has_match()) {
            std::this_thread::sleep_for(stride);
        }
        probe_->step(stride);
    }
}

void Player::until(const std::function<bool()>& condition, Seconds patience) {
    constexpr net::Duration kNap = 50ms;
    for (Seconds left = patience; !condition();) {
        if (left <= 0s || !running()) {
            throw std::runtime_error{fmt::format("{}; on screen: {}",
                                                 running() ? "waited in vain" : "the program ended",
                                                 fmt::join(texts(), " | "))};
        }
        const net::Duration stride = probe_->clock.has_match() ? kStride : kNap;
        wait(stride);
        left -= stride;
    }
}

void Player::await(std::string_view label) {
    until([&] { return sees(label); });
}

void Player::await_match() {
    until([this] { return in_match(); });
    frames();
}

void Player::open_browser() {
    press(game::tr("Saves and replays"));
    until(
        [this] { return sees(game::tr("Named saves")) && !sees(game::tr("Reading the files…")); });
}

void Player::fill(std::string_view id, std::string_view text) {
    press(id);
    tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_A);
    tap(SDL_SCANCODE_BACKSPACE);
    write(text);
}

void Player::move_to(game::Point point) {
    const game::Point whole{std::floor(point.x), std::floor(point.y)};
    SDL_Event event{.motion = {.type = SDL_MOUSEMOTION,
                               .x = static_cast<int>(whole.x),
                               .y = static_cast<int>(whole.y),
                               .xrel = static_cast<int>(whole.x - mouse_.x),
                               .yrel = static_cast<int>(whole.y - mouse_.y)}};
    mouse_ = whole;
    SDL_PushEvent(&event);
    frames();
}

void Player::set_button(std::uint8_t button, bool down, std::uint8_t clicks) {
    SDL_Event event{.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                               .button = button,
                               .state = static_cast<std::uint8_t>(down),
                               .clicks = clicks,
                               .x = static_cast<int>(mouse_.x),
                               .y = static_cast<int>(mouse_.y)}};
    SDL_PushEvent(&event);
    frames(down ? 1 : 2);
}

void Player::click(game::Point point, std::uint8_t button) {
    move_to(point);
    set_button(button, true);
    set_button(button, false);
}

void Player::double_click(game::Point point) {
    click(point);
    set_button(SDL_BUTTON_LEFT, true, 2);
    set_button(SDL_BUTTON_LEFT, false, 2);
}

void Player::drag(game::Point from, game::Point to, std::uint8_t button) {
    move_to(from);
    set_button(button, true);
    move_to(to);
    set_button(button, false);
}

void Player::wheel(float right, float up) {
    SDL_Event event{.wheel = {.type = SDL_MOUSEWHEEL,
                              .x = static_cast<int>(right),
                              .y = static_cast<int>(up),
                              .preciseX = right,
                              .preciseY = up}};
    SDL_PushEvent(&event);
    frames();
}

void Player::set_key(SDL_Scancode key, bool down) {
    modifiers_ = down ? modifiers_ | modifier_of(key) : modifiers_ & ~modifier_of(key);
    SDL_Event event{
        .key = {
            .type = down ? SDL_KEYDOWN : SDL_KEYUP,
            .state = static_cast<std::uint8_t>(down),
            .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = modifiers_}}};
    SDL_PushEvent(&event);
    frames(1);
}

void Player::tap(SDL_Scancode key) {
    set_key(key, true);
    set_key(key, false);
}

void Player::tap(SDL_Scancode held, SDL_Scancode key) {
    set_key(held, true);
    tap(key);
    set_key(held, false);
}

void Player::write(std::string_view text) {
    while (!text.empty()) {
        SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
        text.remove_prefix(
            SDL_utf8strlcpy(event.text.text, std::string{text}.c_str(), sizeof event.text.text));
        SDL_PushEvent(&event);
    }
    frames();
}

void Player::resize(int width, int height) {
    SDL_SetWindowSize(window().sdl(), width, height);
    frames(3);
}

bool Player::in_match() const {
    return probe_->hud.has_value();
}

const game::Hud& Player::hud() const {
    if (!in_match()) {
        throw std::runtime_error{fmt::format("no match, but: {}", fmt::join(texts(), " | "))};
    }
    return *probe_->hud;
}

game::Window& Player::window() const {
    if (!running()) {
        throw std::runtime_error{"the program has ended"};
    }
    return *probe_->window;
}

const Home& Player::home() const {
    return probe_->home;
}

game::Image Player::picture() {
    probe_->step(kFrameTime, true);
    return window().picture();
}

game::Image Player::finished_picture() {
    constexpr int kMostFrames = 200;
    probe_->step(kFrameTime, true);
    for (int frame = 0; stand_ins().sprites + stand_ins().ground_chunks > 0; ++frame) {
        if (frame == kMostFrames) {
            throw std::runtime_error{"the picture is never finished"};
        }
        probe_->step({}, true);
    }
    return window().picture();
}

game::StandIns Player::stand_ins() const {
    return probe_->stand_ins;
}

void Player::screenshot(std::string_view name) {
    if (const char* folder = std::getenv("COHORT_SHOTS")) {
        const auto saved = save_png(finished_picture(),
                                    std::filesystem::path{folder} / fmt::format("{}.png", name));
        if (!saved) {
            throw std::runtime_error{saved.error().message};
        }
    }
}

bool Player::running() const {
    return !probe_->exit_status;
}

int Player::quit() {
    probe_->close();
    return *probe_->exit_status;
}

} // namespace cohort::test
