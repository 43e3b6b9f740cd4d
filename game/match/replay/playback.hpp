#pragma once

#include "engine/state/events.hpp"
#include "engine/state/world.hpp"
#include "game/records/snapshots.hpp"

namespace cohort::game {

/// Simulates a match file, and checks each hash that it passes. Where the world has drifted from a
/// snapshot, it re-anchors: it takes the snapshot's, and goes on. After an error it stays at its
/// last sound world.
class Playback {
public:
    /// How the simulation has agreed with the file so far.
    struct Findings {
        std::size_t hashes_checked = 0;
        std::optional<engine::Tick> first_difference;
        std::size_t re_anchorings = 0;
        bool other_simulation = false; ///< Some of it was recorded by one.
    };

    /// At `tick`, or as near as the file gets.
    [[nodiscard]] static Result<Playback> open(SharedMatchFile file, engine::Tick tick);

    /// Into a time that the recorder was away for, it goes to the end of that.
    [[nodiscard]] Result<> seek(engine::Tick tick);
    /// One tick, or one leap over an absence. It appends to `events`, and is not for `at_end`.
    [[nodiscard]] Result<> step(engine::Events& events);
    /// From now on every snapshot that it passes is read and checked too.
    void be_thorough() { thorough_ = true; }

    [[nodiscard]] const MatchFile& file() const { return *file_; }
    [[nodiscard]] const SharedMatchFile& shared_file() const { return file_; }
    [[nodiscard]] const engine::World& world() const { return world_; }
    [[nodiscard]] bool at_end() const { return world_.tick >= file_->end; }
    [[nodiscard]] const Findings& findings() const { return findings_; }
    /// The world's hash, if the file has one for this tick too.
    [[nodiscard]] std::optional<std::uint64_t> hash() const { return hash_; }
    /// The commands that the next `step` applies.
    [[nodiscard]] std::span<const format::RecordedCommand> next_commands() const;

private:
    explicit Playback(SharedMatchFile file);

    /// The last one at or before `tick`.
    [[nodiscard]] std::size_t anchor_before(engine::Tick tick) const;
    [[nodiscard]] Result<> take_anchor(std::size_t anchor);
    [[nodiscard]] Result<> pass_anchor(std::size_t anchor);
    bool agrees(std::uint64_t stored);

    SharedMatchFile file_;
    SnapshotReader snapshots_;
    engine::World world_;
    bool placed_ = false;
    bool thorough_ = false;
    std::optional<std::uint64_t> hash_;
    Findings findings_;
};

} // namespace cohort::game
