#include "game/content/settings/key_bindings.hpp"

#include <algorithm>

#include <SDL_events.h>

#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

/// An action that is not part of a numbered run, or a go-to key.
struct NamedKey {
    const char* id;
    const char* title;
    Chord chord;
};

constexpr Chord with_ctrl(SDL_Scancode key) {
    return {.scancode = key, .ctrl = true};
}

constexpr Chord with_alt(SDL_Scancode key) {
    return {.scancode = key, .alt = true};
}

constexpr std::array<SDL_Scancode, kGridSlots> kGridKeys{
    SDL_SCANCODE_Q, SDL_SCANCODE_W, SDL_SCANCODE_E, SDL_SCANCODE_R, SDL_SCANCODE_T,
    SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D, SDL_SCANCODE_F, SDL_SCANCODE_G,
    SDL_SCANCODE_Z, SDL_SCANCODE_X, SDL_SCANCODE_C, SDL_SCANCODE_V, SDL_SCANCODE_B};

constexpr int kFirstNamed = static_cast<int>(KeyAction::GoTo);

/// In the order of `KeyAction`, from `GoTo` on.
constexpr std::array<NamedKey, kKeyActions - kFirstNamed> kNamedKeys{{
    {"barracks", tr_noop("Go to barracks"), with_ctrl(SDL_SCANCODE_B)},
    {"archery_range", tr_noop("Go to archery range"), with_ctrl(SDL_SCANCODE_A)},
    {"stable", tr_noop("Go to stable"), with_ctrl(SDL_SCANCODE_L)},
    {"siege_workshop", tr_noop("Go to siege workshop"), with_ctrl(SDL_SCANCODE_K)},
    {"castle", tr_noop("Go to castle"), with_ctrl(SDL_SCANCODE_V)},
    {"monastery", tr_noop("Go to monastery"), with_ctrl(SDL_SCANCODE_Y)},
    {"blacksmith", tr_noop("Go to blacksmith"), with_ctrl(SDL_SCANCODE_S)},
    {"university", tr_noop("Go to university"), with_ctrl(SDL_SCANCODE_U)},
    {"market", tr_noop("Go to market"), with_ctrl(SDL_SCANCODE_M)},
    {"mill", tr_noop("Go to mill"), with_ctrl(SDL_SCANCODE_I)},
    {"lumber_camp", tr_noop("Go to lumber camp"), with_ctrl(SDL_SCANCODE_Z)},
    {"mining_camp", tr_noop("Go to mining camp"), with_ctrl(SDL_SCANCODE_G)},
    {"tower", tr_noop("Go to tower"), with_ctrl(SDL_SCANCODE_T)},
    {"palisade", tr_noop("Go to palisade"), with_ctrl(SDL_SCANCODE_P)},
    {"wall", tr_noop("Go to stone wall"), with_ctrl(SDL_SCANCODE_R)},
    {"gate", tr_noop("Go to gate"), with_ctrl(SDL_SCANCODE_X)},
    {"house", tr_noop("Go to house"), with_ctrl(SDL_SCANCODE_E)},
    {"farm", tr_noop("Go to farm"), with_ctrl(SDL_SCANCODE_F)},
    {"wonder", tr_noop("Go to wonder"), with_ctrl(SDL_SCANCODE_W)},
    {"scroll_left", tr_noop("Scroll left"), {SDL_SCANCODE_LEFT}},
    {"scroll_right", tr_noop("Scroll right"), {SDL_SCANCODE_RIGHT}},
    {"scroll_up", tr_noop("Scroll up"), {SDL_SCANCODE_UP}},
    {"scroll_down", tr_noop("Scroll down"), {SDL_SCANCODE_DOWN}},
    {"zoom_in", tr_noop("Zoom in"), {SDL_SCANCODE_PAGEUP}},
    {"zoom_out", tr_noop("Zoom out"), {SDL_SCANCODE_PAGEDOWN}},
    {"home", tr_noop("Go to town centre"), {SDL_SCANCODE_H}},
    {"idle_villager", tr_noop("Next idle villager"), {SDL_SCANCODE_PERIOD}},
    {"idle_soldier", tr_noop("Next idle soldier"), {SDL_SCANCODE_COMMA}},
    {"army", tr_noop("Select all soldiers"), with_ctrl(SDL_SCANCODE_COMMA)},
    {"last_alert", tr_noop("Go to the last alert"), {SDL_SCANCODE_SPACE}},
    {"show_selection", tr_noop("Go to the selection"), {SDL_SCANCODE_HOME}},
    {"next_kind", tr_noop("Next kind of selected building"), {SDL_SCANCODE_TAB}},
    {"delete", tr_noop("Delete"), {SDL_SCANCODE_DELETE}},
    {"cancel", tr_noop("Cancel"), {SDL_SCANCODE_ESCAPE}},
    {"chat", tr_noop("Chat"), {SDL_SCANCODE_RETURN}},
    {"flare", tr_noop("Signal to allies"), with_alt(SDL_SCANCODE_F)},
    {"pause", tr_noop("Pause"), {SDL_SCANCODE_P}},
    {"faster", tr_noop("Faster"), {SDL_SCANCODE_EQUALS}},
    {"slower", tr_noop("Slower"), {SDL_SCANCODE_MINUS}},
    {"skip_back", tr_noop("Skip back in a replay"), {SDL_SCANCODE_J}},
    {"skip_on", tr_noop("Skip on in a replay"), {SDL_SCANCODE_L}},
    {"tech_tree", tr_noop("Technology tree"), {SDL_SCANCODE_F2}},
    {"overlay", tr_noop("Network overlay"), {SDL_SCANCODE_F3}},
    {"scores", tr_noop("Show or hide scores"), {SDL_SCANCODE_F4}},
    {"players", tr_noop("Players and tribute"), with_alt(SDL_SCANCODE_D)},
    {"quick_save", tr_noop("Quick save"), {SDL_SCANCODE_F9}},
    {"quick_load", tr_noop("Load the quick save"), with_ctrl(SDL_SCANCODE_F9)},
    {"menu", tr_noop("Menu"), {SDL_SCANCODE_F10}},
}};

