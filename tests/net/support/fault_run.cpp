#include "tests/net/support/fault_run.hpp"

#include "tests/net/support/recovery.hpp"
#include "tests/net/support/verdict.hpp"

#include <algorithm>
#include <utility>

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

template <class T>
T one_of(Dice& dice, std::initializer_list<T> choices) {
    return choices.begin()[dice.between(0, std::ssize(choices) - 1)];
}

Faults draw_faults(Dice& dice, bool harsh) {
    const Duration delay = dice.between(0ms, one_of<Duration>(dice, {30ms, 100ms, 100ms, 250ms}));
    return {.delay = delay,
            .jitter = dice.between(0ms, delay / 2),
            .loss = harsh ? one_of(dice, {0.1, 0.3, 0.6, 0.9})
                          : one_of(dice, {0.0, 0.0, 0.0, 0.02, 0.1}),
            .burst = one_of(dice, {1.0, 1.0, 4.0, 12.0}),
            .duplication = one_of(dice, {0.0, 0.0, 0.05, 0.3}),
            .reordering = one_of(dice, {0.0, 0.0, 0.05, 0.3})};
}

MatchPlan draw_plan(std::uint64_t seed, Flaw flaw) {
    Dice dice{~seed};
    // The work grows with the square of the peers, and most mistakes show with three to five.
    MatchPlan plan{.peers = dice.chance(0.08) ? static_cast<int>(dice.between(6, kMaxSeats))
                                              : one_of(dice, {2, 2, 3, 3, 3, 3, 3, 4, 4, 5}),
                   .seed = seed,
                   .faults = draw_faults(dice, false),
                   .clock_drift = one_of(dice, {0.0, 0.0001, 0.01}),
                   .flaw = flaw};
    plan.options.kick_after = one_of<Duration>(dice, {0s, 1s, 1s, 1s, 1s, 1500ms, 2s, 3s});
    plan.options.pinned = dice.chance(0.4);
    if (plan.options.pinned) {
        plan.options.pace = {kTickLength * dice.between(2, 6),
                             static_cast<std::uint8_t>(dice.between(1, 4))};
    }
    plan.bots.set(kLastSeat, plan.peers < kMaxSeats && dice.chance(0.5));
    plan.ballast.resize(dice.chance(0.3) ? 6000 : 0);
    return plan;
}

/// Does one seed's harm to a match, then stops and sees it recover.
class FaultInjector {
public:
    FaultInjector(const MatchPlan& plan, const Narrator& narrate)
        : plan_{plan}, match_{plan}, dice_{match_.dice()}, narrate_{narrate} {}

    FaultRun run() {
        FaultRun result{.peers = plan_.peers};
        try {
            torment();
            say("the faults stop");
            const Recovery recovery =
                recover(match_, plan_, may_have_split_, [&] { narrate_states(); });
            result.failure = recovery.failure;
            result.died_out = recovery.died_out;
            result.astray = recovery.astray;
            if (const std::string breach = result.failure.empty() ? find_breach(match_) : "";
                !breach.empty()) {
                result.failure = breach;
            }
        } catch (const std::logic_error& error) {
            result.failure = error.what();
        }
        tally(result);
        return result;
    }

private:
    void torment() {
        for (SimulatedPeer& process : match_.processes()) {
            process.loads_at = match_.now() + dice_.between(0ms, 300ms);
            // So that snapshots differ from the starting world, and take several datagrams.
            grow(process);
        }
        play_for(dice_.between(0ms, 1200ms));
        for (auto faults = dice_.between(1, 16); faults > 0; --faults) {
            strike(any_seat());
            play_for(draw_wait());
        }
    }

    /// Some waits end just as a kick is due or a joiner is under way, for the next fault to hit.
    Duration draw_wait() {
        const Duration kick_due = std::max<Duration>(plan_.options.kick_after, 1s);
        const auto base = [&] { return one_of<Duration>(dice_, {0ms, 0ms, 200ms, kick_due}); };
        const auto extra = [&] { return dice_.between(0ms, 200ms + 4 * plan_.faults.delay); };
        // One draw to a statement, or the compiler chooses their order. The seeds that the tests
        // keep for stars and for meshes each reach their fault only in the order given here.
        const Duration first = plan_.options.star ? base() : extra();
        return first + (plan_.options.star ? extra() : base());
    }

    void grow(SimulatedPeer& process) {
        Dice noise{plan_.seed};
        process.later_ballast = plan_.ballast;
        std::ranges::generate(process.later_ballast,
                              [&] { return static_cast<std::uint8_t>(noise.next()); });
    }

