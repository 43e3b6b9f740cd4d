#pragma once

#include "engine/save/world_tables.hpp"
#include "game/records/format/chunks.hpp"
#include "game/records/format/records.hpp"

namespace cohort::game {

/// Makes the bytes of a match file as it grows, and holds them until they are taken.
class MatchFileWriter {
public:
    /// What a snapshot holds.
    enum class Detail : std::uint8_t {
        Usual, ///< The transient part only now and then: the turns lead on exactly from there.
        Whole, ///< Both parts, so that it loads at once.
        Key,   ///< Both, and no delta: the world does not follow from what came before.
    };

    /// A new file.
    MatchFileWriter(const engine::Rules& rules, const engine::MatchSetup& setup,
                    const format::Origin& origin);
    /// Goes on from the header and whole chunks of another, which may be of an older format.
    explicit MatchFileWriter(net::Bytes past);

    /// A key snapshot comes next.
    void add(const format::Segment& segment);
    void add(const format::Turns& turns);
    void add(const format::Retraction& retraction);
    void add(const format::Waiting& waiting);
    void add(const format::Shortcuts& shortcuts);
    /// `clock` is the real time, in seconds since 1970.
    void add(const engine::World& world, Detail detail, std::int64_t clock);

    /// What has been added since the last call.
    [[nodiscard]] net::Bytes take();
    /// Of the whole file so far, taken or not.
    [[nodiscard]] std::size_t size() const { return taken_ + bytes_.size(); }
    [[nodiscard]] engine::Tick last_snapshot() const { return last_snapshot_; }
    /// What follows all that in a finished file.
    [[nodiscard]] static net::Bytes ending();

private:
    net::Bytes bytes_;
    std::size_t taken_ = 0;
    engine::WorldTables base_;
    std::size_t chain_length_ = 0; ///< Snapshots since the last key, itself included.
    std::size_t chain_cells_ = 0;
    std::size_t since_whole_ = 0;
    engine::Tick last_snapshot_ = 0;
};

/// This release, as files name it.
[[nodiscard]] format::Origin present_origin();

/// A segment of this release, with the set-up's seats and no keys.
[[nodiscard]] format::Segment segment_of(const engine::MatchSetup& setup);

} // namespace cohort::game
