#pragma once

#include <deque>

#include "engine/state/world.hpp"
#include "game/match/bot_seats.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/presenter.hpp"
#include "game/match/recording.hpp"
#include "game/match/report.hpp"
#include "game/match/shared_session.hpp"
#include "game/records/plan.hpp"

namespace cohort::game {

/// Keeps the confirmed world: it takes a session's events in order, and spreads each turn's ticks
/// over the turn's length. One thread at a time may use it.
class Simulation {
public:
    /// A founding member has a plan; a joiner's comes as an event.
    Simulation(const SharedSession& session, FrameMailbox& frame_mailbox, PeerOptions options,
               std::optional<Plan> plan, std::vector<net::RosterSeat> players);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    void push(net::Event event, net::Time arrived);
    /// Does what is due, or a good part of it if that is a lot.
    void advance();
    [[nodiscard]] net::Time next_deadline() const;

    /// The session has taken a command of the player's.
    void foresee(const net::TurnCommand& command);
    void set_prediction(bool on) { presenter_.set_prediction(on); }
    void watch(engine::Seat seat);
    void corrupt();
    void keep_shortcuts(const format::Shortcuts& shortcuts) {
        recording_.keep_shortcuts(shortcuts);
    }
    void save(const std::filesystem::path& file, const SaveDone& done);

    [[nodiscard]] Report report() const;

private:
    struct Arrival {
        net::Event event;
        net::Time time;
    };
    /// The turn whose ticks are being run.
    struct Running {
        net::Turn turn;
        net::Time began;
        std::uint32_t ticks_run = 0;
    };

    /// False if the plan's saved world is refused.
    bool begin(Plan plan, engine::Seat seat);
    [[nodiscard]] bool resume(Plan plan);
    void handle(net::Turn& turn);
    void handle(const net::Welcomed& welcomed);
    void handle(const net::SnapshotWanted& wanted);
    void handle(const net::LoadSnapshot& snapshot);
    void handle(const net::SpectatorCame& came);
    void handle(const net::SpectatorLeft& left);
    void handle(const net::Warned& warned);
    void handle(const net::WasKicked& dismissed);
    void handle(const net::Ended& ended);
    /// The rest show in the session's status.
    void handle(const auto& /*event*/) {}

    void run_tick();
    void end_turn();
    void keep_records(std::span<const format::RecordedCommand> applied);
    void drop_given_orders();
    void note_stalls();
    void let_bots_think();
    void forget_hashes_after(engine::Tick tick);
    void stop_if_due();
    void stop();
    void give_up(std::string cause);

    const SharedSession& session_;
    FrameMailbox& frame_mailbox_;
    PeerOptions options_;
    std::optional<Plan> plan_; ///< Until the world is built.
    std::optional<engine::World> world_;
    engine::Seat seat_;
    std::deque<Arrival> arrivals_;
    net::Time arrived_; ///< Of the event in hand.
    std::optional<Running> running_;
    std::deque<std::pair<net::TurnNumber, engine::Tick>> turn_starts_;
    engine::Events events_;
    Hashes hashes_;
    BotSeats bots_;
    WaitingOrders waiting_;
    Presenter presenter_{frame_mailbox_, waiting_};
    Recording recording_{options_, frame_mailbox_, waiting_};
    std::optional<std::string> failure_;
    bool orders_changed_ = false; ///< The player's waiting ones, since they were last shown.
    bool shared_ = false;         ///< Other peers have this world too.
    bool stopped_ = false;        ///< The world is final, and only the goodbye is left.
};

} // namespace cohort::game
