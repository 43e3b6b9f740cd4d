// What matches cost the server. A child process runs the loop of `cohort serve` on one core. This
// one plays every seat with a real client, session and UDP socket, on loopback, and for the second
// half of the run also floods the server's port with junk.
//
//     bench_server [star|relay] [MATCHES=200] [SECONDS=20] [JUNK_PER_SECOND=20000]
//
// The players need more CPU than the server, so the machine must have two cores to spare. The junk
// is sent from the server's core.

#include "tests/bench/serve/crowd.hpp"
#include "tests/bench/serve/server_process.hpp"

#include <cstdio>
#include <set>

#include <sys/resource.h>

using namespace cohort;
using namespace cohort::net;
using namespace cohort::net::server;
using namespace std::chrono_literals;
using game::real_time;

namespace {

constexpr double kMostMebibytes = 200;
/// A match counts as undisturbed if every seat kept this share of full speed, and lost no order.
constexpr double kLeastSpeed = 0.99;

/// Plays for a while, prints a row, and says whether the targets held.
bool measure(const ServerProcess& server, Crowd& crowd, Duration span, double junk_per_second) {
    const auto stalled = [](const Player& player) {
        return player.session ? player.session->status(real_time()).stalled : Duration{};
    };
    struct Before {
        std::uint64_t ticks;
        std::uint64_t orders_given;
        Duration stalled;
    };
    std::vector<Before> before;
    before.reserve(crowd.players.size());
    for (const Player& player : crowd.players) {
        before.push_back({player.ticks, player.orders_given, stalled(player)});
    }
    const std::uint64_t datagrams = crowd.datagrams;
    const std::uint64_t junk = crowd.junk.sent();
    const double server_cpu = server.cpu_ms();
    const double own_cpu = cpu_ms();
    const std::jthread flood =
        junk_per_second > 0 ? crowd.junk.flood(real_time() + span, junk_per_second, server.core)
                            : std::jthread{};
    crowd.run_for(span);
    const double seconds = to_ms(span) / 1000;
    const double core = (server.cpu_ms() - server_cpu) / to_ms(span);
    const double own_core = (cpu_ms() - own_cpu) / to_ms(span);
    const auto junk_sent = static_cast<double>(crowd.junk.sent() - junk);

    const auto full_ticks = static_cast<double>(span / kTickLength);
    std::set<std::size_t> disturbed;
    double slowest = 1;
    Duration longest_stalled{};
    for (std::size_t index = 0; index < before.size(); ++index) {
        const Player& player = crowd.players[index];
        // The span's ends cut a turn each.
        const double speed =
            static_cast<double>(player.ticks - before[index].ticks + 1) / full_ticks;
        slowest = std::min(slowest, speed);
        longest_stalled = std::max(longest_stalled, stalled(player) - before[index].stalled);
        if (speed < kLeastSpeed || player.orders_run < before[index].orders_given ||
            player.client.state() != ServerClient::State::InRoom) {
            disturbed.insert(index / kSeatsPerMatch);
        }
    }
    const bool met = core < 1 && server.peak_mebibytes() < kMostMebibytes && disturbed.empty();
    std::printf("%6.0f  %11.0f  %9.1f%%  %8.1f  %11.1f%%  %13.0f  %9zu  %10.1f%%  %s\n",
                junk_sent / seconds, static_cast<double>(crowd.datagrams - datagrams) / seconds,
                100 * core, server.peak_mebibytes(), 100 * slowest, to_ms(longest_stalled),
                disturbed.size(), 100 * own_core, met ? "met" : "MISSED");
    return met;
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view mode = argc > 1 ? argv[1] : "star";
    const int matches = argc > 2 ? std::atoi(argv[2]) : 200;
    const std::chrono::seconds span{argc > 3 ? std::atoi(argv[3]) : 20};
    const int junk_per_second = argc > 4 ? std::atoi(argv[4]) : 20'000;
    if ((mode != "star" && mode != "relay") || matches < 1 || span < 1s || junk_per_second < 0) {
        std::fputs("usage: bench_server [star|relay] [MATCHES] [SECONDS] [JUNK_PER_SECOND]\n",
                   stderr);
        return 2;
    }
    ServerProcess server;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    Crowd crowd{server.address, matches};
    crowd.begin(mode == "star");
    std::puts("junk/s  datagrams/s  server CPU  peak MiB  slowest seat  most stall ms  disturbed  "
              "players CPU");
    const bool calm = measure(server, crowd, span, 0);
    const bool flooded = measure(server, crowd, span, junk_per_second);
    std::printf("%s", server.stop().c_str());
    return calm && flooded ? 0 : 1;
}
