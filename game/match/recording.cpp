#include "game/match/recording.hpp"

#include "engine/state/world.hpp"
#include "game/base/text/text.hpp"
#include "game/records/annotations.hpp"
#include "game/records/recorder.hpp"
#include "game/records/resume_point.hpp"

namespace cohort::game {
namespace {

/// In a pause or a slow match, ticks do not wait for their second to be whole.
constexpr net::Duration kLongestUnflushed = std::chrono::milliseconds{1100};
/// Peers compare hashes about once a second, so they had agreed this long before they differed.
constexpr engine::Tick kDoubtTicks = 2 * engine::kTicksPerSecond;

} // namespace

Recording::Recording(const PeerOptions& options, FrameMailbox& frame_mailbox,
                     const WaitingOrders& waiting)
    : options_{options}, frame_mailbox_{frame_mailbox}, waiting_{waiting} {}

Recording::~Recording() = default;

void Recording::begin(const engine::World& world, engine::Seat seat, const ResumePoint* resumed) {
    if (options_.match_folder.empty() && options_.record_file.empty()) {
        return;
    }
    Recorder::Options options{.to = {.folder = options_.match_folder,
                                     .file = options_.record_file,
                                     .warn =
                                         [&frame_mailbox = frame_mailbox_](std::string text) {
                                             frame_mailbox.post(
                                                 Notice{Notice::Tone::Fault, std::move(text)});
                                         }},
                              .segment = segment_of(*world.setup),
                              .patient = !options_.watched && players_.empty(),
                              .jobs = options_.jobs};
    options.to.pool = !options_.watched ? Pool::Headless : options_.bot ? Pool::Bot : Pool::Person;
    if (options_.watched) {
        options.to.tell = [&frame_mailbox = frame_mailbox_,
                           print = options.to.tell](std::string news) {
            print(news);
            frame_mailbox.post(Notice{Notice::Tone::News, std::move(news)});
        };
    }
    options.segment.seat = seat.number;
    options.segment.networked = !players_.empty();
    for (const net::RosterSeat& player : players_) {
        if (const std::size_t index = to_engine(player.seat).number - 1U;
            index < options.segment.seats.size()) {
            options.segment.seats[index].key = player.key;
        }
    }
    if (resumed != nullptr) {
        options.to.spared = resumed->source;
        options.past = resumed->past;
    }
    seated_ = !players_.empty() && seat != engine::kNature;
    lock_unless_decided(world);
    recorder_ = std::make_unique<Recorder>(world, std::move(options));
    name_match();
    recorder_->keep_waiting(waiting_.all(world.tick));
}

void Recording::name_match() {
    if (!players_.empty()) {
        recorder_->add(annotation_for(match_));
        recorder_->flush();
    }
}

void Recording::lock_unless_decided(const engine::World& world) {
    if (world.course.outcome.over()) {
        lock_.reset();
    } else if (!lock_ && seated_ && !options_.data_folder.empty()) {
        lock_.emplace(options_.data_folder, *world.setup, match_);
    }
}

void Recording::take(const engine::World& world, engine::Seat seat,
                     const net::LoadSnapshot& snapshot) {
    if (!recorder_) {
        begin(world, seat, nullptr);
    } else if (snapshot.desynced_world) {
        recorder_->replace(world, static_cast<engine::Tick>(snapshot.desync_tick) - kDoubtTicks);
        // The repair may have taken back the place where it was named.
        name_match();
        rewound_to_ = snapshot.tick;
    } else {
        recorder_->replace(world);
    }
}

void Recording::begin_turn(const net::Turn& turn, net::Time now) {
    if (!recorder_) {
        return;
    }
    if (!players_.empty() && turn.ticks > 0 && !std::exchange(pace_noted_, true)) {
        recorder_->add(*annotation_for(turn.number, {.kind = net::TurnNote::Kind::PaceChanged,
                                                     .delay = turn.delay,
                                                     .value = turn.ticks * engine::kTickMs}));
    }
    // What was noted at the very tick that a repair goes back to is still in the file.
    const bool noted = turn.repeated && turn.first_tick == rewound_to_;
    for (const net::TurnNote& note : turn.notes) {
        if (auto annotation = annotation_for(turn.number, note); annotation && !noted) {
            recorder_->add(std::move(*annotation));
        }
    }
    if (const auto second = turn.first_tick / engine::kTicksPerSecond; second != second_) {
        second_ = second;
        flushed_at_ = now;
    } else if (now - flushed_at_ >= kLongestUnflushed) {
        flushed_at_ = now;
        // A crash in a pause keeps the orders given in it.
        recorder_->keep_waiting(turn.ticks == 0
                                    ? waiting_.all(static_cast<engine::Tick>(turn.first_tick))
                                    : std::vector<format::RecordedCommand>{});
    }
}

void Recording::stepped(const engine::World& world,
                        std::span<const format::RecordedCommand> applied,
                        std::span<const engine::Event> events, std::optional<std::uint64_t> hash) {
    if (!recorder_) {
        return;
    }
    for (const format::RecordedCommand& recorded : applied) {
        recorder_->add(engine::Seat{recorded.seat}, recorded.command);
    }
    recorder_->stepped(world, events, hash);
    lock_unless_decided(world);
}

void Recording::note_stalls(const net::SessionStatus& status) {
    const std::uint64_t over = status.stalls - (status.waiting && status.stalls > 0 ? 1 : 0);
    if (!recorder_ || over <= stalls_noted_) {
        return;
    }
    const auto fresh = static_cast<std::size_t>(std::min<std::uint64_t>(
        over - std::exchange(stalls_noted_, over), status.recent_stalls.size()));
    for (const net::Stall& stall : std::span{status.recent_stalls}.last(fresh)) {
        recorder_->add(annotation_for(stall));
    }
}

void Recording::keep_shortcuts(const format::Shortcuts& shortcuts) {
    if (recorder_) {
        recorder_->keep_shortcuts(shortcuts);
    }
}

void Recording::retract(engine::Tick tick) {
    if (recorder_) {
        recorder_->retract(tick);
    }
}

void Recording::save(const engine::World* world, const std::filesystem::path& file,
                     const SaveDone& done) {
    if (recorder_ && world != nullptr) {
        recorder_->keep_waiting(waiting_.all(world->tick));
        recorder_->save(*world, file, done);
    } else {
        done(fail(tr("there is no running match to save")));
    }
}

void Recording::end(const engine::World& world) {
    if (recorder_) {
        recorder_->keep_waiting(waiting_.all(world.tick));
        recorder_->close(world);
        recorder_.reset();
        lock_.reset();
    }
}

} // namespace cohort::game