    void play_for(Duration duration) {
        for (const Time end = match_.now() + duration; match_.now() < end;) {
            match_.run_for(std::min(dice_.between(1ms, 200ms), end - match_.now()));
            SimulatedPeer& giver = match_.peer(any_seat());
            const Seat seat = dice_.chance(0.8)
                                  ? giver.seat
                                  : seat_at(static_cast<int>(dice_.between(1, kMaxSeats)));
            if (giver.awake(match_.now())) {
                match_.give(giver, seat, match_.unique_command(dice_.chance(0.02) ? 2000 : 6));
            }
            narrate_states();
        }
    }

    void strike(Seat seat) {
        const auto harms = {
            &FaultInjector::crash,       &FaultInjector::crash,   &FaultInjector::crash_unevenly,
            &FaultInjector::restart,     &FaultInjector::restart, &FaultInjector::restart,
            &FaultInjector::cut_one_way, &FaultInjector::isolate, &FaultInjector::partition,
            &FaultInjector::partition,   &FaultInjector::heal,    &FaultInjector::spoil_links,
            &FaultInjector::spoil_links, &FaultInjector::freeze,  &FaultInjector::slow_down,
            &FaultInjector::leave,       &FaultInjector::corrupt, &FaultInjector::spectate,
            &FaultInjector::move,        &FaultInjector::meddle};
        const bool at_server = match_.server() != nullptr && dice_.chance(0.25);
        const std::string told =
            at_server ? harm_server(seat) : (this->*one_of(dice_, harms))(seat);
        if (narrate_) {
            say("seat " + std::to_string(number_of(seat)) + ": " + told);
        }
    }

    std::string harm_server(Seat seat) {
        switch (dice_.between(0, 7)) {
        case 0:
            match_.crash(Seat::None);
            return "sees the server crash";
        case 1:
            match_.server()->close(match_.now());
            return "sees the server stop";
        case 2:
            match_.freeze(Seat::None, dice_.between(50ms, 2500ms));
            return "sees the server freeze";
        case 3:
            match_.cut(seat, Seat::None);
            return "is not heard by the server";
        case 4:
            match_.cut(Seat::None, seat);
            return "does not hear the server";
        default:
            const Faults faults = draw_faults(dice_, true);
            const auto [own, hub] = std::pair{match_.address_of(seat), match_.address_of({})};
            match_.network().set_faults(own, hub, faults);
            match_.network().set_faults(hub, own, faults);
            return "loses " + std::to_string(faults.loss) + " to and from the server";
        }
    }

    std::string crash(Seat seat) {
        if (!another_plays(seat)) {
            return "is spared";
        }
        match_.crash(seat);
        return "crashes";
    }

    std::string crash_unevenly(Seat seat) {
        match_.cut(seat, any_seat());
        match_.cut(seat, any_seat());
        play_for(dice_.between(50ms, 400ms));
        return "is heard by some, and " + crash(seat);
    }

    std::string restart(Seat seat) {
        for (const Seat other : match_.players()) {
            seat = !match_.peer(other).running() && dice_.chance(0.7) ? other : seat;
        }
        if (!another_plays(seat)) {
            return "is spared";
        }
        SimulatedPeer& process =
            match_.restart(seat, dice_.chance(0.5) ? SeatSet{any_seat()} : SeatSet::all());
        process.loads_at = match_.now() + dice_.between(0ms, 400ms);
        return "sees seat " + std::to_string(number_of(seat)) + " restart";
    }

    std::string cut_one_way(Seat seat) {
        const Seat other = any_seat();
        match_.cut(seat, other);
        return "is not heard by seat " + std::to_string(number_of(other));
    }

    std::string isolate(Seat seat) {
        const bool deaf = dice_.chance(0.5);
        for (const Seat other : match_.players()) {
            match_.cut(deaf ? other : seat, deaf ? seat : other);
        }
        return deaf ? "goes deaf" : "goes mute";
    }

    std::string partition(Seat seat) {
        SeatSet side{seat};
        std::string told = "is cut off with";
        for (const Seat other : match_.players()) {
            side.set(other, other == seat || dice_.chance(0.3));
            told += side.contains(other) ? " " + std::to_string(number_of(other)) : "";
        }
        match_.partition(side);
        return told;
    }

    std::string heal(Seat /*seat*/) {
        match_.heal();
        return "sees all cuts heal";
    }

    std::string spoil_links(Seat seat) {
        const Faults faults = draw_faults(dice_, true);
        if (dice_.chance(0.4)) {
            match_.network().set_faults(faults);
            return "sees all links lose " + std::to_string(faults.loss);
        }
        for (const Seat other : match_.players()) {
            match_.network().set_faults(match_.peer(seat).address, match_.peer(other).address,
                                        faults);
        }
        return "loses " + std::to_string(faults.loss);
    }

