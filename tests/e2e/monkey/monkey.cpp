#include "tests/e2e/monkey/monkey.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <SDL_clipboard.h>
#include <SDL_video.h>
#include <fmt/format.h>

#include "game/base/text/text.hpp"
#include "game/ui/widgets/paint.hpp"
#include "game/ui/widgets/theme.hpp"
#include "tests/e2e/monkey/screens.hpp"

namespace cohort::test {
namespace {

/// None names this machine, where another program might listen; `--local` bars every other.
constexpr std::array<std::string_view, 18> kTexts{
    "a",
    "gg wp",
    " ",
    "0",
    "-1",
    "99999999999999999999",
    "騎士と村人、こんにちは。",
    "鬱齉ｶﾀｶﾅ",
    "%s%n{}{0:>9}",
    "##id###",
    "../..\\con:*?",
    "\"'='[",
    "e\u0301\u200B\u202E\uFEFF",
    "😀𠮷",
    "line\nbreak\ttab\x1B[2J",
    "cut \xE9\xA8",
    "\xFF\xED\xA0\x80",
    "nowhere.invalid:70000",
};

constexpr std::array kCommonKeys{
    SDL_SCANCODE_RETURN, SDL_SCANCODE_RETURN,    SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_ESCAPE,
    SDL_SCANCODE_TAB,    SDL_SCANCODE_BACKSPACE, SDL_SCANCODE_DELETE,   SDL_SCANCODE_SPACE,
    SDL_SCANCODE_H,      SDL_SCANCODE_PERIOD,    SDL_SCANCODE_COMMA,    SDL_SCANCODE_Q,
    SDL_SCANCODE_W,      SDL_SCANCODE_A,         SDL_SCANCODE_V,        SDL_SCANCODE_Z};

constexpr std::array kModifierKeys{SDL_SCANCODE_LSHIFT, SDL_SCANCODE_LCTRL,  SDL_SCANCODE_LCTRL,
                                   SDL_SCANCODE_LALT,   SDL_SCANCODE_RSHIFT, SDL_SCANCODE_LGUI};

constexpr std::array<std::uint8_t, 12> kButtons{
    SDL_BUTTON_LEFT,  SDL_BUTTON_LEFT,  SDL_BUTTON_LEFT,   SDL_BUTTON_LEFT,
    SDL_BUTTON_LEFT,  SDL_BUTTON_LEFT,  SDL_BUTTON_LEFT,   SDL_BUTTON_RIGHT,
    SDL_BUTTON_RIGHT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE, SDL_BUTTON_X1};

/// Whether a player who wants to leave would try that.
bool looks_like_a_way_out(std::string_view label) {
    constexpr std::array kLabels{"Back",      "Cancel", "Close",           "OK",
                                 "Done",      "Leave",  "Leave the match", "Close the lobby",
                                 "Just quit", "Quit"};
    return label == "menu" || std::ranges::any_of(kLabels, [&](const char* known) {
               return label == game::tr(known);
           });
}

/// Whether it is likely to lead to another screen, back or onward.
bool looks_like_a_way_off(std::string_view label) {
    constexpr std::array kLabels{"Start", "Open the lobby", "Join",   "Host",
                                 "Watch", "Play on",        "Rematch"};
    return looks_like_a_way_out(label) || std::ranges::any_of(kLabels, [&](const char* known) {
               return label == game::tr(known);
           });
}

std::string any_text(Dice& dice) {
    std::string text;
    const std::string_view piece = dice.pick(kTexts);
    for (int count = dice.one_in(6) ? dice.between(2, 120) : 1; count > 0; --count) {
        text += piece;
    }
    return text;
}

} // namespace

void Monkey::play(int inputs) {
    struct Gesture {
        int weight;
        std::string (Monkey::*give)();
        bool needs_a_look; ///< At a frame that shows what came before.
    };
    constexpr std::array<Gesture, 10> kGestures{{{600, &Monkey::click, true},
                                                 {100, &Monkey::drag, true},
                                                 {100, &Monkey::hover, false},
                                                 {100, &Monkey::turn_wheel, false},
                                                 {800, &Monkey::press_key, false},
                                                 {100, &Monkey::hold_or_release, false},
                                                 {140, &Monkey::write, false},
                                                 {28, &Monkey::compose, false},
                                                 {30, &Monkey::change_focus, false},
                                                 {2, &Monkey::resize, true}}};
    constexpr int kAllWeights = 2000;
    for (int given = 0; given < inputs && player_.running(); ++given) {
        const Gesture* gesture = kGestures.data();
        for (int roll = dice_.below(kAllWeights); roll >= gesture->weight; ++gesture) {
            roll -= gesture->weight;
        }
        if (given == 0 || gesture->needs_a_look || dice_.one_in(4)) {
            settle();
        }
        if (player_.running()) {
            --stay_;
            journal_.count_input(screen_);
            journal_.note(screen_ + ": " + (this->*gesture->give)());
        }
        if (gesture->needs_a_look) {
            settle();
        }
    }
}

void Monkey::settle() {
    using namespace std::chrono_literals;
    constexpr int kMostFrames = 1000;
    for (int frame = 0; player_.running() && player_.window().input_is_waiting(); ++frame) {
        if (frame == kMostFrames) {
            throw std::runtime_error{"the game takes no more input"};
        }
        // Colouring a frame in costs as much as hundreds of others.
        if (dice_.one_in(2000)) {
            std::ignore = player_.picture();
        } else if (dice_.one_in(100) && screen_ == "solo match") {
            player_.wait(250ms);
        } else {
            player_.frames(1);
        }
    }
    if (player_.running() && std::exchange(screen_, screen_of(player_)) != screen_) {
        const bool dialog = screen_.find(':') != std::string::npos;
        stay_ = dice_.below(dialog || screen_ == "main menu" ? 40 : 300);
        // An old invite code must not be pasted: its port may be another program's by now.
        SDL_SetClipboardText(any_text(dice_).c_str());
    }
}

bool Monkey::stays() {
    return stay_ > 0 && !dice_.one_in(12);
}

bool Monkey::in_script_picker() const {
    return screen_.ends_with("script picker");
}

game::Point Monkey::anywhere() {
    const game::Rect area = player_.window().area();
    const auto along = [&](float length) {
        const int last = static_cast<int>(length) - 1;
        return static_cast<float>(dice_.one_in(20)
                                      ? dice_.pick(std::array{-300, 0, last, last + 300})
                                      : dice_.below(last));
    };
    return {along(area.width), along(area.height)};
}

std::optional<game::Point> Monkey::something_in_the_world() {
    if (!player_.in_match()) {
        return std::nullopt;
    }
    const engine::View& view = player_.view();
    std::vector<game::Point> places;
    places.reserve(view.units.size() + view.buildings.size());
    for (const engine::UnitView& unit : view.units) {
        places.push_back(player_.at(unit));
    }
    for (const engine::BuildingView& building : view.buildings) {
        places.push_back(player_.at(engine::tile_of(engine::centre_of(building.area))));
    }
    std::erase_if(places,
                  [&](game::Point at) { return !player_.hud().layout.viewport.contains(at); });
    return places.empty() ? std::nullopt : std::optional{dice_.pick(places)};
}

std::string Monkey::aim() {
    std::vector<Player::Target> targets = player_.targets();
    const bool staying = stays();
    std::vector<game::Rect> barred;
    std::vector<Player::Target> ways_off;
    for (const Player::Target& target : targets) {
        const bool way_off = target.widget && looks_like_a_way_off(target.label);
        if (in_script_picker() && target.label == game::tr("Up")) {
            // All of that button, which leads out of the scratch folder.
            barred.push_back(game::ui::inset(target.place, -game::ui::px(40)));
        } else if (way_off && staying) {
            barred.push_back(game::ui::inset(target.place, -1));
        } else if (way_off) {
            ways_off.push_back(target);
        }
    }
    if (!ways_off.empty() && dice_.one_in(3)) {
        targets = ways_off;
    } else if (!dice_.one_in(5)) {
        std::erase_if(targets, [](const Player::Target& target) { return !target.widget; });
    }
    game::Point place = anywhere();
    std::string_view label;
    if (const auto thing = dice_.one_in(3) ? something_in_the_world() : std::nullopt) {
        place = *thing;
    } else if (!targets.empty() && !dice_.one_in(4)) {
        const Player::Target& target = dice_.pick(targets);
        label = target.label;
        place = {target.place.x + target.place.width * static_cast<float>(dice_.below(100)) / 100,
                 target.place.centre().y};
    }
    if (std::ranges::any_of(barred, [&](game::Rect rect) { return rect.contains(place); })) {
        place = {};
        label = {};
    }
    hands_.move_to(place);
    return fmt::format("{},{} {}", hands_.mouse().x, hands_.mouse().y, label);
}

std::string Monkey::click() {
    const std::uint8_t button = dice_.pick(kButtons);
    const std::uint8_t clicks = dice_.one_in(10) ? 2 : 1;
    const SDL_Scancode modifier = dice_.pick(kModifierKeys);
    const bool modified = dice_.one_in(8);
    const std::string place = aim();
    hands_.set_key(modifier, modified);
    hands_.click(button, clicks);
    hands_.set_key(modifier, false);
    return fmt::format("{} button {} ×{} at {}", modified ? SDL_GetScancodeName(modifier) : "click",
                       button, clicks, place);
}

std::string Monkey::drag() {
    const std::uint8_t button = dice_.pick(kButtons);
    const std::string from = aim();
    hands_.set_button(button, true);
    const std::string to = aim();
    // Otherwise it stays down through whatever comes next.
    if (!dice_.one_in(8)) {
        hands_.set_button(button, false);
    }
    return fmt::format("drag button {} from {} to {}", button, from, to);
}

std::string Monkey::hover() {
    return "move to " + aim();
}

std::string Monkey::turn_wheel() {
    const int right = dice_.one_in(4) ? dice_.between(-3, 3) : 0;
    const int up = dice_.one_in(10) ? dice_.between(-50, 50) : dice_.between(-2, 2);
    hands_.turn_wheel(right, up);
    return fmt::format("wheel {},{}", right, up);
}

SDL_Scancode Monkey::any_key() {
    const int last = dice_.one_in(10) ? SDL_SCANCODE_ENDCALL : SDL_SCANCODE_UP;
    const SDL_Scancode key = dice_.one_in(4)
                                 ? dice_.pick(kCommonKeys)
                                 : static_cast<SDL_Scancode>(dice_.between(SDL_SCANCODE_A, last));
    const bool enter = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
    const bool staying = (enter || key == SDL_SCANCODE_ESCAPE) && !player_.in_match() && stays();
    // In the picker, Enter opens whatever path has been typed.
    return staying || (enter && in_script_picker()) ? SDL_SCANCODE_END : key;
}

std::string Monkey::press_key() {
    const SDL_Scancode key = any_key();
    if (!dice_.one_in(5)) {
        hands_.tap(key);
        return fmt::format("key {}", SDL_GetScancodeName(key));
    }
    const SDL_Scancode modifier = dice_.pick(kModifierKeys);
    hands_.set_key(modifier, true);
    hands_.tap(key);
    hands_.set_key(modifier, false);
    return fmt::format("key {}+{}", SDL_GetScancodeName(modifier), SDL_GetScancodeName(key));
}

std::string Monkey::hold_or_release() {
    if (hands_.holds_anything() && !dice_.one_in(4)) {
        hands_.let_go();
        return "let go";
    }
    // A held Enter would go on repeating in a picker that opens later.
    const SDL_Scancode key = dice_.one_in(3) ? dice_.pick(kModifierKeys) : any_key();
    const bool brief = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
    for (int presses = dice_.between(1, 3); presses > 0; --presses) {
        hands_.set_key(key, true);
    }
    if (brief) {
        hands_.set_key(key, false);
    }
    return fmt::format("hold {}", SDL_GetScancodeName(key));
}

std::string Monkey::write() {
    const std::string text = any_text(dice_);
    hands_.write(text);
    return fmt::format("write {} bytes: {:?}", text.size(), text.substr(0, 24));
}

std::string Monkey::compose() {
    const std::string_view text = dice_.pick(kTexts);
    const int mark = dice_.between(-1, 12);
    const int marked = dice_.between(-1, 12);
    hands_.compose(text, mark, marked);
    hands_.tap(any_key());
    // It is taken, given up, or left standing.
    if (dice_.one_in(2)) {
        hands_.write(text);
    } else if (!dice_.one_in(4)) {
        hands_.compose({}, 0, 0);
    }
    return fmt::format("compose {:?} at {}+{}", text, mark, marked);
}

std::string Monkey::change_focus() {
    constexpr std::array kNews{SDL_WINDOWEVENT_FOCUS_LOST,   SDL_WINDOWEVENT_FOCUS_GAINED,
                               SDL_WINDOWEVENT_FOCUS_GAINED, SDL_WINDOWEVENT_LEAVE,
                               SDL_WINDOWEVENT_ENTER,        SDL_WINDOWEVENT_MINIMIZED,
                               SDL_WINDOWEVENT_RESTORED,     SDL_WINDOWEVENT_EXPOSED};
    const SDL_WindowEventID news = dice_.pick(kNews);
    if (news == SDL_WINDOWEVENT_FOCUS_LOST && dice_.one_in(2)) {
        hands_.let_go();
    }
    hands_.tell_window(news);
    return fmt::format("window event {}", static_cast<int>(news));
}

std::string Monkey::resize() {
    const int width = dice_.one_in(2) ? 1024 : dice_.between(1024, 2000);
    const int height = dice_.one_in(2) ? 600 : dice_.between(600, 1200);
    SDL_SetWindowSize(player_.window().sdl(), width, height);
    return fmt::format("resize to {}x{}", width, height);
}

void Monkey::find_the_way_out() {
    constexpr int kMostTries = 400;
    if (player_.running()) {
        hands_.let_go();
        hands_.compose({}, 0, 0);
        hands_.tell_window(SDL_WINDOWEVENT_FOCUS_GAINED);
        settle();
    }
    for (int tries = 0; player_.running() && screen_ != "main menu"; ++tries) {
        if (tries == kMostTries) {
            player_.screenshot("no-way-out");
            throw std::runtime_error{fmt::format("no way out of \"{}\", which shows: {}", screen_,
                                                 fmt::join(player_.texts(), " | "))};
        }
        std::vector<Player::Target> exits = player_.targets();
        std::erase_if(exits, [](const Player::Target& target) {
            return !target.widget || !looks_like_a_way_out(target.label);
        });
        if (!exits.empty() && !dice_.one_in(8)) {
            const Player::Target& exit = dice_.pick(exits);
            journal_.note(fmt::format("{}: leave by {}", screen_, exit.label));
            hands_.move_to(exit.place.centre());
            hands_.click(SDL_BUTTON_LEFT);
        } else if (dice_.one_in(2)) {
            journal_.note(screen_ + ": leave by Escape");
            hands_.tap(SDL_SCANCODE_ESCAPE);
        } else {
            journal_.note(fmt::format("{}: leave by {}", screen_, click()));
        }
        settle();
        // A dialog takes some frames to find its size and place.
        player_.frames();
        settle();
    }
}

} // namespace cohort::test
