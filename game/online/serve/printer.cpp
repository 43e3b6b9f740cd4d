#include "game/online/serve/printer.hpp"

#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <thread>

#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostWaitingLines = 4096;
constexpr std::chrono::seconds kLongestLastWait{5};

} // namespace

struct Printer::Tray {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> lines;
    std::size_t left_out = 0;
    bool closed = false;
    bool done = false;
    std::thread thread;

    void print_all() {
        std::unique_lock lock{mutex};
        while (true) {
            changed.wait(lock, [this] { return closed || !lines.empty(); });
            if (lines.empty()) {
                break;
            }
            const std::string line = std::move(lines.front());
            lines.pop_front();
            lock.unlock();
            print_line(stdout, line);
            lock.lock();
        }
        done = true;
        changed.notify_all();
    }
};

Printer::Printer() : tray_{std::make_unique<Tray>()} {
    tray_->thread = std::thread{&Tray::print_all, tray_.get()};
}

Printer::~Printer() {
    std::unique_lock lock{tray_->mutex};
    tray_->closed = true;
    tray_->changed.notify_all();
    if (!tray_->changed.wait_for(lock, kLongestLastWait, [this] { return tray_->done; })) {
        // The thread is stuck in a write, and an ordinary exit would flush and be stuck too.
        std::_Exit(EXIT_SUCCESS);
    }
    lock.unlock();
    tray_->thread.join();
}

void Printer::print(std::string line) {
    const std::scoped_lock lock{tray_->mutex};
    if (tray_->lines.size() >= kMostWaitingLines) {
        ++tray_->left_out;
        return;
    }
    if (tray_->left_out > 0) {
        tray_->lines.push_back(fmt::format("{} lines were left out", tray_->left_out));
        tray_->left_out = 0;
    }
    tray_->lines.push_back(std::move(line));
    tray_->changed.notify_all();
}

} // namespace cohort::game
