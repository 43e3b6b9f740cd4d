#include "game/base/crash/crash_log.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <mutex>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "game/base/crash/handlers.hpp"
#include "game/base/files/log.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/text.hpp"
#include "game/base/version.hpp"

namespace cohort::game {
namespace {

constexpr std::string_view kCrashed = " crashed: ";
constexpr int kStandardError = 2;

/// What a crash needs, worked out while that is still safe.
struct CrashPlaces {
    std::vector<std::filesystem::path> folders; ///< The log's, and those above it, from the top.
    std::filesystem::path log;
    std::filesystem::path marker;
    std::chrono::seconds utc_offset{};
};

// Never destroyed, since a crash may come while the program exits.
CrashPlaces* const crash_places = new CrashPlaces;
std::atomic<const char*> uncaught_message{nullptr};
std::terminate_handler usual_terminate = nullptr;

/// It exists from a crash until the player has been told.
std::filesystem::path marker_of(std::filesystem::path log) {
    return log += ".crashed";
}

std::chrono::seconds local_utc_offset() {
    namespace chrono = std::chrono;
    const std::time_t now = std::time(nullptr);
    const std::tm local = os::local_time(now);
    const chrono::sys_days day{chrono::year{local.tm_year + 1900} / (local.tm_mon + 1) /
                               local.tm_mday};
    return day.time_since_epoch() + chrono::hours{local.tm_hour} + chrono::minutes{local.tm_min} +
           chrono::seconds{local.tm_sec - now};
}

[[noreturn]] void note_uncaught_exception() {
    try {
        if (std::current_exception()) {
            throw;
        }
    } catch (const std::exception& exception) {
        uncaught_message = exception.what();
    } catch (...) {
        uncaught_message = "of an unknown type";
    }
    usual_terminate();
    std::abort();
}

template <class... Values>
void write_crash_line(int log, fmt::format_string<Values...> pattern, Values&&... values) {
    std::array<char, 512> line{};
    char* end =
        fmt::format_to_n(line.data(), line.size() - 1, pattern, std::forward<Values>(values)...)
            .out;
    *end++ = '\n';
    for (const int file : {log, kStandardError}) {
        std::ignore = file >= 0 && os::write_all(file, {line.data(), end});
    }
}

bool tells_of_a_crash(const std::filesystem::path& log) {
    std::ifstream lines{log};
    for (std::string line; std::getline(lines, line);) {
        if (line.find(kCrashed) != std::string::npos) {
            return true;
        }
    }
    return false;
}

} // namespace

CrashEntry::CrashEntry(std::string_view cause) {
    namespace chrono = std::chrono;
    for (const std::filesystem::path& folder : crash_places->folders) {
        std::error_code error;
        std::filesystem::create_directory(folder, error);
    }
    log_ = os::open_file(crash_places->log, os::Opening::AtEnd);
    const auto now =
        chrono::floor<chrono::seconds>(chrono::system_clock::now()) + crash_places->utc_offset;
    const chrono::year_month_day day{chrono::floor<chrono::days>(now)};
    const chrono::hh_mm_ss time{now - chrono::sys_days{day}};
    write_crash_line(log_, "{}-{:02}-{:02} {:02}:{:02}:{:02} Cohort {}{}{}", int{day.year()},
                     unsigned{day.month()}, unsigned{day.day()}, time.hours().count(),
                     time.minutes().count(), time.seconds().count(), version(), kCrashed, cause);
    if (const char* message = uncaught_message) {
        write_crash_line(log_, "    uncaught exception: {}", message);
    }
    // Before the backtrace, since walking a damaged stack may crash again.
    const int marker = log_ >= 0 ? os::open_file(crash_places->marker, os::Opening::AtEnd) : -1;
    if (marker >= 0) {
        os::close_file(marker);
    }
}

CrashEntry::~CrashEntry() {
    if (log_ >= 0) {
        os::close_file(log_);
    }
}

void CrashEntry::add_frame(std::string_view module, std::uintptr_t offset,
                           std::string_view function) const {
    module.remove_prefix(module.find_last_of("/\\") + 1);
    write_crash_line(log_, "    {}+{:#x} {}", module, offset, function);
}

void log_crashes_to(const std::filesystem::path& log) {
    *crash_places = {.log = log, .marker = marker_of(log), .utc_offset = local_utc_offset()};
    for (std::filesystem::path folder; const std::filesystem::path& name : log.parent_path()) {
        crash_places->folders.push_back(folder /= name);
    }
    static std::once_flag installed;
    std::call_once(installed, [] {
        usual_terminate = std::set_terminate(note_uncaught_exception);
        install_crash_handlers();
    });
}

std::optional<std::string> take_crash_notice(const std::filesystem::path& log) {
    if (std::error_code error; !std::filesystem::remove(marker_of(log), error)) {
        return std::nullopt;
    }
    // The place that is named must hold while the player looks for it.
    if (tells_of_a_crash(log)) {
        make_room_in_log(log, kMostLogBytes / 2);
    }
    for (const std::filesystem::path& file : {log, earlier_log(log)}) {
        if (tells_of_a_crash(file)) {
            return tr("The last run of Cohort crashed. Its version and a backtrace are in {}.",
                      to_utf8(file));
        }
    }
    return std::nullopt;
}

} // namespace cohort::game
