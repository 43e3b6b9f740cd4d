#include "game/match/replay/replay.hpp"

#include "engine/save/snapshot.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/notices.hpp"
#include "game/match/replay/recorded_status.hpp"
#include "game/records/annotations.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

/// At speed, ticks are run in batches, with a picture for each.
constexpr net::Duration kShortestShown = 16ms;
/// A computer that cannot keep up plays more slowly, and owes no more than this.
constexpr net::Duration kLongestArrears = 100ms;
constexpr net::Duration kLongestBatch = 40ms;

} // namespace

Replay::Replay(Playback playback, std::optional<engine::Tick> stop_at, Clock clock)
    : clock_{std::move(clock)}, length_{playback.file().length()}, playback_{std::move(playback)},
      stop_at_{stop_at} {
    state_.tick = playback_.world().tick;
    if (state_.tick > length_ && !stop_at_) {
        seek(length_);
    }
    if (!file().warning.empty()) {
        frame_mailbox_.post(Notice{Notice::Tone::Warning, file().warning});
    }
    note_hash(playback_, hashes_);
    work();
}

Replay::~Replay() = default;

void Replay::start(JobRunner& jobs) {
    running_ = jobs.start(*this);
}

StepResult Replay::step() {
    const net::Time due = work();
    const net::Time now = clock_();
    return StepResult::at(real_time() + (std::clamp(due, now, now + 1s) - now));
}

Report Replay::stop() {
    running_.stop();
    return report_on(playback_, hashes_);
}

bool Replay::at_rest() const {
    return playback_.at_end() || playback_.world().tick >= stop_at_.value_or(length_);
}

net::Time Replay::work() {
    std::unique_lock lock{mutex_};
    const State wanted = state_;
    const bool still = wanted.paused || held_;
    const std::optional<engine::Tick> sought = std::exchange(sought_, std::nullopt);
    lock.unlock();
    if (finish()) {
        return net::kNever;
    }

    Result<> result = sought ? playback_.seek(*sought) : Result<>{};
    const net::Duration length = net::kTickLength * 100 / wanted.speed_percent;
    const net::Time now = clock_();
    if (sought || shown_for_ != wanted.watched) {
        shown_for_ = wanted.watched;
        presenter_.watch(wanted.watched);
        show({});
        due_ = now + length;
    }
    due_ = still ? now + length : std::clamp(due_, now - kLongestArrears, now + length);
    const engine::Tick before = playback_.world().tick;
    for (; result && due_ <= now && !at_rest() && clock_() - now < kLongestBatch; due_ += length) {
        result = play_tick();
    }
    if (playback_.world().tick != before) {
        show(at_rest() ? net::Duration{} : length);
    }
    if (!result) {
        frame_mailbox_.post(Finish{.failed = true, .message = result.error().message});
    } else if (stop_at_ && at_rest()) {
        leave();
    }

    lock.lock();
    state_.tick = sought_.value_or(playback_.world().tick);
    if (playback_.findings().first_difference && !std::exchange(state_.re_anchored, true)) {
        frame_mailbox_.post(
            Notice{Notice::Tone::Warning,
                   tr("This version simulates differently from the recording, so the "
                      "replay re-anchors at each snapshot. Units may jump.")});
    }
    return still || at_rest() ? net::kNever : std::max(due_, now + kShortestShown);
}

Result<> Replay::play_tick() {
    const std::size_t told = file().annotations_until(playback_.world().tick).size();
    engine::Events events;
    Result<> result = playback_.step(events);
    const engine::World& world = playback_.world();
    presenter_.record(world, events);
    note_hash(playback_, hashes_);
    for (const format::Annotation& annotation :
         file().annotations_until(world.tick).subspan(told)) {
        const std::optional<net::LogEntry> entry = note_in(annotation);
        if (entry && entry->note.seat != net::Seat::None) {
            if (auto notice = NoticeWriter{*world.setup, net::Seat::None}.tell(entry->note)) {
                frame_mailbox_.post(std::move(*notice));
            }
        }
    }
    return result;
}

void Replay::show(net::Duration length) {
    const engine::World& world = playback_.world();
    const std::vector<format::HashCheck>& checks = file().checks;
    const auto later = std::ranges::upper_bound(checks, world.tick, {}, &format::HashCheck::tick);
    const format::HashCheck last =
        later != checks.begin() ? *std::prev(later) : file().anchor(0).check;
    presenter_.record_hash(last.tick, last.hash);
    presenter_.show(world, clock_(), length);
}

void Replay::change(const std::function<void()>& controls) {
    {
        const std::scoped_lock lock{mutex_};
        controls();
    }
    running_.wake();
}

Replay::State Replay::state() const {
    const std::scoped_lock lock{mutex_};
    return state_;
}

void Replay::seek(engine::Tick tick) {
    change([&] { sought_ = state_.tick = std::clamp(tick, file().start(), length_); });
}

void Replay::pause(bool paused) {
    change([&] { state_.paused = paused; });
}

void Replay::set_paused(bool held) {
    change([&] { held_ = held; });
}

void Replay::set_speed(std::int32_t percent) {
    change([&] { state_.speed_percent = std::clamp(percent, kSlowestPercent, kFastestPercent); });
}

void Replay::watch(engine::Seat seat) {
    if (seat.number <= file().plan.setup.seats.size()) {
        change([&] { state_.watched = seat; });
    }
}

Frame Replay::frame() {
    return frame_mailbox_.collect(clock_());
}

net::SessionStatus Replay::status() const {
    const State now = state();
    net::SessionStatus status = recorded_status(file(), now.tick);
    status.speed_percent = static_cast<std::uint16_t>(now.speed_percent);
    return status;
}

std::vector<GraphSample> Replay::graph_samples() const {
    return graph_samples_in(file().annotations_until(length_));
}

Report report_on(const Playback& playback, Hashes hashes) {
    const MatchFile& file = playback.file();
    Report report{.seat = engine::Seat{file.segments.back().seat},
                  .hashes = std::move(hashes),
                  .net = recorded_status(file, playback.world().tick)};
    describe(playback.world(), report);
    return report;
}

void note_hash(const Playback& playback, Hashes& hashes) {
    const engine::World& world = playback.world();
    if (world.tick > 0 && world.tick % engine::kTicksPerSecond == 0) {
        hashes[world.tick / engine::kTicksPerSecond] =
            playback.hash() ? *playback.hash() : engine::hash_world(world);
    }
}

} // namespace cohort::game
