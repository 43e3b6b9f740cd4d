#include "tests/net/support/recovery.hpp"

#include <algorithm>

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

constexpr Duration kRecoveryLimit = 45s;
// A player on the way back tries for a minute from the last hub that it heard.
constexpr Duration kSearchEndsWithin = 62s - kRecoveryLimit;
constexpr Duration kRecoveryStep = 200ms;

class Convalescence {
public:
    Convalescence(SimulatedMatch& match, const MatchPlan& plan, bool may_have_split)
        : match_{match}, plan_{plan}, may_have_split_{may_have_split} {}

    Recovery run(const std::function<void()>& after_step) {
        match_.heal();
        match_.network().set_faults({.delay = plan_.faults.delay, .jitter = plan_.faults.jitter});
        Recovery recovery = await_play(after_step);
        const auto astray =
            recovery.failure.empty() ? std::vector<SimulatedPeer*>{} : find_astray();
        if (astray.empty()) {
            return recovery;
        }
        if (std::string failure = see_off(astray); !failure.empty()) {
            return {std::move(failure)};
        }
        Recovery rest = await_play(after_step);
        rest.astray = true;
        return rest;
    }

private:
    Recovery await_play(const std::function<void()>& after_step) {
        const Time began = match_.now();
        std::string lacking;
        while (match_.now() - began < kRecoveryLimit) {
            match_.run_for(kRecoveryStep);
            after_step();
            act_as_players_would(match_.now() - began);
            if (std::ranges::none_of(match_.processes(),
                                     [&](const auto& one) { return one.playing(); })) {
                return {.died_out = true};
            }
            lacking = find_lack();
            if (lacking.empty() && !probed_at_.empty()) {
                return {};
            }
            if (lacking.empty()) {
                probe();
            }
        }
        return {"play did not resume: " + lacking};
    }

    /// A star's joiners whom no protocol could bring back: they cannot know the address of anyone
    /// who plays, and nobody who plays can know theirs.
    std::vector<SimulatedPeer*> find_astray() {
        std::vector<SimulatedPeer*> astray;
        for (SimulatedPeer& joiner : match_.processes()) {
            const auto could_meet = [&](const Address& address) {
                return match_.address_knowledge().could_meet(joiner.address, address);
            };
            const auto could_help = [&](const SimulatedPeer& member) {
                return member.playing() && could_meet(member.address);
            };
            if (plan_.options.star && joiner.running() && !joiner.playing() &&
                std::ranges::none_of(match_.processes(), could_help) &&
                !(match_.server() != nullptr && could_meet(match_.address_of(Seat::None)))) {
                astray.push_back(&joiner);
            }
        }
        return astray;
    }

    /// They must give up in time and say why, while every member is already playing on.
    std::string see_off(const std::vector<SimulatedPeer*>& astray) {
        std::map<const SimulatedPeer*, TurnNumber> before;
        for (const SimulatedPeer& process : match_.processes()) {
            before[&process] = process.next_turn;
        }
        match_.run_for(kSearchEndsWithin);
        for (const auto& [process, turn] : before) {
            if (process->playing() && process->next_turn == turn) {
                return "seat " + std::to_string(number_of(process->seat)) + " waits for good";
            }
        }
        const auto told = [](const auto* joiner) { return joiner->ending == Ending::Unreachable; };
        return std::ranges::all_of(astray, told) ? "" : "a joiner with no way in was not told so";
    }

    /// Once all seems well, a last command from everyone must get through, and all must move on.
    void probe() {
        for (const Seat seat : match_.players()) {
            match_.give(seat);
        }
        for (const SimulatedPeer& process : match_.processes()) {
            probed_at_[&process] = process.next_turn;
        }
    }

