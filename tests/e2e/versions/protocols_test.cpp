// Games and servers that speak different protocols.

#include <array>
#include <stdexcept>
#include <thread>

#include <poll.h>

#include "tests/e2e/support/datagram.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

/// Stands on loopback between one caller and a port, and has each take the other for a speaker of
/// `protocol`. It rests on what no version may change: a hello, a ticket request and the answer
/// that refuses them all have the protocol's number in their sixth and seventh bytes.
class Disguise {
public:
    Disguise(const std::string& port, std::uint8_t protocol)
        : callee_{loopback_port(port)}, protocol_{protocol} {
        socklen_t size = sizeof own_;
        if (bind(socket_, reinterpret_cast<const sockaddr*>(&own_), size) != 0 ||
            getsockname(socket_, reinterpret_cast<sockaddr*>(&own_), &size) != 0) {
            throw std::runtime_error{"cannot open a socket"};
        }
        thread_ = std::jthread{[this](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                pass_on();
            }
            close(socket_);
        }};
    }

    [[nodiscard]] std::string address() const {
        return "127.0.0.1:" + std::to_string(ntohs(own_.sin_port));
    }

private:
    void pass_on() {
        constexpr int kGlanceMs = 20;
        if (pollfd waiting{socket_, POLLIN, 0}; poll(&waiting, 1, kGlanceMs) <= 0) {
            return;
        }
        std::array<std::uint8_t, 2000> bytes{};
        sockaddr_in from{};
        socklen_t size = sizeof from;
        const ssize_t length = recvfrom(socket_, bytes.data(), bytes.size(), 0,
                                        reinterpret_cast<sockaddr*>(&from), &size);
        if (length <= 0) {
            return;
        }
        bytes[5] = protocol_;
        bytes[6] = 0;
        const bool answer = from.sin_port == callee_.sin_port;
        if (!answer) {
            caller_ = from;
        }
        sendto(socket_, bytes.data(), length, 0,
               reinterpret_cast<const sockaddr*>(answer ? &caller_ : &callee_), sizeof from);
    }

    int socket_ = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    sockaddr_in own_ = loopback_port("0");
    sockaddr_in callee_;
    sockaddr_in caller_ = callee_;
    std::uint8_t protocol_;
    std::jthread thread_;
};

constexpr std::uint8_t kEarlier = 0;
constexpr std::uint8_t kLater = 255;

void expect_each_side_named(Game& host, const Arguments& flags = {}) {
    for (const auto& [protocol, cause] :
         {std::pair{kLater, "a newer version of Cohort: you must update"},
          {kEarlier, "an older version of Cohort: they must update"}}) {
        const Disguise disguise{host.await_line("port: "), protocol};
        Game cy{joining(disguise.address(), "Cy", flags)};
        expect_refusal(cy, 1, cause);
    }
}

TEST(Protocols, ALobbyAndThenItsMatchTellAJoinerWhichSideMustUpdate) {
    Game ann{hosting(2)};
    expect_each_side_named(ann);

    const Seated bob{ann, "Bob"};
    watch_until(ann.address(), 1);
    expect_each_side_named(ann, {"--spectate"});
}

TEST(Protocols, AServerTellsAGameWhichSideMustUpdate) {
    Game server{{"serve", "--local", "--port", "0"}};
    const Disguise later{server.await_line("port: "), kLater};
    const Disguise earlier{server.await_line("port: "), kEarlier};
    Game ann{hosting(2, {"--server", later.address()})};
    Game amy{hosting(2, {"--server", earlier.address()})};

    ann.await_words(later.address() + " runs a newer version, so you must update");
    amy.await_words(earlier.address() + " runs an older version, and must be updated");
}

TEST(Protocols, SomeoneWhoLooksForAGameOnAServerIsToldWhichSideMustUpdate) {
    Game server{{"serve", "--local", "--port", "0"}};
    const Disguise later{server.await_line("port: "), kLater};
    Game cy{{"join", "--local", "--headless", "--server", later.address()}};

    expect_refusal(cy, 1, "runs a newer version, so you must update");
}

} // namespace
} // namespace cohort::test
