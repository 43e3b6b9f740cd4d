#include "game/records/recorder.hpp"

#include "engine/state/world.hpp"
#include "game/records/annotations.hpp"

namespace cohort::game {
namespace {

using Detail = MatchFileWriter::Detail;

/// However slow the disk, a snapshot is taken this often.
constexpr engine::Tick kMostTicksSkipped = format::kLongestWithoutSnapshot / 2;
constexpr std::size_t kMostThinnedOut = 5;

/// Whether a usual snapshot is worth its room. A load or a seek simulates on from the one before.
bool due(const MatchFileWriter& writer, engine::Tick tick, std::size_t thinning_bytes) {
    const auto left_out =
        static_cast<engine::Tick>(std::min(writer.size() / thinning_bytes, kMostThinnedOut));
    return tick - writer.last_snapshot() > left_out * Recorder::kSnapshotTicks;
}

std::int64_t seconds_since_1970() {
    using namespace std::chrono;
    return duration_cast<seconds>(system_clock::now().time_since_epoch()).count();
}

std::function<MatchFileWriter()> writer_maker(const engine::World& world,
                                              Recorder::Options& options) {
    return [rules = world.rules, setup = world.setup, tick = world.tick,
            segment = std::move(options.segment), past = std::move(options.past)] {
        MatchFileWriter writer =
            past ? MatchFileWriter{past()} : MatchFileWriter{*rules, *setup, segment.origin};
        if (past) {
            writer.add(format::Retraction{tick, tick});
        }
        writer.add(segment);
        return writer;
    };
}

} // namespace

Recorder::Recorder(const engine::World& world, Options options)
    : writer_job_{*options.jobs, std::move(options.to), writer_maker(world, options)},
      patient_{options.patient}, thinning_bytes_{options.thinning_bytes},
      turns_{.from = world.tick, .to = world.tick} {
    snapshot(world, Detail::Key);
}

Recorder::~Recorder() {
    flush();
}

void Recorder::add(engine::Seat seat, net::Bytes command) {
    if (!retracted_) {
        turns_.commands.push_back({turns_.to, seat.number, std::move(command)});
    }
}

void Recorder::add(format::Annotation annotation) {
    annotation.tick = turns_.to;
    turns_.annotations.push_back(std::move(annotation));
}

void Recorder::stepped(const engine::World& world, std::span<const engine::Event> events,
                       std::optional<std::uint64_t> hash) {
    if (retracted_) {
        return;
    }
    turns_.to = world.tick;
    waiting_.clear();
    if (hash) {
        turns_.checks.push_back({world.tick, *hash});
    }
    for (const engine::Event& event : events) {
        if (auto annotation = annotation_for(event)) {
            add(std::move(*annotation));
        }
    }
    if (world.course.outcome.over() != decided_) {
        snapshot(world, Detail::Whole);
    } else if (world.tick % kSnapshotTicks == 0) {
        if (patient_) {
            writer_job_.await_room();
        }
        if (!writer_job_.swamped() || world.tick - snapshot_at_ >= kMostTicksSkipped) {
            snapshot(world, Detail::Usual);
        }
    }
    if (world.tick % engine::kTicksPerSecond == 0) {
        flush();
    }
}

void Recorder::flush() {
    if (turns_.from != turns_.to || !turns_.annotations.empty()) {
        const engine::Tick now = turns_.to;
        writer_job_.post([turns = std::exchange(turns_, {.from = now, .to = now})](
                             MatchFileWriter& writer) { writer.add(turns); });
    }
}

void Recorder::keep_waiting(std::vector<format::RecordedCommand> waiting) {
    flush();
    write_shortcuts();
    if (!retracted_ && waiting != waiting_) {
        waiting_ = waiting;
        writer_job_.post([record = format::Waiting{std::move(waiting)}](MatchFileWriter& writer) {
            writer.add(record);
        });
    }
}

void Recorder::write_shortcuts() {
    if (auto shortcuts = std::exchange(unwritten_shortcuts_, std::nullopt)) {
        writer_job_.post(
            [record = std::move(*shortcuts)](MatchFileWriter& writer) { writer.add(record); });
    }
}

void Recorder::snapshot(const engine::World& world, Detail detail) {
    const engine::Outcome& outcome = world.course.outcome;
    if (!std::exchange(decided_, outcome.over()) && outcome.over() && detail != Detail::Key) {
        add(annotation_for_winners(outcome.winners));
    }
    flush();
    snapshot_at_ = world.tick;
    whole_at_ = detail == Detail::Usual ? whole_at_ : world.tick;
    writer_job_.post(
        [world, detail, clock = seconds_since_1970(),
         thinning = thinning_bytes_](MatchFileWriter& writer) {
            if (detail != Detail::Usual || due(writer, world.tick, thinning)) {
                writer.add(world, detail, clock);
            }
        },
        true);
    write_shortcuts();
    if (outcome.over() && detail == Detail::Key) {
        add(annotation_for_winners(outcome.winners));
    }
}

void Recorder::take_back(format::Retraction retraction) {
    keep_waiting({});
    writer_job_.post([retraction](MatchFileWriter& writer) { writer.add(retraction); });
    turns_ = {.from = retraction.keep_until, .to = retraction.keep_until};
}

void Recorder::retract(engine::Tick tick) {
    if (tick < turns_.to) {
        take_back({tick, tick});
        retracted_ = true;
    }
}

void Recorder::replace(const engine::World& world, std::optional<engine::Tick> trusted) {
    const engine::Tick kept = std::min(world.tick, turns_.to);
    take_back({kept, std::clamp(trusted.value_or(kept), 0, kept)});
    turns_ = {.from = world.tick, .to = world.tick};
    retracted_ = false;
    snapshot(world, Detail::Key);
}

void Recorder::save(const engine::World& world, std::filesystem::path file, SaveDone done) {
    close(world);
    writer_job_.save(std::move(file), std::move(done));
}

void Recorder::close(const engine::World& world) {
    if (!retracted_ && whole_at_ != world.tick) {
        snapshot(world, Detail::Whole);
    }
    flush();
}

} // namespace cohort::game
