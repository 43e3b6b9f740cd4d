#pragma once

#include "game/base/system/interrupt.hpp"
#include "game/online/serve/serve.hpp"
#include "tests/bench/serve/system.hpp"
#include "tests/bench/support/cpu_time.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cohort::net::server {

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

    [[nodiscard]] double cpu_ms() const {
        clockid_t clock{};
        clock_getcpuclockid(id_, &clock);
        return cohort::cpu_ms(clock);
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

} // namespace cohort::net::server
