#pragma once

#include <functional>
#include <map>

#include "engine/state/world.hpp"
#include "game/records/match_file.hpp"

namespace cohort::game {

/// A match of random commands under the pocket rules, and its file.
struct RecordedMatch {
    struct Options {
        int seconds = 45;
        std::uint64_t seed = 1;
        engine::Tick time_limit_ticks = 0;
        /// Runs after each tick, as a rule that this release lacks would.
        std::function<void(engine::World&)> quirk;
        std::optional<std::uint64_t> simulation; ///< What the file says recorded it.
    };

    explicit RecordedMatch(const Options& options);

    /// Throws if it does not open.
    [[nodiscard]] SharedMatchFile open() const;

    net::Bytes bytes;
    engine::World last;
    std::map<engine::Tick, std::uint64_t> hashes; ///< Of every tick.
};

/// A file taken apart, to be changed and put together again with sound checksums.
struct LooseChunk {
    format::ChunkKind kind{};
    net::Bytes payload;
};

[[nodiscard]] std::vector<LooseChunk> take_apart(net::ByteView file);
[[nodiscard]] net::Bytes put_together(const std::vector<LooseChunk>& chunks);

/// Changes the tables of a plan chunk, or of a key snapshot. The second is empty for a plan.
void edit_tables(LooseChunk& chunk,
                 const std::function<void(engine::serial::Table&, engine::serial::Table&)>& edit);

} // namespace cohort::game
