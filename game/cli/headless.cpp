#include "game/cli/headless.hpp"

#include <cstdio>

#include "game/base/jobs/job_runner.hpp"
#include "game/base/system/interrupt.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

void print_news(Match& match) {
    for (const Notice& notice : match.frame().notices) {
        print_line(notice.tone == Notice::Tone::Fault ? stderr : stdout, notice.text);
    }
}

} // namespace

void print_result(const Report& report) {
    const int seconds = report.tick / engine::kTicksPerSecond;
    for (const Report::Player& player : report.players) {
        if (report.winners.contains(player.seat)) {
            print_line(stdout, tr("Seat {} ({}) wins after {}:{:02}.", int{player.seat.number},
                                  player.name, seconds / 60, seconds % 60));
        }
    }
}

RunResult play_headless(Plan plan, PeerOptions options) {
    net::Time now{};
    Peer peer{solo_entry(now, std::move(plan)), std::move(options), [&now] { return now; }};
    while (!peer.finish() && !interrupted()) {
        // There is nobody to send anything to.
        std::ignore = peer.update();
        default_job_runner().step();
        print_news(peer);
        if (const net::Time next = peer.next_deadline(); next != net::kNever) {
            now = next;
        }
    }
    Report report = peer.report();
    print_result(report);
    return RunResult::of_match(peer.finish(), std::move(report));
}

RunResult follow_headless(LiveMatch& live) {
    Match& match = live.match();
    while (!match.finish() && !interrupted()) {
        default_job_runner().run_for(std::chrono::milliseconds{50});
        print_news(match);
    }
    Report report = live.stop();
    print_news(match);
    print_result(report);
    return RunResult::of_match(match.finish(), std::move(report));
}

} // namespace cohort::game
