#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/content/settings/key_bindings.hpp"
#include "game/ui/input/commander.hpp"

namespace cohort::game::tutorial {

/// In the tutorial's text, these stand on either side of a key's name.
inline constexpr char kKeyOpens = '\x01';
inline constexpr char kKeyCloses = '\x02';

/// A key's name, marked for the card.
[[nodiscard]] std::string key_cap(std::string_view label);

/// The player, as the lessons see them in one frame.
struct LessonContext {
    const engine::View& view;
    const Commander& commander;
    const KeyBindings& keys;
    float scrolled_tiles = 0; ///< How far the camera is from where this lesson found it.

    /// The key that the player has bound to an action, marked.
    [[nodiscard]] std::string key(KeyAction action) const;
    /// The player's own on the map, of the kind with that id.
    [[nodiscard]] Selection units(std::string_view kind) const;
    /// How many of `some` are selected.
    [[nodiscard]] std::size_t selected(const Selection& some) const;
    /// A finished one, or else a foundation, or else null.
    [[nodiscard]] const engine::BuildingView* building(std::string_view kind) const;
    /// The deposit of that resource that is nearest to the town centre.
    [[nodiscard]] std::optional<engine::Vec> nearest(engine::Resource resource) const;
};

/// What the player should do next.
struct Step {
    std::string prompt;
    std::optional<engine::Vec> place; ///< To point at.
    std::optional<int> slot;          ///< Of the command grid, to light up.
    bool hopeless = false;            ///< Only starting again will help.
};

/// Nothing, once it has been achieved.
using NextStep = std::optional<Step>;

// Each of these works out the next step to its goal from how things stand, whatever the player has
// done meanwhile: it sends them for the wood that they have spent, or the house that they deleted.

[[nodiscard]] NextStep select_home(const LessonContext& context);
/// At least `count` of that kind of unit, which exist.
[[nodiscard]] NextStep select_units(const LessonContext& context, std::string_view kind,
                                    std::size_t count);
/// Until there are `count`. Those still in the queue will do, unless `wait` is set.
[[nodiscard]] NextStep train(const LessonContext& context, std::string_view kind, std::size_t count,
                             bool wait);
[[nodiscard]] NextStep gather(const LessonContext& context, engine::Resource resource,
                              std::size_t workers);
/// A foundation that someone is working on will do, unless `wait` is set.
[[nodiscard]] NextStep build(const LessonContext& context, std::string_view kind, bool wait,
                             std::optional<engine::Vec> site = {});
/// Until it has been begun.
[[nodiscard]] NextStep research(const LessonContext& context, std::string_view technology);
/// With the right units selected: the button for an order, and then the place to click.
[[nodiscard]] Step aim_order(const LessonContext& context, engine::CommandType order,
                             engine::Vec place);

} // namespace cohort::game::tutorial
