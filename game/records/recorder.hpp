#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/state/events.hpp"
#include "game/base/jobs/job_runner.hpp"
#include "game/records/save_done.hpp"
#include "game/records/seat_numbers.hpp"
#include "game/records/writer_job.hpp"
#include "net/session/status.hpp"

namespace cohort::game {

/// Turns a running match into a match file. One thread tells it of each tick, and pays only for a
/// copy of the world every ten seconds: a `WriterJob` does the rest.
class Recorder {
public:
    static constexpr engine::Tick kSnapshotTicks = 10 * engine::kTicksPerSecond;

    struct Options {
        Destinations to;
        format::Segment segment;
        /// Of a match that was loaded: gives whole chunks that reach its tick or later.
        std::function<net::Bytes()> past;
        /// Nobody is waiting for the match, so it may wait for a slow disk. Otherwise it then goes
        /// without some snapshots.
        bool patient = false;
        /// Each time that the file has grown by this much, snapshots fall ten seconds further
        /// apart, up to a minute. It takes thousands of units to get there.
        std::size_t thinning_bytes = std::size_t{256} << 20;
        JobRunner* jobs = &default_job_runner(); ///< Never null.
    };

    /// Starts from the world as it is.
    Recorder(const engine::World& world, Options options);
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// A command of the tick that is about to run.
    void add(engine::Seat seat, net::Bytes command);
    /// At the present tick.
    void add(format::Annotation annotation);
    /// After each tick. `hash` is the world's, if it has been worked out.
    void stepped(const engine::World& world, std::span<const engine::Event> events,
                 std::optional<std::uint64_t> hash);
    /// Hands over the ticks so far. That happens by itself at each whole game second.
    void flush();

    /// The commands that are given but not applied, at the present tick. Written if they differ.
    void keep_waiting(std::vector<format::RecordedCommand> waiting);
    /// Written with the next `keep_waiting` or snapshot, since each death changes a group.
    void keep_shortcuts(format::Shortcuts shortcuts) {
        unwritten_shortcuts_ = std::move(shortcuts);
    }

    /// What came after `tick` never counted. Nor do further ticks, until `replace`.
    void retract(engine::Tick tick);
    /// The match goes on from another world, earlier or later. In a repair, the old one was last
    /// known to be right at `trusted`.
    void replace(const engine::World& world, std::optional<engine::Tick> trusted = {});

    void save(const engine::World& world, std::filesystem::path file, SaveDone done);
    /// Keeps the world as the match leaves it, so that it loads at once.
    void close(const engine::World& world);

private:
    void write_shortcuts();
    void take_back(format::Retraction retraction);
    void snapshot(const engine::World& world, MatchFileWriter::Detail detail);

    WriterJob writer_job_;
    bool patient_;
    std::size_t thinning_bytes_;
    format::Turns turns_;                          ///< Not yet handed over.
    std::vector<format::RecordedCommand> waiting_; ///< As the file has them.
    std::optional<format::Shortcuts> unwritten_shortcuts_;
    engine::Tick snapshot_at_ = 0;
    engine::Tick whole_at_ = 0;
    bool decided_ = false;
    bool retracted_ = false;
};

} // namespace cohort::game
