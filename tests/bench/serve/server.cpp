// What matches cost the server. A child process runs the loop of `cohort serve` on one core. This
// one plays every seat with a real client, session and UDP socket, on loopback, and for the second
// half of the run also floods the server's port with junk.
//
//     bench_server [star|relay] [MATCHES=200] [SECONDS=20] [JUNK_PER_SECOND=20000]
//
// The players need more CPU than the server, so the machine must have two cores to spare. The junk
// is sent from the server's core.

#include "game/serve/serve.hpp"
#include "game/support/interrupt.hpp"
#include "game/support/real_time.hpp"
#include "net/server/messages.hpp"
#include "net/server/service/agenda.hpp"
#include "net/star/hub.hpp"
#include "net/virtual/faults.hpp"
#include "tests/net/server/support/player.hpp"

#include <csignal>
#include <cstdio>
#include <fstream>
#include <mutex>
#include <thread>

#include <netinet/in.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace cohort;
using namespace cohort::net;
using namespace cohort::net::server;
using namespace std::chrono_literals;
using game::real_time;

namespace {

constexpr int kSeats = 4;
constexpr double kMostMebibytes = 200;
/// A match counts as undisturbed if every seat kept this share of full speed, and lost no order.
constexpr double kLeastSpeed = 0.99;

double seconds_of(Duration span) {
    return to_ms(span) / 1000;
}

double cpu_seconds(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

void hold_to(int core) {
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

void keep_off(int core) {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    CPU_CLR(core, &cores);
    if (sched_setaffinity(0, sizeof cores, &cores) != 0) {
        throw std::runtime_error{"the players need a core besides the server's"};
    }
}

/// The server, in a process of its own on a core that the players keep off. Left free, the
/// scheduler puts the players on the core that wakes them, and the two then starve each other.
class ServerProcess {
public:
    ServerProcess() {
        std::array<int, 2> ends{};
        id_ = pipe(ends.data()) == 0 ? fork() : -1;
        if (id_ < 0) {
            throw std::runtime_error{"cannot start the server"};
        }
        if (id_ == 0) {
            dup2(ends[1], STDOUT_FILENO);
            hold_to(core);
            become_server();
        }
        keep_off(core);
        close(ends[1]);
        log_ = fdopen(ends[0], "r");
        address = Address::loopback(static_cast<std::uint16_t>(std::stoi(read_line().substr(6))));
        reader_ = std::thread{[this] {
            for (std::string line = read_line(); !line.empty(); line = read_line()) {
                last_line_ = line;
            }
        }};
    }

    /// Returns its last line.
    std::string stop() {
        kill(id_, SIGTERM);
        reader_.join();
        waitpid(id_, nullptr, 0);
        return last_line_;
    }

    [[nodiscard]] double cpu() const {
        clockid_t clock{};
        clock_getcpuclockid(id_, &clock);
        return cpu_seconds(clock);
    }

    [[nodiscard]] double peak_mebibytes() const {
        std::ifstream status{"/proc/" + std::to_string(id_) + "/status"};
        std::string word;
        while (status >> word && word != "VmHWM:") {
        }
        double kibibytes = 0;
        status >> kibibytes;
        return kibibytes / 1024;
    }

    Address address;
    const int core = sched_getcpu();

private:
    [[noreturn]] static void become_server() {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        game::catch_interrupts();
        std::_Exit(game::serve({.port = 0, .local = true}, game::interrupted) ? 0 : 1);
    }

    std::string read_line() {
        std::array<char, 512> line{};
        return std::fgets(line.data(), line.size(), log_) != nullptr ? line.data() : "";
    }

    pid_t id_ = 0;
    std::FILE* log_ = nullptr;
    std::thread reader_;
    std::string last_line_;
};

int socket_to(const Address& server) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    const sockaddr_in address{AF_INET, htons(server.port), {htonl(server.ip)}};
    if (connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::runtime_error{"cannot open a socket"};
    }
    return descriptor;
}

/// Noise of any length, knocks, hellos without a ticket, and real datagrams replayed or altered.
class Junk {
public:
    explicit Junk(const Address& server) : socket_{socket_to(server)} {
        Entropy entropy = Entropy::from_seed(1);
        const Identity identity = Identity::generate(entropy);
        hello_ = Dial{Service::Server, identity, entropy, encode(Greeting{})}.hello();
        std::ranges::generate(noise_, [this] { return static_cast<std::uint8_t>(dice_.next()); });
    }

    /// Sends at this rate until `end`, from a thread on `core`, so that it holds up no player.
    [[nodiscard]] std::jthread flood(Time end, double per_second, int core) {
        return std::jthread{[this, end, per_second, core, start = real_time()] {
            hold_to(core);
            std::uint64_t sent = 0;
            for (Time now = start; now < end; now = real_time()) {
                while (static_cast<double>(sent) < seconds_of(now - start) * per_second) {
                    send_one(sent++);
                }
                std::this_thread::sleep_for(1ms);
            }
        }};
    }

    void overhear(Bytes datagram) {
        const std::scoped_lock lock{mutex_};
        overheard_ = std::move(datagram);
    }

private:
    void send_one(std::uint64_t number) {
        std::unique_lock lock{mutex_};
        Bytes bytes = overheard_;
        lock.unlock();
        switch (number % 6) {
        case 0:
            bytes = encode(Slip{Slip::lead(SlipKind::Knock)});
            break;
        case 1:
            bytes = hello_;
            break;
        case 2:
            break;
        case 3:
            bytes[dice_.next() % bytes.size()] ^= 0x10;
            break;
        default:
            const auto* from = noise_.data() + dice_.between(0, 500);
            bytes.assign(from, from + dice_.between(1, 1472));
        }
        send(socket_, bytes.data(), bytes.size(), 0);
    }

    std::mutex mutex_;
    Bytes overheard_ = Bytes(1);
    int socket_;
    Dice dice_{1};
    Bytes hello_;
    std::array<std::uint8_t, 2000> noise_{};
};

struct Seated : Player {
    Seated(const Address& server, std::uint64_t serial)
        : Player{server, serial, serial}, number{serial}, socket{socket_to(server)} {}

    std::uint64_t number;
    int socket;
    Time due = kNever;
};

/// Every player of every match.
class Crowd {
public:
    Crowd(const Address& server, int matches) : junk{server}, server_{server} {
        for (int number = 1; number <= matches * kSeats; ++number) {
            Seated& player = players.emplace_back(server, number);
            epoll_event event{EPOLLIN, {&player}};
            epoll_ctl(epoll_, EPOLL_CTL_ADD, player.socket, &event);
        }
    }

    /// One match after another, so that their turns fall at every phase, as real ones would.
    void begin(bool in_star) {
        for (std::size_t first = 0; first < players.size(); first += kSeats) {
            std::vector<Player*> table;
            for (std::size_t seat = first; seat < first + kSeats; ++seat) {
                table.push_back(&players[seat]);
                players[seat].client.enter(players[first].own_room());
                agenda_.book(players[seat], real_time());
            }
            const Roster roster = roster_of(table, first + 1, in_star);
            if (in_star) {
                table[0]->client.open_star(star::charter_of(roster));
            }
            for (Player* player : table) {
                player->play(real_time(), roster);
            }
            run_for(13ms);
        }
        const Time deadline = real_time() + 60s;
        while (real_time() < deadline &&
               std::ranges::any_of(players, [](const Player& one) { return one.ticks < 60; })) {
            run_for(100ms);
        }
    }

    void run_for(Duration span) {
        const Time start = real_time();
        std::array<epoll_event, 64> events{};
        for (Time now = start; now < start + span; now = real_time()) {
            const int ready = epoll_wait(epoll_, events.data(), events.size(),
                                         agenda_.next_deadline() <= now ? 0 : 1);
            for (const epoll_event& event : std::span{events}.first(std::max(ready, 0))) {
                take_in(*static_cast<Seated*>(event.data.ptr));
            }
            for (std::size_t count = 0; count < events.size(); ++count) {
                if (Seated* player = agenda_.take_due(real_time())) {
                    step(*player);
                }
            }
        }
    }

    std::deque<Seated> players;
    Junk junk;
    std::uint64_t datagrams = 0; ///< To and from the server, without the junk.

private:
    void take_in(Seated& player) {
        std::array<std::uint8_t, kMaxDatagramBytes> buffer;
        if (const ssize_t size = recv(player.socket, buffer.data(), buffer.size(), 0); size > 0) {
            ++datagrams;
            player.receive(real_time(), {server_, Bytes(buffer.data(), buffer.data() + size)});
            agenda_.book(player, player.next_deadline());
        }
    }

    void step(Seated& player) {
        for (Datagram& datagram : player.update(real_time())) {
            ++datagrams;
            send(player.socket, datagram.bytes.data(), datagram.bytes.size(), 0);
            junk.overhear(std::move(datagram.bytes));
        }
        agenda_.book(player, player.next_deadline());
    }

    Address server_;
    int epoll_ = epoll_create1(0);
    Agenda<Seated> agenda_;
};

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
    const double server_cpu = server.cpu();
    const double own_cpu = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
    const std::jthread flood =
        junk_per_second > 0 ? crowd.junk.flood(real_time() + span, junk_per_second, server.core)
                            : std::jthread{};
    crowd.run_for(span);
    const double seconds = seconds_of(span);
    const double core = (server.cpu() - server_cpu) / seconds;
    const double own_core = (cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - own_cpu) / seconds;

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
            player.client.state() != Client::State::InRoom) {
            disturbed.insert(index / kSeats);
        }
    }
    const bool met = core < 1 && server.peak_mebibytes() < kMostMebibytes && disturbed.empty();
    std::printf("%6.0f  %11.0f  %9.1f%%  %8.1f  %11.1f%%  %13.0f  %9zu  %10.1f%%  %s\n",
                junk_per_second, static_cast<double>(crowd.datagrams - datagrams) / seconds,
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
