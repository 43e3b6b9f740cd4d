#include "game/base/files/log.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <tuple>

#include "game/base/files/folders.hpp"
#include "game/base/files/output_file.hpp"
#include "game/base/text/calendar.hpp"
#include "game/base/text/utf8.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kLongestLogLine = 2000;

struct LogState {
    std::mutex mutex;
    std::filesystem::path file;
};

LogState& log_state() {
    static LogState state;
    return state;
}

} // namespace

std::filesystem::path usual_log() {
    return data_folder() / "cohort.log";
}

std::filesystem::path earlier_log(std::filesystem::path log) {
    return log += ".1";
}

void make_room_in_log(const std::filesystem::path& log, std::size_t bytes) {
    std::error_code error;
    const auto held = std::filesystem::file_size(log, error);
    if (!error && held + bytes > kMostLogBytes) {
        std::filesystem::rename(log, earlier_log(log), error);
    }
}

void keep_log(std::filesystem::path file) {
    const std::scoped_lock lock{log_state().mutex};
    log_state().file = std::move(file);
}

void log_line(std::string_view text) {
    const std::scoped_lock lock{log_state().mutex};
    const std::filesystem::path& file = log_state().file;
    if (file.empty()) {
        return;
    }
    std::string line = local_time_text(std::chrono::system_clock::now(), "%Y-%m-%d %H:%M:%S ");
    line += cut_to(text, kLongestLogLine);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    line += '\n';

    // It is opened for each line, since another game on this machine may have rotated it.
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    make_room_in_log(file, line.size());
    // A log that cannot be written has nowhere to say so.
    std::ignore =
        OutputFile::extend(file).and_then([&](OutputFile log) { return log.append(line); });
}

} // namespace cohort::game
