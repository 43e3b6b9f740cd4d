#pragma once

#include <filesystem>
#include <memory>

#include "game/records/format/chunks.hpp"
#include "game/records/format/migrations.hpp"
#include "game/records/format/records.hpp"
#include "game/records/plan.hpp"

namespace cohort::game {

/// A match file, read and checked but for the worlds in its snapshots. It holds all of its bytes,
/// and the file itself is closed again. What was retracted is in none of its lists but `snapshots`.
struct MatchFile {
    /// Where a snapshot lies in `bytes`.
    struct Snapshot {
        format::HashCheck check;
        bool key = false;
        bool leap = false;          ///< No turns lead to it: the start, or the end of an absence.
        engine::Tick turns_end = 0; ///< Where those before it stop.
        std::size_t segment = 0;
        net::ByteView durable;
        net::ByteView transient; ///< Empty if it has none.
    };

    /// The first `bytes` of the file tell the match as far as `tick`.
    struct Reach {
        engine::Tick tick = 0;
        std::size_t bytes = 0;
    };

    /// A seat's shortcuts, as they were from `tick` on.
    struct KeptShortcuts {
        engine::Tick tick = 0;
        engine::Seat seat;
        format::Shortcuts shortcuts;
    };

    MatchFile() = default;
    MatchFile(const MatchFile&) = delete;
    MatchFile& operator=(const MatchFile&) = delete;

    std::filesystem::path path;
    net::Bytes bytes;
    format::Migrations migrations;
    Plan plan; ///< With the seats of the last segment.
    std::vector<format::Segment> segments;
    std::vector<Snapshot> snapshots;
    std::vector<std::size_t> anchors; ///< Indexes `snapshots`, in order of time. Never empty.
    std::vector<format::RecordedCommand> commands;
    std::vector<format::HashCheck> checks;
    std::vector<format::Annotation> annotations;
    std::vector<format::RecordedCommand> waiting; ///< Given, and not yet applied at `end`.
    std::vector<KeptShortcuts> shortcuts;
    std::vector<Reach> reaches;
    engine::Tick end = 0;
    /// A sentence, if it was opened only up to a cut or a damaged chunk.
    std::string warning;
    bool damaged = false;

    [[nodiscard]] const Snapshot& anchor(std::size_t index) const {
        return snapshots[anchors[index]];
    }
    [[nodiscard]] engine::Tick start() const { return anchor(0).check.tick; }
    /// The annotations up to and including `tick`.
    [[nodiscard]] std::span<const format::Annotation> annotations_until(engine::Tick tick) const;
    /// None for a seat whose player kept none by then.
    [[nodiscard]] format::Shortcuts shortcuts_at(engine::Tick tick, engine::Seat seat) const;
    /// Nothing while it is undecided.
    [[nodiscard]] std::optional<engine::SeatSet> winners() const;
    /// The tick that decided the match, or else `end`. A file runs on until its player leaves.
    [[nodiscard]] engine::Tick length() const;
};

using SharedMatchFile = std::shared_ptr<const MatchFile>;

/// How a file is opened. One that is merely cut short opens whatever these say.
struct OpenOptions {
    bool salvage = false; ///< Open one with a damaged chunk up to there, rather than refuse it.
    format::Migrations migrations = format::migrations();
};

/// The bytes may be hostile. An error's message says what is wrong with "it".
[[nodiscard]] Result<SharedMatchFile> parse_match_file(net::Bytes bytes,
                                                       const OpenOptions& options = {},
                                                       std::filesystem::path path = {});

/// An error's message names the file.
[[nodiscard]] Result<SharedMatchFile> open_match_file(const std::filesystem::path& path,
                                                      const OpenOptions& options = {});

/// Such as "12:05".
[[nodiscard]] std::string match_time(engine::Tick tick);

} // namespace cohort::game
