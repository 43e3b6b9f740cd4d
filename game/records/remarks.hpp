#pragma once

#include <optional>
#include <span>

#include "engine/world/events.hpp"
#include "game/records/format/records.hpp"
#include "game/records/graph_samples.hpp"
#include "net/session/status.hpp"

// Between what the game and the network report, and a match file's remarks.

namespace cohort::game {

/// Nothing for an event that the timeline has no use for.
[[nodiscard]] std::optional<format::Remark> remark_on(const engine::Event& event);
[[nodiscard]] std::optional<format::Remark> remark_on(net::TurnNumber turn,
                                                      const net::TurnNote& note);
[[nodiscard]] format::Remark remark_on(const net::Stall& stall);
[[nodiscard]] format::Remark remark_on_winners(engine::SeatSet winners);
[[nodiscard]] std::vector<format::Remark> remarks_on(const Sample& sample, std::size_t seats);

// Each of these gives nothing for a remark of another kind.
[[nodiscard]] std::optional<net::LogEntry> note_in(const format::Remark& remark);
[[nodiscard]] std::optional<net::Stall> stall_in(const format::Remark& remark);
[[nodiscard]] std::optional<engine::SeatSet> winners_in(const format::Remark& remark);

[[nodiscard]] std::vector<Sample> chronicle_in(std::span<const format::Remark> remarks);

} // namespace cohort::game
