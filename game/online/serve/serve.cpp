#include "game/online/serve/serve.hpp"

#include "game/base/jobs/job_runner.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/calendar.hpp"
#include "game/base/text/text.hpp"
#include "game/base/version.hpp"
#include "game/online/serve/log_printer.hpp"
#include "net/server/service/server.hpp"
#include "net/socket/udp_socket.hpp"

// The log is for scripts and for searching as much as for reading, so it is never translated.

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

/// After so many the stars' clocks get their turn, however hard the port is flooded.
constexpr int kMostDatagramsInARow = 128;
/// The usual buffer holds a few milliseconds of a busy server's traffic.
constexpr std::size_t kReceiveBufferBytes = std::size_t{4} << 20;
constexpr net::Duration kLongestSleep = 100ms;
constexpr net::Duration kLongestHandOver = 3s;
constexpr net::Duration kCensusGap = 1min;

std::string describe(const net::server::ServerStats& stats) {
    return fmt::format("clients={} lobbies={} matches={} memory_kib={} relayed={} to_matches={} "
                       "junk={} stray={} over_rate={}",
                       stats.clients, stats.lobbies, stats.stars, stats.held_bytes >> 10,
                       stats.relayed, stats.for_stars, stats.junk, stats.stray, stats.over_rate);
}

/// A server, its socket and its log.
class Service {
public:
    Service(net::UdpSocket& socket, const net::server::Limits& limits)
        : socket_{socket}, server_{net::Entropy::from_system(), limits} {}

    void run(const std::function<bool()>& should_stop) {
        while (!should_stop()) {
            turn_once();
        }
        log("stopping");
        server_.stop(real_time());
        const net::Time deadline = real_time() + kLongestHandOver;
        while (!server_.stopped() && real_time() < deadline) {
            turn_once();
        }
        log("stopped: " + describe(server_.stats()));
    }

    void log(std::string_view line) {
        const auto now = std::chrono::system_clock::now();
        printer_.print(fmt::format("{} {}", local_time_text(now, "%Y-%m-%d %H:%M:%S"), line));
    }

private:
    void turn_once() {
        jobs_.step();
        const net::Time asleep = real_time();
        socket_.wait(std::min(server_.next_deadline(), asleep + kLongestSleep) - asleep);
        for (int count = 0; count < kMostDatagramsInARow; ++count) {
            const auto datagram = socket_.receive();
            if (!datagram) {
                break;
            }
            server_.receive(real_time(), *datagram);
        }
        const net::Time now = real_time();
        server_.update(now);
        while (const auto datagram = server_.poll_datagram()) {
            socket_.send(*datagram);
        }
        while (const auto line = server_.poll_log()) {
            log(*line);
        }
        if (now >= next_census_) {
            next_census_ = now + kCensusGap;
            if (const net::server::ServerStats stats = server_.stats(); stats != logged_) {
                log(describe(logged_ = stats));
            }
        }
    }

    net::UdpSocket& socket_;
    net::server::Server server_;
    JobRunner& jobs_ = default_job_runner();
    LogPrinter printer_{jobs_};
    net::server::ServerStats logged_;
    net::Time next_census_ = real_time() + kCensusGap;
};

} // namespace

Result<> serve(const ServeOptions& options, const std::function<bool()>& should_stop) {
    const auto socket = net::UdpSocket::open(options.port, options.local ? net::Reach::ThisMachine
                                                                         : net::Reach::Anywhere);
    if (!socket) {
        return fail(tr("UDP port {} is in use, or not allowed: choose another", options.port));
    }
    const auto buffer_bytes = socket->resize_receive_buffer(kReceiveBufferBytes);
    print_line(stdout, fmt::format("port: {}", socket->port()));

    Service service{*socket, options.limits};
    std::string addresses;
    for (const net::Address& own : socket->own_addresses()) {
        addresses += (addresses.empty() ? "" : ", ") + to_string(own);
    }
    service.log(fmt::format("Cohort {} is serving on UDP {}", version(), addresses));
    const net::server::Limits& limits = options.limits;
    service.log(fmt::format("limits: max_lobbies={} max_per_address={} max_memory_mib={}",
                            limits.lobbies, limits.clients_per_address, limits.memory_bytes >> 20));
    if (buffer_bytes && *buffer_bytes < kReceiveBufferBytes) {
        service.log(fmt::format("the receive buffer is {} KiB; for a busy server, set the sysctl "
                                "net.core.rmem_max to {}",
                                *buffer_bytes >> 10, kReceiveBufferBytes));
    }
    service.run(should_stop);
    return {};
}

} // namespace cohort::game
