#pragma once

#include <optional>
#include <span>

#include "engine/state/events.hpp"
#include "game/records/format/records.hpp"
#include "game/records/graph_samples.hpp"
#include "net/session/status.hpp"

// Between what the game and the network report, and a match file's annotations.

namespace cohort::game {

/// Nothing for an event that the timeline has no use for.
[[nodiscard]] std::optional<format::Annotation> annotation_for(const engine::Event& event);
[[nodiscard]] std::optional<format::Annotation> annotation_for(net::TurnNumber turn,
                                                               const net::TurnNote& note);
[[nodiscard]] format::Annotation annotation_for(const net::Stall& stall);
[[nodiscard]] format::Annotation annotation_for_winners(engine::SeatSet winners);
[[nodiscard]] std::vector<format::Annotation> annotations_for(const GraphSample& sample,
                                                              std::size_t seats);

// Each of these gives nothing for an annotation of another kind.
[[nodiscard]] std::optional<net::LogEntry> note_in(const format::Annotation& annotation);
[[nodiscard]] std::optional<net::Stall> stall_in(const format::Annotation& annotation);
[[nodiscard]] std::optional<engine::SeatSet> winners_in(const format::Annotation& annotation);

[[nodiscard]] std::vector<GraphSample>
graph_samples_in(std::span<const format::Annotation> annotations);

} // namespace cohort::game
