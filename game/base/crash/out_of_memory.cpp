#include "game/base/crash/out_of_memory.hpp"

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

#include "game/base/files/log.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

/// Given back to make room for the last words.
constexpr std::size_t kReserveBytes = std::size_t{64} << 10U;
constexpr std::chrono::seconds kLongestLastWords{2};

std::vector<char> memory_reserve;
std::terminate_handler earlier_terminate = nullptr;

/// A thread's stack and a library's own blocks do not come from `new`.
void on_uncaught_exception() {
    try {
        if (const std::exception_ptr thrown = std::current_exception()) {
            std::rethrow_exception(thrown);
        }
    } catch (const std::bad_alloc&) {
        end_for_lack_of_memory();
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::resource_unavailable_try_again ||
            error.code() == std::errc::not_enough_memory) {
            end_for_lack_of_memory();
        }
    } catch (...) {
        earlier_terminate();
    }
    earlier_terminate();
}

} // namespace

void catch_lack_of_memory() {
    memory_reserve.resize(kReserveBytes);
    std::set_new_handler(end_for_lack_of_memory);
    if (std::get_terminate() != on_uncaught_exception) {
        earlier_terminate = std::set_terminate(on_uncaught_exception);
    }
}

void end_for_lack_of_memory() {
    static std::atomic<std::thread::id> speaker;
    if (std::thread::id first; speaker.compare_exchange_strong(first, std::this_thread::get_id())) {
        std::vector<char>{}.swap(memory_reserve);
        const char* cause = tr("there is not enough memory to go on");
        std::fprintf(stderr, "cohort: %s\n", cause);
        std::fflush(stderr);
        log_line(cause);
    } else if (first != std::this_thread::get_id()) {
        std::this_thread::sleep_for(kLongestLastWords);
    }
    std::_Exit(EXIT_FAILURE);
}

} // namespace cohort::game