    void act_as_players_would(Duration waited) {
        for (std::size_t at = 0, count = match_.processes().size(); at < count; ++at) {
            SimulatedPeer& process = match_.processes()[at];
            if (!process.awake(match_.now())) {
                continue;
            }
            const SessionStatus status = match_.status(process);
            if (status.paused_by) {
                process.session().set_paused(false);
            }
            if (status.star) {
                act_in_a_star(process, status);
                continue;
            }
            // Those who cannot find the match give up, or try the other addresses.
            if (status.phase == Phase::Connecting && waited % 2s == 0s && lost_its_way(process)) {
                process.crashed = true;
                if (process.seat != Seat::None) {
                    match_.restart(process.seat, SeatSet::all());
                }
            }
            SeatSet gone;
            for (const Seat seat : match_.players()) {
                const SessionStatus theirs = match_.status(seat);
                gone.set(seat, !match_.peer(seat).playing() ||
                                   (theirs.split && waited > 2s && theirs.match != status.match));
                if (plan_.options.kick_after == 0s && gone.contains(seat)) {
                    process.session().vote_kick(seat, true);
                }
            }
            // Only when too many are really gone: a majority that exists must find itself.
            const SeatSet members = status.members | (waited > 8s ? dead_joiners() : SeatSet{});
            const bool hopeless = 2 * (members - gone).size() <= members.size();
            if (waited > 1500ms && (hopeless || may_have_split_ || any_split())) {
                process.session().continue_alone();
            }
        }
    }

    void act_in_a_star(SimulatedPeer& process, const SessionStatus& status) {
        if (status.without_majority_for) {
            process.session().continue_alone();
        }
        // With kicks off, a star waits for its absent members for good; so they come back.
        // They need the address of a player for that, which a spectator's is not.
        const bool waits = plan_.options.kick_after == 0s && !status.waiting && process.running() &&
                           process.seat != Seat::None;
        for (const Seat seat : waits ? status.members : SeatSet{}) {
            if (!match_.peer(seat).running()) {
                match_.restart(seat, {process.seat});
            }
        }
    }

    /// Any of these may have been admitted, though no turn shows it yet.
    SeatSet dead_joiners() {
        SeatSet seats;
        for (const SimulatedPeer& process : match_.processes()) {
            if (!process.running() && !process.heard<LoadSnapshot>().empty()) {
                seats.set(process.seat);
            }
        }
        return seats;
    }

    /// A follower may know no address at which a member still is.
    static bool lost_its_way(const SimulatedPeer& process) { return process.mine.empty(); }

    bool any_split() {
        return std::ranges::any_of(match_.processes(),
                                   [&](const auto& one) { return match_.status(one).split; });
    }

    std::string find_lack() {
        std::map<MatchId, std::uint64_t> damages;
        std::map<MatchId, SeatSet> members;
        for (const SimulatedPeer& process : match_.processes()) {
            if (process.ending == Ending::SeatTaken && !process.crashed) {
                return "a seat was taken from a running process";
            }
            if (!process.running()) {
                continue;
            }
            const SessionStatus status = match_.status(process);
            const bool flowing = status.phase == Phase::Watching ||
                                 (status.phase == Phase::Playing && !status.paused_by &&
                                  process.session().pending_commands().empty());
            SeatSet absent;
            for (const Seat seat : status.members) {
                absent.set(seat, !match_.peer(seat).playing());
            }
            const bool in_step =
                damages.emplace(status.match, process.world.damage).first->second ==
                process.world.damage;
            const bool moved_on =
                probed_at_.empty() || process.next_turn > probed_at_[&process] + 3;
            // Otherwise a change of members is still on its way to someone.
            const bool informed =
                members.emplace(status.match, status.members).first->second == status.members;
            if (!informed || !flowing || !moved_on || !absent.empty() || !in_step ||
                match_.now() < process.simulates_at) {
                return "seat " + std::to_string(number_of(process.seat)) +
                       (in_step ? " is held up" : " is desynced");
            }
        }
        return "";
    }

    SimulatedMatch& match_;
    const MatchPlan& plan_;
    bool may_have_split_;
    std::map<const SimulatedPeer*, TurnNumber> probed_at_;
};

} // namespace

Recovery recover(SimulatedMatch& match, const MatchPlan& plan, bool may_have_split,
                 const std::function<void()>& after_step) {
    return Convalescence{match, plan, may_have_split}.run(after_step);
}

} // namespace cohort::net
