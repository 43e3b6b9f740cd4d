#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/ui/input/command_grid.hpp"
#include "game/ui/input/selection.hpp"

namespace cohort::game {

/// The keys that vary a click or another key.
struct Held {
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
};

/// A command that was not given, and why.
struct RefusedCommand {
    engine::Command command;
    engine::Refusal refusal = engine::Refusal::None; ///< None: it was aimed at the wrong thing.
};

/// What the player's clicks and keys have come to.
struct PlayerRequests {
    std::vector<engine::Command> commands;
    std::optional<engine::Vec> look_at;
    std::optional<RefusedCommand> refused;
    std::optional<engine::Command> to_confirm; ///< Too costly to give without asking.
    bool tribute = false;                      ///< The player wants to choose a tribute.
};

/// Turns clicks and keys into a selection and commands. It knows nothing of pixels or clocks: the
/// screen says what was pointed at, and whether a press was the second of two.
class Commander {
public:
    /// Call with each new view, before anything else. `own` is the player's seat, which is not the
    /// view's while they watch through another's eyes.
    void see(const engine::View& view, engine::Seat own);

    void select(Selection selection);
    /// A left click, or a box. With Shift or Ctrl it adds, or takes out what was already in.
    void pick(const engine::View& view, const Selection& picked, Held held);
    /// A right click, or a drag from `spot` to `line_end`.
    void order(const engine::View& view, const Spot& spot, std::optional<engine::Vec> line_end,
               Held held);
    /// The left click, or the drag, that an aimed button waits for.
    void confirm_aim(const engine::View& view, const Spot& spot,
                     std::optional<engine::Vec> line_end, Held held);
    void press(const engine::View& view, int slot, Held held);
    /// Starts or stops training the unit in that slot again and again.
    void toggle_repeat(const engine::View& view, int slot);
    /// Does what the key does, if it concerns the selection. `again` marks a double press.
    void key(const engine::View& view, KeyAction action, Held held, bool again);
    /// Selects the next of `among`, or all, and looks there.
    void go_to(const engine::View& view, const Selection& among, bool all);
    /// Steps back from aiming, then from a page, then from the selection. False if there is none.
    bool cancel();
    void give(engine::Command command) { requests_.commands.push_back(std::move(command)); }

    /// Makes a control group of those of `members` that are the player's own.
    void set_group(const engine::View& view, int number, Selection members);

    /// Whether the selection takes the player's orders.
    [[nodiscard]] bool in_command(const engine::View& view) const;
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const Selection& group(int number) const { return groups_.at(number); }
    [[nodiscard]] const std::optional<engine::Command>& aim() const { return aim_; }
    [[nodiscard]] CommandGrid grid(const engine::View& view) const;
    [[nodiscard]] PlayerRequests take_requests();

private:
    void address(engine::Command command);
    void place(const engine::View& view, engine::Vec point, std::optional<engine::Vec> line_end,
               Held held);
    void finish_aim(Held held);
    void use_group(const engine::View& view, int number, Held held, bool again);
    void delete_selected(const engine::View& view, bool all);

    engine::Seat own_;
    Selection selection_;
    std::array<Selection, kGroups> groups_;
    engine::BuildPage page_ = engine::BuildPage::None;
    std::optional<engine::Command> aim_;
    bool aim_used_ = false; ///< Shift has kept the aim after a click.
    PlayerRequests requests_;
};

} // namespace cohort::game