const NamedKey& named_key(KeyAction action) {
    return kNamedKeys.at(static_cast<std::size_t>(action) - kFirstNamed);
}

Chord default_chord(KeyAction action) {
    if (const auto slot = number_in(action, KeyAction::Grid, kGridSlots)) {
        return {kGridKeys.at(static_cast<std::size_t>(*slot))};
    }
    if (const auto group = number_in(action, KeyAction::Group, kGroups)) {
        return {SDL_SCANCODE_1 + *group};
    }
    if (const auto bookmark = number_in(action, KeyAction::Bookmark, kBookmarks)) {
        return {SDL_SCANCODE_F5 + *bookmark};
    }
    return named_key(action).chord;
}

std::string with_held_keys(Chord chord, std::string_view key) {
    return fmt::format("{}{}{}", chord.ctrl ? "Ctrl+" : "", chord.alt ? "Alt+" : "", key);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

} // namespace

std::optional<int> number_in(KeyAction action, KeyAction first, int count) {
    const int number = static_cast<int>(action) - static_cast<int>(first);
    return number >= 0 && number < count ? std::optional{number} : std::nullopt;
}

std::string action_id(KeyAction action) {
    if (const auto slot = number_in(action, KeyAction::Grid, kGridSlots)) {
        return fmt::format("grid_{}", *slot + 1);
    }
    if (const auto group = number_in(action, KeyAction::Group, kGroups)) {
        return fmt::format("group_{}", *group + 1);
    }
    if (const auto bookmark = number_in(action, KeyAction::Bookmark, kBookmarks)) {
        return fmt::format("bookmark_{}", *bookmark + 1);
    }
    const bool goes_to = number_in(action, KeyAction::GoTo, kGoToKeys).has_value();
    return fmt::format("{}{}", goes_to ? "go_to_" : "", named_key(action).id);
}

