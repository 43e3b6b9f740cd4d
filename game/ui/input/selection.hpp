#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/view/view.hpp"

namespace cohort::game {

/// What the mouse points at: a place on the map, and whatever is drawn over it.
struct Spot {
    engine::Vec point;
    engine::Target target;
    std::optional<engine::Tile> deposit;
};

/// Some of the player's units, or some of their buildings, or any one thing to look at.
struct Selection {
    std::vector<engine::UnitId> units;
    std::vector<engine::BuildingId> buildings;
    std::optional<engine::Tile> deposit;

    [[nodiscard]] static Selection of(engine::Target target);

    [[nodiscard]] std::size_t size() const { return units.size() + buildings.size(); }
    [[nodiscard]] bool empty() const { return size() == 0 && !deposit; }
    [[nodiscard]] bool contains(engine::Target target) const;
    [[nodiscard]] engine::Target first() const;

    friend bool operator==(const Selection&, const Selection&) = default;
};

/// Nature, if the view does not know the target.
[[nodiscard]] engine::Seat owner_of(const engine::View& view, engine::Target target);

/// Whether the viewer plays, and owns what is selected.
[[nodiscard]] bool obeys(const engine::View& view, const Selection& selection);

[[nodiscard]] bool is_worker(const engine::View& view, const engine::UnitView& unit);

/// Drops what has died, gone out of sight or run out.
void forget_the_lost(const engine::View& view, Selection& selection);

/// `selection` with `more` added, or just `more` where the two cannot be selected together.
[[nodiscard]] Selection joined(const engine::View& view, const Selection& selection,
                               const Selection& more);
[[nodiscard]] Selection without(Selection selection, const Selection& fewer);

/// What a box round `caught` selects: the viewer's soldiers, else workers, else buildings, else one
/// thing of someone else's.
[[nodiscard]] Selection boxed(const engine::View& view, const Selection& caught);

/// Those of `among` that have the kind and owner of `example`.
[[nodiscard]] Selection alike(const engine::View& view, engine::Target example,
                              const Selection& among);

/// The middle of the crowd that most of the selection stands in.
[[nodiscard]] std::optional<engine::Vec> whereabouts(const engine::View& view,
                                                     const Selection& selection);

// What the go-to keys find, in the order of their ids.
[[nodiscard]] Selection idle_workers(const engine::View& view);
[[nodiscard]] Selection soldiers(const engine::View& view, bool only_idle);
[[nodiscard]] Selection buildings_of(const engine::View& view, engine::BuildingKindId kind);

/// The one of `among` that comes after `present`, going round.
[[nodiscard]] Selection next_of(const Selection& among, engine::Target present);

} // namespace cohort::game
