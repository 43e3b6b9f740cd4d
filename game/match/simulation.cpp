#include "game/match/simulation.hpp"

#include "engine/save/snapshot.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "game/base/text/text.hpp"
#include "game/match/desync_dump.hpp"
#include "game/match/match.hpp"
#include "game/match/notices.hpp"
#include "game/records/resume_point.hpp"

namespace cohort::game {
namespace {

using net::Session;
using net::Time;

/// All peers save the world this often, so that a repair need only send what has changed since.
constexpr engine::Tick kBaselineTicks = 30 * engine::kTicksPerSecond;
/// A kicked peer has run at most the longest delay's worth of turns that did not count.
constexpr std::size_t kTurnsRemembered = 4 * net::kMaxDelay;
/// Between two looks at the player's input, when there is a backlog.
constexpr int kLongestBurst = 32;
/// While working off a backlog, a picture this often is enough.
constexpr net::Duration kHurriedShowEvery = std::chrono::milliseconds{50};

std::vector<engine::Command> commands_of(std::span<const format::RecordedCommand> applied) {
    std::vector<engine::Command> commands;
    for (const format::RecordedCommand& recorded : applied) {
        if (auto command = engine::decode(recorded.command, engine::Seat{recorded.seat})) {
            commands.push_back(std::move(*command));
        }
    }
    return commands;
}

net::Duration tick_length(const net::Turn& turn) {
    return turn.duration / turn.ticks;
}

} // namespace

Simulation::Simulation(const SharedSession& session, FrameMailbox& frame_mailbox,
                       PeerOptions options, std::optional<Plan> plan,
                       std::vector<net::RosterSeat> players)
    : session_{session}, frame_mailbox_{frame_mailbox}, options_{std::move(options)},
      plan_{std::move(plan)}, bots_{options_.bot, options_.consent} {
    recording_.set_players(std::move(players));
}

Simulation::~Simulation() {
    if (world_) {
        recording_.end(*world_);
    }
}

void Simulation::push(net::Event event, Time arrived) {
    arrivals_.push_back({std::move(event), arrived});
}

Time Simulation::next_deadline() const {
    if (plan_ || !arrivals_.empty()) {
        return net::kLongAgo;
    }
    return running_ ? running_->began + running_->ticks_run * tick_length(running_->turn)
                    : net::kNever;
}

void Simulation::advance() {
    for (int done = 0; done < kLongestBurst && next_deadline() <= session_.now(); ++done) {
        if (plan_) {
            const auto status = session_.with([](Session& s, Time now) { return s.status(now); });
            shared_ = !status.peers.empty();
            const std::shared_ptr<const ResumePoint> resumed = plan_->resumed;
            recording_.set_match({status.match, resumed != nullptr});
            if (begin(*std::exchange(plan_, std::nullopt), to_engine(status.seat))) {
                recording_.begin(*world_, seat_, resumed.get());
            }
        } else if (running_) {
            run_tick();
        } else {
            Arrival arrival = std::move(arrivals_.front());
            arrivals_.pop_front();
            arrived_ = arrival.time;
            if (!stopped_ || std::holds_alternative<net::Ended>(arrival.event)) {
                std::visit([this](auto& event) { handle(event); }, arrival.event);
            }
        }
    }
    if (std::exchange(orders_changed_, false) && world_ && options_.watched) {
        presenter_.revise(*world_, session_.now());
    }
}

bool Simulation::resume(Plan plan) {
    const ResumePoint& resumed = *plan.resumed;
    engine::World world{.rules = std::move(plan.rules),
                        .setup = std::make_shared<const engine::MatchSetup>(std::move(plan.setup))};
    if (engine::load_world(world, resumed.world) || world.tick != resumed.tick) {
        give_up(tr("the saved match arrived damaged"));
        return false;
    }
    world_ = std::move(world);
    waiting_.restore(resumed.tick, resumed.waiting);
    if (resumed.tick > 0 && resumed.tick % engine::kTicksPerSecond == 0) {
        hashes_[resumed.tick / engine::kTicksPerSecond] = engine::hash_world(*world_);
    }
    if (options_.watched) {
        frame_mailbox_.post_loaded(resumed.seat == seat_ ? resumed.shortcuts : format::Shortcuts{});
        for (const GraphSample& sample : resumed.graph_samples) {
            frame_mailbox_.post(sample);
        }
        for (const std::string& warning : resumed.warnings) {
            frame_mailbox_.post(Notice{Notice::Tone::Warning, warning});
        }
    }
    return true;
}

bool Simulation::begin(Plan plan, engine::Seat seat) {
    seat_ = seat;
    if (!plan.resumed) {
        world_ = engine::start_world(std::move(plan.rules), std::move(plan.setup));
    } else if (!resume(std::move(plan))) {
        return false;
    }
    presenter_.set_seat(seat);
    if (options_.watched) {
        presenter_.record(*world_, {});
        presenter_.show(*world_, session_.now(), {});
    }
    net::Bytes baseline = engine::save_world(*world_);
    session_.with([&](Session& s, Time now) {
        s.start(std::move(baseline));
        presenter_.predictor().set_delay(s.status(now).pace.delay);
    });
    stop_if_due();
    return true;
}

void Simulation::handle(const net::Welcomed& welcomed) {
    shared_ = true;
    recording_.set_players(welcomed.roster.players);
    if (auto plan = decode_plan(welcomed.roster.welcome)) {
        recording_.set_match({welcomed.roster.match, plan->resumed != nullptr});
        begin(std::move(*plan), to_engine(welcomed.seat));
    } else {
        give_up(plan.error().message);
    }
}

void Simulation::handle(net::Turn& turn) {
    session_.with([&](Session& s, Time now) { s.applied(now, turn.ticket); });
    const NoticeWriter notice_writer{*world_->setup, to_net(seat_), turn.number <= turn.delay};
    presenter_.predictor().set_delay(turn.delay);
    for (const net::TurnNote& note : turn.notes) {
        if (auto notice = notice_writer.tell(note); notice && !turn.repeated) {
            frame_mailbox_.post(std::move(*notice));
        }
    }
    if (turn.ticks == 0 && !turn.repeated) {
        orders_changed_ |= waiting_.settle(turn, to_net(seat_));
    }
    recording_.begin_turn(turn, session_.now());
    turn_starts_.emplace_back(turn.number, world_->tick);
    if (turn_starts_.size() > kTurnsRemembered) {
        turn_starts_.pop_front();
    }
    if (!turn.repeated) {
        for (Notice& notice : bots_.assign(*world_, turn.mine, seat_)) {
            frame_mailbox_.post(std::move(notice));
        }
    }
    presenter_.predictor().begin_turn(turn);
    running_ = Running{std::move(turn), arrived_};
    if (running_->turn.ticks == 0) {
        end_turn();
    }
}

void Simulation::run_tick() {
    const net::Turn& turn = running_->turn;
    events_.clear();
    std::vector<format::RecordedCommand> applied;
    if (running_->ticks_run == 0) {
        applied = waiting_.applied_by(turn);
        if (!turn.repeated) {
            waiting_.settle(turn, to_net(seat_));
        }
    }
    engine::step(*world_, commands_of(applied), events_);
    ++running_->ticks_run;
    if (options_.corrupt_at && world_->tick >= *options_.corrupt_at) {
        options_.corrupt_at.reset();
        corrupt();
    }
    keep_records(applied);

    const bool live = !turn.repeated && turn.duration > net::Duration{};
    const net::Duration length = tick_length(turn);
    if (running_->ticks_run == turn.ticks) {
        end_turn();
    }
    stop_if_due();
    if (options_.watched) {
        const Time now = session_.now();
        if (arrivals_.empty() || stopped_ || now - presenter_.shown_at() >= kHurriedShowEvery) {
            presenter_.show(*world_, now, stopped_ ? net::Duration{} : length);
            orders_changed_ = false;
        }
    }
    if (live && !stopped_) {
        let_bots_think();
    }
}

void Simulation::keep_records(std::span<const format::RecordedCommand> applied) {
    const engine::Tick tick = world_->tick;
    std::optional<std::uint64_t> hash;
    if (tick % engine::kTicksPerSecond == 0) {
        hash = hashes_[tick / engine::kTicksPerSecond] = engine::hash_world(*world_);
        presenter_.record_hash(tick, *hash);
        note_stalls();
    }
    recording_.stepped(*world_, applied, events_, hash);
    if (shared_ && tick % kBaselineTicks == 0) {
        net::Bytes baseline = engine::save_world(*world_);
        session_.with([&](Session& s, Time) { s.keep_baseline(std::move(baseline)); });
    }
    if (options_.watched) {
        // What a repair runs again has been told already.
        presenter_.record(*world_, running_->turn.repeated ? engine::Events{} : events_);
    }
}

void Simulation::note_stalls() {
    if (shared_) {
        recording_.note_stalls(session_.with([](Session& s, Time now) { return s.status(now); }));
    }
}

void Simulation::end_turn() {
    if (running_->turn.hash_wanted) {
        const std::uint64_t hash = engine::hash_world(*world_);
        session_.with([&](Session& s, Time) { s.report_hash(running_->turn.ticket, hash); });
    }
    running_.reset();
}

void Simulation::let_bots_think() {
    BotSeats::Thoughts thoughts = bots_.think(*world_, events_);
    for (Notice& fault : thoughts.faults) {
        frame_mailbox_.post(std::move(fault));
    }
    for (const engine::Command& command : thoughts.commands) {
        const net::Seat seat = to_net(command.seat);
        const net::Bytes bytes = engine::encode(command);
        if (const auto number =
                session_.with([&](Session& s, Time now) { return s.give(now, seat, bytes); })) {
            waiting_.add({seat, *number, bytes}, presenter_.predictor().due_tick());
        }
    }
}

void Simulation::handle(const net::SnapshotWanted& wanted) {
    net::Bytes snapshot = engine::save_world(*world_);
    session_.with(
        [&](Session& s, Time) { s.provide_snapshot(wanted.ticket, std::move(snapshot)); });
}

void Simulation::handle(const net::LoadSnapshot& snapshot) {
    if (const auto fault = engine::load_world(*world_, snapshot.world)) {
        give_up(tr("the world that another player sent is damaged: {}", *fault));
        return;
    }
    forget_hashes_after(world_->tick);
    recording_.take(*world_, seat_, snapshot);
    if (snapshot.desynced_world) {
        frame_mailbox_.post(file_dump(examine_desync(*world_, snapshot), options_.dump_folder));
        presenter_.predictor().invalidate();
    } else {
        drop_given_orders();
        if (options_.watched) {
            presenter_.show(*world_, session_.now(), {});
        }
    }
    stop_if_due();
}

void Simulation::handle(const net::SpectatorCame& came) {
    frame_mailbox_.post(NoticeWriter::tell(came));
}

void Simulation::handle(const net::SpectatorLeft& left) {
    frame_mailbox_.post(NoticeWriter::tell(left));
}

void Simulation::handle(const net::Warned& warned) {
    frame_mailbox_.post(NoticeWriter{*world_->setup, to_net(seat_)}.tell(warned));
}

void Simulation::handle(const net::WasKicked& dismissed) {
    for (const auto& [turn, first_tick] : turn_starts_) {
        if (turn >= dismissed.turn) {
            forget_hashes_after(first_tick);
            recording_.retract(first_tick);
        }
    }
    turn_starts_.clear();
    drop_given_orders();
    if (dismissed.rejoining) {
        frame_mailbox_.post(
            Notice{Notice::Tone::Warning,
                   tr("The others heard nothing from you and played on. Rejoining.")});
    }
}

void Simulation::handle(const net::Ended& ended) {
    if (world_) {
        note_stalls();
        recording_.end(*world_);
    }
    if (failure_) {
        frame_mailbox_.post(Finish{.failed = true, .message = *failure_});
    } else {
        // Whatever cuts a goodbye short, the match was played as far as was asked.
        frame_mailbox_.post(stopped_ ? Finish{} : finish_for(ended.why));
    }
    stopped_ = true;
}

void Simulation::forget_hashes_after(engine::Tick tick) {
    hashes_.erase(hashes_.upper_bound(tick / engine::kTicksPerSecond), hashes_.end());
}

void Simulation::stop_if_due() {
    if ((options_.stop_at && world_->tick >= *options_.stop_at) ||
        (options_.stop_when_decided && world_->course.outcome.over())) {
        stop();
    }
}

void Simulation::stop() {
    stopped_ = true;
    running_.reset();
    session_.with([](Session& s, Time) { s.leave(); });
}

void Simulation::give_up(std::string cause) {
    failure_ = std::move(cause);
    stop();
}

void Simulation::foresee(const net::TurnCommand& command) {
    waiting_.add(command, presenter_.predictor().due_tick());
    presenter_.predictor().invalidate();
    orders_changed_ = true;
}

void Simulation::drop_given_orders() {
    waiting_.drop_given();
    presenter_.predictor().invalidate();
    orders_changed_ = true;
}

void Simulation::watch(engine::Seat seat) {
    if (world_ && options_.watched && seat.number <= world_->setup->seats.size()) {
        presenter_.watch(seat);
        presenter_.show(*world_, session_.now(), {});
    }
}

void Simulation::corrupt() {
    if (world_) {
        // Peers that are spoilt at the same tick must differ from each other too.
        for (int round = 0; round <= seat_.number; ++round) {
            engine::corrupt_world(*world_);
        }
        presenter_.predictor().invalidate();
    }
}

void Simulation::save(const std::filesystem::path& file, const SaveDone& done) {
    recording_.save(world_ ? &*world_ : nullptr, file, done);
}

Report Simulation::report() const {
    Report report{.seat = seat_, .hashes = hashes_};
    report.net = session_.with([](Session& s, Time now) { return s.status(now); });
    if (world_) {
        describe(*world_, report);
    }
    return report;
}

} // namespace cohort::game