std::string action_title(KeyAction action) {
    if (const auto slot = number_in(action, KeyAction::Grid, kGridSlots)) {
        return tr("Command row {}, column {}", *slot / kGridColumns + 1, *slot % kGridColumns + 1);
    }
    if (const auto group = number_in(action, KeyAction::Group, kGroups)) {
        return tr("Group {}", *group + 1);
    }
    if (const auto bookmark = number_in(action, KeyAction::Bookmark, kBookmarks)) {
        return tr("Camera bookmark {}", *bookmark + 1);
    }
    return tr(named_key(action).title);
}

std::string_view go_to_building(int number) {
    return named_key(KeyAction::GoTo + number).id;
}

Chord chord_of(const SDL_KeyboardEvent& event) {
    const SDL_Scancode key = event.keysym.scancode;
    return {key == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : key,
            (event.keysym.mod & KMOD_CTRL) != 0, (event.keysym.mod & KMOD_ALT) != 0};
}

bool is_full_screen_key(Chord pressed) {
    return pressed == Chord{SDL_SCANCODE_F11} ||
           pressed == Chord{.scancode = SDL_SCANCODE_RETURN, .alt = true};
}

std::string chord_text(Chord chord) {
    return with_held_keys(chord, SDL_GetScancodeName(static_cast<SDL_Scancode>(chord.scancode)));
}

std::optional<Chord> parse_chord(std::string_view text) {
    if (text.empty()) {
        return Chord{};
    }
    Chord chord;
    chord.ctrl = take_prefix(text, "Ctrl+");
    chord.alt = take_prefix(text, "Alt+");
    chord.scancode = SDL_GetScancodeFromName(std::string{text}.c_str());
    return chord.scancode == SDL_SCANCODE_UNKNOWN ? std::nullopt : std::optional{chord};
}

std::string chord_label(Chord chord) {
    if (chord.scancode == SDL_SCANCODE_UNKNOWN) {
        return {};
    }
    if (chord.scancode == SDL_SCANCODE_AC_BACK || chord.scancode == SDL_SCANCODE_AC_FORWARD) {
        return with_held_keys(chord,
                              tr("Mouse {}", chord.scancode == SDL_SCANCODE_AC_BACK ? 4 : 5));
    }
    // AZERTY has its digits on the shifted row, but players know those keys by them.
    if (chord.scancode >= SDL_SCANCODE_1 && chord.scancode <= SDL_SCANCODE_0) {
        return chord_text(chord);
    }
    const std::string_view printed =
        SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(chord.scancode)));
    return printed.empty() ? chord_text(chord) : with_held_keys(chord, printed);
}

KeyBindings::KeyBindings() {
    for (int index = 0; index < kKeyActions; ++index) {
        chords_.at(static_cast<std::size_t>(index)) = default_chord(KeyAction::Grid + index);
    }
}

std::optional<KeyAction> KeyBindings::holder(Chord chord) const {
    const auto found = std::ranges::find(chords_, chord);
    if (chord.scancode == SDL_SCANCODE_UNKNOWN || found == chords_.end()) {
        return std::nullopt;
    }
    return KeyAction::Grid + static_cast<int>(found - chords_.begin());
}

std::optional<KeyAction> KeyBindings::action(Chord pressed) const {
    if (const auto exact = holder(pressed)) {
        return exact;
    }
    const auto varied = [&](Chord plain, KeyAction first, int count) {
        const auto found = holder(plain);
        return found && number_in(*found, first, count) ? found : std::nullopt;
    };
    const auto set = varied({.scancode = pressed.scancode, .alt = pressed.alt}, KeyAction::Group,
                            kGroups + kBookmarks);
    return set ? set
               : varied({.scancode = pressed.scancode, .ctrl = pressed.ctrl}, KeyAction::Grid,
                        kGridSlots);
}

std::optional<KeyAction> KeyBindings::bind(KeyAction action, Chord chord) {
    const auto loser = holder(chord);
    if (loser) {
        chords_.at(static_cast<std::size_t>(*loser)) = {};
    }
    chords_.at(static_cast<std::size_t>(action)) = chord;
    return loser == action ? std::nullopt : loser;
}

} // namespace cohort::game
