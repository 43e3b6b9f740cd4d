#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// What the standard library leaves to each operating system. A failure with a file
/// leaves its cause in `errno`.
namespace cohort::game::os {

/// `New` fails with `EEXIST` if the name is taken.
enum class Opening : std::uint8_t { Emptied, AtEnd, New };

/// A descriptor for writing, or a negative number. A missing file is made.
[[nodiscard]] int open_file(const std::filesystem::path& path, Opening opening);
/// A new file to append to and read, which goes when it is closed or the process ends.
[[nodiscard]] int open_scratch_file(const std::filesystem::path& path);
/// Fills `bytes`, or fails.
[[nodiscard]] bool read_from_start(int file, std::span<char> bytes);
[[nodiscard]] bool write_all(int file, std::string_view bytes);
[[nodiscard]] bool sync_file(int file);
/// The lock lasts until the file is closed.
[[nodiscard]] bool lock_file(int file, bool wait);
/// Whether a `lock_file` holds it. Two who ask at once do not take each other for its holder.
[[nodiscard]] bool is_locked(const std::filesystem::path& path);
void close_file(int file);

[[nodiscard]] std::filesystem::path program_path();
/// The folder that an environment variable names. As the XDG specification says, a relative path
/// counts as none.
[[nodiscard]] std::optional<std::filesystem::path> folder_in(const char* variable);
[[nodiscard]] std::filesystem::path usual_config_folder();
[[nodiscard]] std::filesystem::path usual_data_folder();
/// Whether it is a folder, and no link to one, that no other user can have made.
[[nodiscard]] bool is_own_folder(const std::filesystem::path& path);

[[nodiscard]] std::tm local_time(std::time_t time);
/// The processor time that the calling thread has used.
[[nodiscard]] std::chrono::nanoseconds thread_time();
/// A code such as "ja", where the system keeps one outside the environment. Otherwise empty.
[[nodiscard]] std::string display_language();

/// From now on, the system's ways of asking a program to end set `asked` and do no more.
void catch_requests_to_end(std::atomic<bool>& asked);

/// Readies the console and the timers, and returns the words after the program's name in UTF-8.
[[nodiscard]] std::vector<std::string> start_process(int argc, char** argv);

} // namespace cohort::game::os
