#pragma once

#include "game/match/frame_mailbox.hpp"
#include "game/match/prediction.hpp"

namespace cohort::game {

/// Makes what the player sees out of the confirmed world, and leaves it on the frame mailbox.
class Presenter {
public:
    Presenter(FrameMailbox& frame_mailbox, const WaitingOrders& waiting)
        : frame_mailbox_{frame_mailbox}, waiting_{waiting} {}

    void set_seat(engine::Seat seat) { seat_ = watched_ = seat; }
    [[nodiscard]] Predictor& predictor() { return predictor_; }

    /// Takes note of a tick, whether or not it will be shown.
    void record(const engine::World& world, std::span<const engine::Event> events);
    void record_hash(engine::Tick tick, std::uint64_t hash);
    /// Shows the world for `length`. With no length it is a still, and nothing is predicted.
    void show(const engine::World& world, net::Time now, net::Duration length);
    [[nodiscard]] net::Time shown_at() const { return shown_at_; }
    /// The player's waiting orders have changed: shows them, and predicts again unless the match
    /// stands still.
    void revise(const engine::World& world, net::Time now);

    void set_prediction(bool on);
    /// Has no effect on a player who still has something to lose by others' secrets.
    void watch(engine::Seat seat) { watched_ = seat; }

private:
    /// A decided match stands still on screen, while its session runs on for chat and a rematch.
    void keep_decided(const engine::World& world);
    [[nodiscard]] std::shared_ptr<const engine::View>
    view_of(const engine::World& world, std::span<const engine::Event> events) const;
    [[nodiscard]] std::shared_ptr<const Forecast> forecast(const engine::World& world);

    FrameMailbox& frame_mailbox_;
    const WaitingOrders& waiting_;
    Predictor predictor_;
    engine::Events unshown_;
    engine::Seat seat_;
    engine::Seat watched_;
    std::uint64_t hash_ = 0;
    engine::Tick hash_tick_ = 0;
    net::Time shown_at_ = net::kLongAgo;
    net::Duration shown_for_{};
    bool predicting_ = true;
    std::shared_ptr<const engine::World> decided_;
    bool summed_up_ = false; ///< The graphs have the match's last moment.
};

} // namespace cohort::game
