#include "tests/net/support/verdict.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace cohort::net {
namespace {

using Branch = std::vector<Chain>;

std::string name_of(const SimulatedPeer& process) {
    return process.seat == Seat::None ? "a spectator"
                                      : "seat " + std::to_string(number_of(process.seat));
}

/// The first turn in which two branches differ.
std::optional<TurnNumber> fork_of(const Branch& one, const Branch& other) {
    const auto [here, there] = std::ranges::mismatch(one, other);
    if (here == one.end() || there == other.end()) {
        return std::nullopt;
    }
    return static_cast<TurnNumber>(here - one.begin());
}

std::string check_commands(const SimulatedPeer& member) {
    std::set<Bytes> seen;
    auto owed = member.owed.begin();
    for (const TurnCommand& command : member.executed()) {
        if (!seen.insert(command.bytes).second) {
            return "a command ran twice";
        }
        owed += owed != member.owed.end() && *owed == command ? 1 : 0;
    }
    return owed == member.owed.end() ? "" : "a command of " + name_of(member) + " never ran";
}

std::vector<SimulatedPeer::Abandoned> branches_of(const SimulatedPeer& process) {
    auto branches = process.abandoned;
    branches.push_back({process.world.chain});
    return branches;
}

/// A star's split side can end, or join the majority again. Whether one held all of `dead` that
/// was said to count, and was marked as split after it had parted from the others at `fork`.
bool counted_in_a_split(SimulatedMatch& match, const Branch& dead, TurnNumber void_from,
                        TurnNumber fork) {
    const auto splits = [&](Chain chain) { return match.history().node(chain).splits; };
    for (const SimulatedPeer& process : match.processes()) {
        if (!match.status(process).star) {
            return false;
        }
        for (const auto& ran : branches_of(process)) {
            const Branch side = match.history().branch(ran.head);
            if (side.size() >= void_from && fork_of(side, dead).value_or(void_from) >= void_from &&
                std::any_of(side.begin() + fork, side.end(), splits)) {
                return true;
            }
        }
    }
    return false;
}

std::string check_abandoned(SimulatedMatch& match, const std::map<MatchId, Branch>& matches,
                            const SimulatedPeer::Abandoned& abandoned, bool any_split,
                            bool server_replaced) {
    const History& history = match.history();
    const Branch dead = history.branch(abandoned.head);
    std::optional<TurnNumber> latest_fork;
    bool at_a_kick = false;
    for (const auto& [id, branch] : matches) {
        const auto fork = fork_of(dead, branch);
        if (!fork) {
            return "";
        }
        if (fork > latest_fork) {
            latest_fork = fork;
            at_a_kick = history.node(branch[*fork]).kicks || history.node(dead[*fork]).kicks;
        }
    }
    // A player who takes over from a server has nobody to kick.
    if (latest_fork && !at_a_kick && !server_replaced) {
        return " ran another turn " + std::to_string(*latest_fork) +
               ", though nobody was kicked in it";
    }
    // A side that went on without a majority owes nothing to what the majority ran.
    const bool misled = latest_fork && abandoned.void_from > latest_fork && !any_split &&
                        !history.node(dead[*latest_fork]).kicks &&
                        !counted_in_a_split(match, dead, *abandoned.void_from, *latest_fork);
    return misled ? " was told that turn " + std::to_string(*latest_fork) + " counted" : "";
}

} // namespace

std::string find_breach(SimulatedMatch& match) {
    std::map<MatchId, Branch> matches;
    bool any_split = false;
    bool server_replaced = false;
    for (const SimulatedPeer& process : match.processes()) {
        if (!process.complaint.empty()) {
            return name_of(process) + ": " + process.complaint;
        }
        const SessionStatus status = match.status(process);
        server_replaced = server_replaced || (match.on_server() && status.star->hub != Seat::None);
        if (!process.running() ||
            (status.phase != Phase::Playing && status.phase != Phase::Watching)) {
            continue;
        }
        any_split = any_split || status.split;
        Branch branch = process.history();
        Branch& longest = matches[status.match];
        if (const auto fork = fork_of(branch, longest)) {
            return name_of(process) + " disagrees about turn " + std::to_string(*fork);
        }
        longest = branch.size() > longest.size() ? std::move(branch) : std::move(longest);
        if (std::string breach = check_commands(process); !breach.empty()) {
            return breach;
        }
    }
    for (const SimulatedPeer& process : match.processes()) {
        for (const auto& abandoned : branches_of(process)) {
            if (const auto breach =
                    check_abandoned(match, matches, abandoned, any_split, server_replaced);
                !breach.empty()) {
                return name_of(process) + breach;
            }
        }
    }
    return "";
}

std::string describe_processes(SimulatedMatch& match) {
    constexpr std::array kPhases{"connecting", "loading",  "downloading", "catching up",
                                 "playing",    "watching", "leaving",     "ended"};
    const auto digits = [](SeatSet seats) {
        std::string text;
        for (const Seat seat : seats) {
            text += std::to_string(number_of(seat));
        }
        return text;
    };
    std::string line;
    for (const SimulatedPeer& process : match.processes()) {
        if (process.crashed) {
            continue;
        }
        const SessionStatus status = match.status(process);
        line += "[" + std::to_string(number_of(process.seat)) + " " +
                kPhases.at(static_cast<std::size_t>(status.phase));
        line += process.ending ? " " + std::to_string(static_cast<int>(*process.ending)) : "";
        line += " turn " + std::to_string(status.turn) + " of " + digits(status.members);
        line += status.waiting ? " awaits " + digits(status.waiting->awaited) : "";
        line += status.split ? " split] " : "] ";
    }
    return line;
}

} // namespace cohort::net
