#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/state/events.hpp"
#include "game/records/format/records.hpp"
#include "game/records/graph_samples.hpp"

namespace cohort::engine {
struct View;
}

namespace cohort::game {

/// Where one of the player's own units is drawn, ahead of the confirmed world. In tiles.
struct PredictedUnit {
    engine::UnitId id;
    float x = 0;
    float y = 0;
    std::uint8_t facing = 0;
    bool walking = false;
    float walked = 0; ///< Tiles, for its stride.
};

/// How prediction is doing, for the overlay.
struct PredictionStatus {
    bool active = false;
    engine::Tick lead_ticks = 0;
    std::uint64_t rollbacks = 0;
    /// How far the last rollback moved the units that it moved, in tiles.
    float mean_correction = 0;
    float worst_correction = 0;
};

/// News of the match itself rather than of the field: a kick, a rejoin, a pause, a repair.
struct Notice {
    enum class Tone : std::uint8_t { News, Warning, Fault };

    Tone tone = Tone::News;
    std::string text; ///< A whole sentence in the player's language. It may hold players' names.
};

/// One line of chat. The text is whatever its sender typed.
struct ChatLine {
    engine::Seat from; ///< Nature for a spectator.
    bool allies_only = false;
    std::string text;
    std::string spectator; ///< The speaker's name, if it has no seat.
};

/// Why this process's part in a match is over.
struct Finish {
    bool failed = false; ///< Refused, kicked for good, or beyond repair.
    std::string message; ///< The cause, if it failed.
};

/// One picture's worth of a match.
struct Frame {
    /// The newest confirmed view, with the player's waiting orders shown in it. Null until there is
    /// a world: show `join_progress` meanwhile.
    std::shared_ptr<const engine::View> view;
    /// The view a tick before, or `view` again. Draw `blend` of the way from it to `view`.
    std::shared_ptr<const engine::View> previous;
    float blend = 1;
    engine::Seat seat;      ///< The player's own; nature for a spectator. See `Match::watch`.
    std::uint64_t hash = 0; ///< Of the confirmed world at the last whole game second.
    engine::Tick hash_tick = 0;

    std::vector<PredictedUnit> predicted; ///< Sorted by id. These replace the view's positions.
    PredictionStatus prediction;

    // These have happened since the last frame, and come only once.
    engine::Events events;
    std::vector<Notice> notices;
    std::vector<ChatLine> chat;
    std::optional<format::Shortcuts> loaded; ///< Set in the first picture of a loaded match.
};

} // namespace cohort::game
