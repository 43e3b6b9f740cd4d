#include "game/ui/lab/commentary.hpp"

#include <algorithm>

#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

/// How long a kick, a rejoin or a repair stays the news.
constexpr std::uint32_t kNewsTicks = 8 * engine::kTicksPerSecond;
/// A shorter stall would be over before its words were read.
constexpr net::Duration kNotableStall = std::chrono::milliseconds{150};

/// Who has reached a stage and who has not, and when the last did.
struct Headcount {
    net::SeatSet done;
    net::SeatSet pending;
    net::Duration last{};
};

Headcount count_heads(const Lab& lab, const net::PerSeat<std::optional<net::Time>>& times) {
    Headcount count;
    for (const LabNode& node : lab.nodes()) {
        if (const auto& time = times[node.seat]) {
            count.done.set(node.seat);
            count.last = std::max(count.last, *time - lab.trace()->given);
        } else if (node.alive() && node.status.phase == net::Phase::Playing &&
                   node.status.turn <= lab.trace()->stamp) {
            count.pending.set(node.seat);
        }
    }
    return count;
}

std::string news_of(const net::LogEntry& entry, const Wording& wording) {
    const std::string& who = wording.name(entry.note.seat);
    switch (entry.note.kind) {
    case net::TurnNote::Kind::Kicked:
        return tr("The others agreed on the last bundle of {} that counts, and all dropped that "
                  "peer in turn {}. A caretaker has its seat until it rejoins.",
                  who, entry.turn);
    case net::TurnNote::Kind::Joined:
        return tr("{} fetched a snapshot, caught up with the turns since, and is a member again "
                  "from turn {}. Nobody waited for it.",
                  who, entry.turn);
    case net::TurnNote::Kind::Desynced:
        return tr("The hash of {} differed at tick {}, so {} is sending it the right world.", who,
                  entry.note.value, wording.name(entry.note.source));
    case net::TurnNote::Kind::Repaired:
        return tr(
            "{} loaded the right world and ran the turns since again. The hashes agree once more.",
            who);
    case net::TurnNote::Kind::PaceChanged:
        return tr("The pace followed the worst link: from turn {} it is {} ms + {}.", entry.turn,
                  entry.note.value, entry.note.delay);
    default:
        return wording.note(entry.note);
    }
}

std::string stall_commentary(const LabNode& node, const Wording& wording) {
    const std::string& who = wording.name(node.seat);
    if (node.status.without_majority_for) {
        return tr("{} hears from too few peers to agree on a kick, so it keeps trying. If the link "
                  "returns, nothing is lost.",
                  who);
    }
    const net::Waiting& waiting = *node.status.waiting;
    std::string words = tr("{} cannot run turn {} without the bundle of {}, so it stalls.", who,
                           node.status.turn, wording.names(waiting.awaited));
    if (waiting.kick_in) {
        words += " " + tr("A kick is due in {:.1f} s.", net::to_ms(*waiting.kick_in) / 1000);
    }
    return words;
}

std::string detour_commentary(const LabNode& node, const Wording& wording) {
    for (const net::PeerStatus& peer : node.status.peers) {
        if (peer.member && peer.route == net::Route::Peer) {
            return tr("{} cannot reach {}, so it talks through {}. Nobody is kicked.",
                      wording.name(node.seat), wording.name(peer.seat), wording.name(peer.through));
        }
    }
    return {};
}

} // namespace

std::vector<TraceStep> describe_trace(const Lab& lab, const Wording& wording) {
    if (!lab.trace()) {
        return {};
    }
    const CommandTrace& trace = *lab.trace();
    const std::string& who = wording.name(trace.seat);
    std::vector<TraceStep> steps{
        {tr("{} clicks in turn {}, and predicts the move.", who, trace.given_in), net::Duration{}}};
    if (!trace.sent) {
        steps.push_back({lab.node(trace.seat).alive()
                             ? tr("The command waits for the turn to end.")
                             : tr("It was never sent, so it runs nowhere.")});
        return steps;
    }
    steps.push_back({tr("The turn ends. The bundle goes out, stamped for turn {}.", trace.stamp),
                     *trace.sent - trace.given});

    Headcount arrivals = count_heads(lab, trace.arrived);
    arrivals.done.set(trace.seat, false);
    if (!arrivals.done.empty()) {
        steps.push_back({tr("It reaches {}.", wording.names(arrivals.done)), arrivals.last});
    }
    if (!arrivals.pending.empty()) {
        steps.push_back({tr("It is on its way to {}.", wording.names(arrivals.pending))});
    }
    const Headcount runs = count_heads(lab, trace.ran);
    if (!runs.done.empty()) {
        steps.push_back(
            {tr("Turn {} runs it on {}.", trace.stamp, wording.names(runs.done)), runs.last});
    }
    if (!runs.pending.empty()) {
        steps.push_back(
            {tr("It waits for turn {} on {}.", trace.stamp, wording.names(runs.pending))});
    }
    return steps;
}

std::string commentary(const Lab& lab, const Wording& wording) {
    // The peer that has come furthest speaks: it is on the side that plays on.
    const LabNode* voice = nullptr;
    for (const LabNode& node : lab.nodes()) {
        if (node.alive() && (voice == nullptr || node.status.turn > voice->status.turn + 1)) {
            voice = &node;
        }
    }
    if (voice == nullptr) {
        return tr("Every peer is down, so nobody holds the world. Start over.");
    }
    const net::SessionStatus& status = voice->status;
    if (status.waiting && status.waiting->length >= kNotableStall) {
        return stall_commentary(*voice, wording);
    }
    if (!status.log.empty() && status.log.back().tick + kNewsTicks > status.tick) {
        return news_of(status.log.back(), wording);
    }
    for (const LabNode& node : lab.nodes()) {
        if (std::string words = node.alive() ? detour_commentary(node, wording) : "";
            !words.empty()) {
            return words;
        }
    }
    return tr("Only commands cross the network. Each peer runs the same turns on its own copy of "
              "the world, so the hashes stay equal.");
}

} // namespace cohort::game
