#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "game/base/jobs/job_runner.hpp"
#include "game/match/match.hpp"
#include "game/match/presenter.hpp"
#include "game/match/replay/playback.hpp"
#include "game/match/report.hpp"
#include "game/match/shared_session.hpp"

namespace cohort::game {

/// A match file as a spectator meets it. The calls of `Match` and the controls never wait for the
/// simulation, which `work` runs: as a job after `start`, or else when it is called.
class Replay final : public Match, private Job {
public:
    static constexpr std::int32_t kFastestPercent = 3200;
    static constexpr std::int32_t kSlowestPercent = 25;

    /// Where it stands.
    struct State {
        engine::Tick tick = 0; ///< During a seek, where that leads.
        bool paused = false;
        std::int32_t speed_percent = 100;
        engine::Seat watched;
        bool re_anchored = false;
    };

    /// With `stop_at` it finishes there, or at the file's end. Without, it rests at `length`.
    Replay(Playback playback, std::optional<engine::Tick> stop_at, Clock clock);
    ~Replay() override;

    void start(JobRunner& jobs = default_job_runner());
    /// Does what is due, and says when more will be.
    net::Time work();
    /// Ends the job, and sums up.
    [[nodiscard]] Report stop();

    [[nodiscard]] const MatchFile& file() const { return playback_.file(); }
    /// The file's; no seek goes further.
    [[nodiscard]] engine::Tick length() const { return length_; }
    [[nodiscard]] State state() const;
    void seek(engine::Tick tick);
    void pause(bool paused);

    [[nodiscard]] Frame frame() override;
    [[nodiscard]] net::SessionStatus status() const override;
    [[nodiscard]] bool networked() const override { return false; }
    [[nodiscard]] std::optional<Finish> finish() const override { return frame_mailbox_.finish(); }
    /// Of the whole match, wherever the replay stands.
    [[nodiscard]] std::vector<GraphSample> graph_samples() const override;
    void watch(engine::Seat seat) override;
    /// Holds it while a menu is open, apart from `pause`.
    void set_paused(bool held) override;
    void set_speed(std::int32_t percent) override;
    void leave() override { frame_mailbox_.post(Finish{}); }

    // Nothing that a spectator of a file does can change the match.
    void give(engine::Command /*command*/) override {}
    void set_prediction(bool /*on*/) override {}
    void chat(std::string /*text*/, bool /*allies_only*/) override {}
    void vote_kick(engine::Seat /*seat*/, bool /*kick*/) override {}
    void continue_alone() override {}
    [[nodiscard]] net::Faults faults() const override { return {}; }
    void set_faults(const net::Faults& /*faults*/) override {}
    void corrupt() override {}

private:
    StepResult step() override;
    void change(const std::function<void()>& controls);
    [[nodiscard]] Result<> play_tick();
    void show(net::Duration length);
    [[nodiscard]] bool at_rest() const;

    Clock clock_;
    engine::Tick length_;
    FrameMailbox frame_mailbox_;

    mutable std::mutex mutex_;
    State state_;
    std::optional<engine::Tick> sought_;
    bool held_ = false;

    // The simulation's own.
    Playback playback_;
    std::optional<engine::Tick> stop_at_;
    WaitingOrders no_orders_;
    Presenter presenter_{frame_mailbox_, no_orders_};
    std::optional<engine::Seat> shown_for_;
    net::Time due_ = net::kLongAgo; ///< The next tick.
    Hashes hashes_;

    RunningJob running_;
};

/// The report of a replay that has come this far.
[[nodiscard]] Report report_on(const Playback& playback, Hashes hashes);

/// Adds the present hash, if the clock reads a whole second.
void note_hash(const Playback& playback, Hashes& hashes);

} // namespace cohort::game
