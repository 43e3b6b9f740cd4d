#include "game/match/replay/fast_forward.hpp"

#include "game/base/system/interrupt.hpp"
#include "game/base/text/text.hpp"
#include "game/match/replay/replay.hpp"
#include "game/records/recorder.hpp"

namespace cohort::game {
namespace {

format::Segment segment_of_copy(const MatchFile& file) {
    format::Segment segment = file.segments.back();
    const format::Segment present = segment_of(file.plan.setup);
    segment.origin = present.origin;
    segment.simulation = present.simulation;
    return segment;
}

/// One step, which the recorder is told of.
Result<> copy_step(Playback& playback, Recorder& recorder) {
    const MatchFile& file = playback.file();
    const engine::World& world = playback.world();
    const engine::Tick before = world.tick;
    const std::size_t re_anchorings = playback.findings().re_anchorings;
    const std::span<const format::RecordedCommand> commands = playback.next_commands();
    engine::Events events;
    return playback.step(events).map([&] {
        if (world.tick == before + 1) {
            for (const format::RecordedCommand& recorded : commands) {
                recorder.add(engine::Seat{recorded.seat}, recorded.command);
            }
            recorder.stepped(world, events, playback.hash());
        }
        if (world.tick != before + 1 || playback.findings().re_anchorings != re_anchorings) {
            recorder.replace(world);
        }
        for (const format::Annotation& annotation :
             file.annotations_until(world.tick).subspan(file.annotations_until(before).size())) {
            using enum format::Annotation::Kind;
            if (annotation.kind == Stall || annotation.kind == Note) {
                recorder.add(annotation);
            }
        }
    });
}

} // namespace

Result<Report> fast_forward(Playback& playback, std::optional<engine::Tick> until,
                            Destinations copy_to) {
    std::optional<Recorder> recorder;
    if (!copy_to.file.empty()) {
        recorder.emplace(playback.world(),
                         Recorder::Options{.to = std::move(copy_to),
                                           .segment = segment_of_copy(playback.file()),
                                           .patient = true});
    }
    Hashes hashes;
    note_hash(playback, hashes);
    Result<> result;
    for (engine::Events events; result && !playback.at_end() && !interrupted() &&
                                (!until || playback.world().tick < *until);
         events.clear()) {
        result = recorder ? copy_step(playback, *recorder) : playback.step(events);
        note_hash(playback, hashes);
    }
    if (recorder && result) {
        const MatchFile& file = playback.file();
        recorder->keep_shortcuts(
            file.shortcuts_at(playback.world().tick, engine::Seat{file.segments.back().seat}));
        recorder->keep_waiting(playback.at_end() ? file.waiting
                                                 : std::vector<format::RecordedCommand>{});
        recorder->close(playback.world());
    }
    return result.map([&] { return report_on(playback, std::move(hashes)); });
}

std::optional<std::string> verification_failure(const Playback& playback) {
    const Playback::Findings& findings = playback.findings();
    if (!findings.first_difference) {
        return std::nullopt;
    }
    const engine::Tick tick = *findings.first_difference;
    if (findings.re_anchorings == 0) {
        return tr("the simulation first differs from the file at tick {} ({})", tick,
                  match_time(tick));
    }
    if (findings.other_simulation) {
        return tr("the file is of a version that simulates differently: it first differs at tick "
                  "{} ({}), and the replay had to re-anchor at {} of its snapshots",
                  tick, match_time(tick), findings.re_anchorings);
    }
    return tr("the simulation first differs from the file at tick {} ({}), and had to re-anchor "
              "at {} of its snapshots",
              tick, match_time(tick), findings.re_anchorings);
}

} // namespace cohort::game
