#include "game/support/log.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <tuple>

#include "game/support/calendar.hpp"
#include "game/support/output_file.hpp"
#include "game/support/utf8.hpp"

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
    const auto bytes = std::filesystem::file_size(file, error);
    if (!error && bytes + line.size() > kMostLogBytes) {
        std::filesystem::rename(file, std::filesystem::path{file} += ".1", error);
    }
    // A log that cannot be written has nowhere to say so.
    std::ignore =
        OutputFile::extend(file).and_then([&](OutputFile log) { return log.append(line); });
}

} // namespace cohort::game
