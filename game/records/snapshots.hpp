#pragma once

#include "engine/save/world_tables.hpp"
#include "game/records/match_file.hpp"

namespace cohort::game {

/// Reads the worlds of a match file. It keeps its place in a chain of deltas, so reading them in
/// order is cheapest.
class SnapshotReader {
public:
    explicit SnapshotReader(SharedMatchFile file) : file_{std::move(file)} {}

    /// Whether this simulation can go on from that anchor exactly as the match did.
    [[nodiscard]] bool is_whole(std::size_t anchor) const;
    /// Whether another simulation wrote it.
    [[nodiscard]] bool is_foreign(std::size_t anchor) const;

    /// Replaces the world, which has the file's rules and set-up, by a validated one. Unless the
    /// snapshot `is_whole`, its transient part is rebuilt.
    [[nodiscard]] Result<> read(std::size_t anchor, engine::World& world);

private:
    [[nodiscard]] bool unpack(std::size_t index);

    SharedMatchFile file_;
    engine::WorldTables tables_;
    std::optional<std::size_t> unpacked_; ///< The snapshot that the tables stand at.
};

} // namespace cohort::game
