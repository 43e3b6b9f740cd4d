#pragma once

#include <mutex>

#include "game/match/frame.hpp"
#include "game/match/prediction_smoothing.hpp"

namespace cohort::game {

/// What the simulation has left for the player's side to collect. Safe from any thread.
class FrameMailbox {
public:
    /// A confirmed tick, to be shown for `length` from `since`.
    struct ShownTick {
        std::shared_ptr<const engine::View> view;
        std::shared_ptr<const Forecast> forecast;
        net::Time since;
        net::Duration length{};
        engine::Seat seat;
        std::uint64_t hash = 0;
        engine::Tick hash_tick = 0;
    };

    void show(ShownTick shown);
    /// Replaces the forecast of the tick on show.
    void revise(std::shared_ptr<const Forecast> forecast);
    /// Replaces the view on show, if this is of the same tick. Its events are not told.
    void revise_view(std::shared_ptr<const engine::View> view);
    /// The match is a loaded one. Call it before the first `show`.
    void post_loaded(format::Shortcuts shortcuts);
    void post(Notice notice);
    void post(ChatLine line);
    void post(const GraphSample& sample);
    /// The first one counts.
    void post(Finish finish);

    [[nodiscard]] Frame collect(net::Time now);
    /// The view in the frame last collected, which is what the player is looking at. May be null.
    [[nodiscard]] std::shared_ptr<const engine::View> seen() const;
    /// The player's own seat, as of the last `show`.
    [[nodiscard]] engine::Seat seat() const;
    [[nodiscard]] std::optional<Finish> finish() const;
    [[nodiscard]] std::vector<GraphSample> graph_samples() const;

private:
    mutable std::mutex mutex_;
    ShownTick shown_;
    std::shared_ptr<const engine::View> previous_;
    std::shared_ptr<const engine::View> seen_;
    engine::Events events_;
    std::vector<Notice> notices_;
    std::vector<ChatLine> chat_;
    std::vector<GraphSample> graph_samples_;
    std::optional<format::Shortcuts> loaded_;
    std::optional<Finish> finish_;
    Smoother smoother_;
};

} // namespace cohort::game
