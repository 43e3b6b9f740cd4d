#pragma once

#include <deque>

#include "engine/view/view.hpp"
#include "game/ui/input/selection.hpp"

namespace cohort::game {

/// Follows what the viewed seat gathers.
class Income {
public:
    void see(const engine::View& view);

    /// What came in during the last minute of game time.
    [[nodiscard]] engine::Resources income() const;

private:
    struct Entry {
        engine::Tick tick;
        engine::Resources gathered;
    };

    engine::Seat seat_;
    std::deque<Entry> entries_;
};

/// The viewer's units that work at a resource.
[[nodiscard]] Selection gatherers_of(const engine::View& view, engine::Resource resource);

/// How many of the viewer's units work at each resource.
[[nodiscard]] engine::Resources count_gatherers(const engine::View& view);

} // namespace cohort::game
