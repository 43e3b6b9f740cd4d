#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

struct SDL_KeyboardEvent;

namespace cohort::game {

constexpr int kGridColumns = 5;
constexpr int kGridSlots = 15;
constexpr int kGroups = 10;
constexpr int kBookmarks = 4;
constexpr int kGoToKeys = 19;

/// Everything that a key can do. A numbered run is named by its first member.
enum class KeyAction : std::uint8_t {
    Grid,
    Group = Grid + kGridSlots,
    Bookmark = Group + kGroups,
    GoTo = Bookmark + kBookmarks,
    ScrollLeft = GoTo + kGoToKeys,
    ScrollRight,
    ScrollUp,
    ScrollDown,
    ZoomIn,
    ZoomOut,
    Home,
    IdleVillager,
    IdleSoldier,
    Army,
    LastAlert,
    ShowSelection,
    NextKind,
    Delete,
    Cancel,
    Chat,
    Flare,
    Pause,
    Faster,
    Slower,
    SkipBack,
    SkipOn,
    TechTree,
    Overlay,
    Scores,
    Players,
    QuickSave,
    QuickLoad,
    Menu,
};
constexpr int kKeyActions = static_cast<int>(KeyAction::Menu) + 1;

/// The member of a numbered run that lies `number` places after its first.
[[nodiscard]] constexpr KeyAction operator+(KeyAction first, int number) {
    return static_cast<KeyAction>(static_cast<int>(first) + number);
}

/// Which member of the run of `count` from `first` an action is, if any.
[[nodiscard]] std::optional<int> number_in(KeyAction action, KeyAction first, int count);

/// The name under which a settings file keeps an action, such as "grid_3".
[[nodiscard]] std::string action_id(KeyAction action);

/// What an action does, in the player's language.
[[nodiscard]] std::string action_title(KeyAction action);

/// The id of the kind of building that the go-to key of that number finds.
[[nodiscard]] std::string_view go_to_building(int number);

/// A key, by its place on the keyboard (an SDL scancode; 0 is none), and what is held with it.
/// A mouse's side buttons count as the keys Back and Forward.
/// Shift is never part of a chord: it varies an action, to queue, add or train five.
struct Chord {
    int scancode{};
    bool ctrl{};
    bool alt{};

    friend bool operator==(const Chord&, const Chord&) = default;
};

/// The key of a press, with what is held. Both Enter keys are one.
[[nodiscard]] Chord chord_of(const SDL_KeyboardEvent& event);

/// F11 and Alt+Enter, which work on every screen and so cannot be given to an action.
[[nodiscard]] bool is_full_screen_key(Chord pressed);

/// A chord as a settings file keeps it, such as "Ctrl+B", the same on every keyboard layout.
[[nodiscard]] std::string chord_text(Chord chord);
[[nodiscard]] std::optional<Chord> parse_chord(std::string_view text);

/// A chord as it is printed on this player's keyboard: the key at Q reads "A" on AZERTY.
[[nodiscard]] std::string chord_label(Chord chord);

/// Which key does what. It starts with the defaults, and no two actions ever share a chord.
class KeyBindings {
public:
    KeyBindings();

    [[nodiscard]] Chord chord(KeyAction action) const {
        return chords_[static_cast<std::size_t>(action)];
    }

    /// Groups and bookmarks also answer to their key with Ctrl, which sets them; and the command
    /// grid to its keys with Alt, which repeats training.
    [[nodiscard]] std::optional<KeyAction> action(Chord pressed) const;

    /// Gives `chord` to `action`. Returns the action that had it, which is left without a key.
    std::optional<KeyAction> bind(KeyAction action, Chord chord);

    friend bool operator==(const KeyBindings&, const KeyBindings&) = default;

private:
    [[nodiscard]] std::optional<KeyAction> holder(Chord chord) const;

    std::array<Chord, kKeyActions> chords_{};
};

} // namespace cohort::game