    std::string freeze(Seat seat) {
        const Duration length = dice_.between(50ms, 2500ms);
        match_.freeze(seat, length);
        return "freezes for " + std::to_string(to_ms(length));
    }

    std::string slow_down(Seat seat) {
        match_.peer(seat).simulates_at = match_.now() + dice_.between(200ms, 2500ms);
        return "stops simulating";
    }

    std::string leave(Seat seat) {
        if (!another_plays(seat) || !match_.peer(seat).awake(match_.now())) {
            return "stays";
        }
        match_.session(seat).leave();
        return "leaves";
    }

    std::string corrupt(Seat seat) {
        match_.peer(seat).world.damage = dice_.next();
        return "desyncs";
    }

    std::string spectate(Seat seat) {
        match_.spectate({seat});
        return "gets a spectator";
    }

    std::string move(Seat seat) {
        // Two that move at once could never find each other again.
        if (std::exchange(moved_, true) || !match_.peer(seat).playing()) {
            return "stays put";
        }
        match_.move(seat);
        return "changes address";
    }

    std::string meddle(Seat seat) {
        if (!match_.peer(seat).awake(match_.now())) {
            return "sleeps";
        }
        Session& session = match_.session(seat);
        switch (dice_.between(0, 3)) {
        case 0:
            session.set_paused(true);
            return "pauses";
        case 1:
            session.set_speed(one_of<std::uint16_t>(dice_, {50, 150, 200}));
            return "changes the speed";
        case 2:
            session.continue_alone();
            may_have_split_ = true;
            return "continues alone if it may";
        default:
            vote_on(any_seat());
            return "calls a vote";
        }
    }

    void vote_on(Seat victim) {
        for (const Seat voter : match_.players()) {
            if (match_.peer(voter).awake(match_.now())) {
                match_.session(voter).vote_kick(victim, true);
            }
        }
    }

    void tally(FaultRun& result) {
        result.length = match_.now() - Time{};
        for (const SimulatedPeer& process : match_.processes()) {
            const auto most = [&](std::uint64_t& count, TurnNote::Kind kind) {
                count = std::max<std::uint64_t>(count, process.noted(kind).size());
            };
            result.turns = std::max<std::uint64_t>(result.turns, process.next_turn);
            most(result.kicks, TurnNote::Kind::Kicked);
            most(result.rejoins, TurnNote::Kind::Joined);
            most(result.repairs, TurnNote::Kind::Repaired);
            most(result.splits, TurnNote::Kind::Split);
        }
    }

    Seat any_seat() { return seat_at(static_cast<int>(dice_.between(1, plan_.peers))); }
    bool another_plays(Seat seat) {
        return std::ranges::any_of(
            match_.processes(), [&](const auto& one) { return one.seat != seat && one.playing(); });
    }

    void say(const std::string& text) {
        if (narrate_) {
            narrate_(std::to_string((match_.now() - Time{}) / 1ms) + " ms  " + text);
        }
    }

    void narrate_states() {
        if (narrate_) {
            if (std::string states = describe_processes(match_); states != last_states_) {
                say("    " + (last_states_ = std::move(states)));
            }
        }
    }

    MatchPlan plan_;
    SimulatedMatch match_;
    Dice& dice_;
    const Narrator& narrate_;
    std::string last_states_;
    bool moved_ = false;
    bool may_have_split_ = false;
};

FaultRun run_plan(const MatchPlan& plan, const Narrator& narrate) {
    if (narrate) {
        narrate(std::to_string(plan.peers) + " peers, delay " +
                std::to_string(plan.faults.delay / 1ms) + " ms, loss " +
                std::to_string(plan.faults.loss) + ", kick after " +
                std::to_string(plan.options.kick_after / 1ms) + " ms, " +
                (plan.options.pinned ? "pinned" : "auto") +
                (plan.options.on_server ? ", on a server" : ""));
    }
    return FaultInjector{plan, narrate}.run();
}

} // namespace

FaultRun run_faults(std::uint64_t seed, Flaw flaw, const Narrator& narrate) {
    return run_plan(draw_plan(seed, flaw), narrate);
}

FaultRun run_star_faults(std::uint64_t seed, const Narrator& narrate) {
    MatchPlan plan = draw_plan(seed, Flaw::None);
    plan.options.star = true;
    plan.options.on_server = seed % 2 == 0;
    return run_plan(plan, narrate);
}

} // namespace cohort::net
