#pragma once

#include <filesystem>
#include <string>

#include "game/match/frame.hpp"
#include "net/session/events.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

/// What tells a desynced world from the one that repairs it.
struct DesyncDump {
    engine::Tick tick = 0; ///< Whose hashes first differed.
    std::string summary;   ///< The subsystem and the first field, in a line.
    std::string text;      ///< The summary, every subsystem's hashes, and the desynced world whole.
};

/// Compares `repaired` with this peer's own world of the same tick, which `repair` carries.
[[nodiscard]] DesyncDump examine_desync(const engine::World& repaired,
                                        const net::LoadSnapshot& repair);

/// Keeps the dump among the newest few in `folder`, if there is one, and says what happened.
[[nodiscard]] Notice file_dump(const DesyncDump& dump, const std::filesystem::path& folder);

} // namespace cohort::game
