#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "game/records/format/records.hpp"
#include "game/records/graph_samples.hpp"
#include "net/link/identity.hpp"
#include "net/session/seats.hpp"
#include "net/wire/bytes.hpp"

namespace cohort::game {

/// Where a saved match goes on from.
struct ResumePoint {
    engine::Tick tick = 0;
    net::Bytes world;                       ///< As `save_world` gives it.
    std::vector<GraphSample> graph_samples; ///< Up to `tick`.
    /// Given before the save. Every peer applies them on the first tick, ahead of the turn's own.
    std::vector<format::RecordedCommand> waiting;

    // Only whoever loaded the file has these. They are not sent.
    engine::Seat seat;                 ///< Theirs to play. Never nature, and always a person's.
    format::Shortcuts shortcuts;       ///< Of that seat.
    net::PerSeat<net::PublicKey> keys; ///< Who had each seat; all zeros where that is not known.
    std::filesystem::path source;
    /// Copies the file as far as `tick`: the new recording's start. It may be huge, so that is left
    /// to the recorder's job.
    std::function<net::Bytes()> past;
    std::vector<std::string> warnings; ///< Whole sentences: it was cut short, or re-anchored.

    static void fields(auto& self, auto& field) {
        field("tick", self.tick);
        field("world", self.world);
        field("chronicle", self.graph_samples);
        field("waiting", self.waiting);
    }
    [[nodiscard]] bool well_formed() const { return tick >= 0; }
};

} // namespace cohort::game
