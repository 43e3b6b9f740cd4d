#ifndef _WIN32

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "game/base/system/system.hpp"

namespace cohort::game::os {

namespace fs = std::filesystem;

int open_file(const fs::path& path, Opening opening) {
    const int place = opening == Opening::Emptied ? O_TRUNC
                      : opening == Opening::AtEnd ? O_APPEND
                                                  : O_EXCL;
    return open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | place, 0666);
}

int open_scratch_file(const fs::path& path) {
    const int file = open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0) {
        unlink(path.c_str());
    }
    return file;
}

bool read_from_start(int file, std::span<char> bytes) {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t given =
            pread(file, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
        if (given > 0) {
            done += static_cast<std::size_t>(given);
        } else if (given == 0 || errno != EINTR) {
            errno = given == 0 ? EIO : errno;
            return false;
        }
    }
    return true;
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t taken = write(file, bytes.data(), bytes.size());
        if (taken >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(taken));
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool sync_file(int file) {
    // A pipe or a terminal has no disk to wait for, and says so with EINVAL.
    return fdatasync(file) == 0 || errno == EINVAL;
}

bool lock_file(int file, bool wait) {
    return flock(file, wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
}

bool is_locked(const fs::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const bool locked = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(file);
    return locked;
}

void close_file(int file) {
    close(file);
}

fs::path program_path() {
    std::error_code error;
    return fs::read_symlink("/proc/self/exe", error);
}

std::optional<fs::path> folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value == '/' ? std::optional{fs::path{value}} : std::nullopt;
}

fs::path usual_config_folder() {
    return folder_in("HOME").value_or(".") / ".config";
}

fs::path usual_data_folder() {
    return folder_in("HOME").value_or(".") / ".local" / "share";
}

std::chrono::nanoseconds thread_time() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return std::chrono::seconds{now.tv_sec} + std::chrono::nanoseconds{now.tv_nsec};
}

bool is_own_folder(const std::filesystem::path& path) {
    struct stat status{};
    return ::lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == ::geteuid();
}

std::tm local_time(std::time_t time) {
    std::tm parts{};
    localtime_r(&time, &parts);
    return parts;
}

std::string display_language() {
    return {};
}

void catch_requests_to_end(std::atomic<bool>& asked) {
    static std::atomic<std::atomic<bool>*> flag;
    flag = &asked;
    const auto note = [](int /*signal*/) { *flag = true; };
    std::signal(SIGINT, note);
    std::signal(SIGTERM, note);
    // Under `nohup` it is ignored, and the program is meant to outlive its terminal.
    struct sigaction hangup{};
    if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        std::signal(SIGHUP, note);
    }
    // A script that has read the port and closed the pipe must not end the match.
    std::signal(SIGPIPE, SIG_IGN);
}

std::vector<std::string> start_process(int argc, char** argv) {
#ifdef __GLIBC__
    // Left alone, glibc raises both limits to the largest block ever freed, and each thread then
    // keeps for good the megabytes that it once needed to pack a snapshot.
    constexpr int kReturnedBlockBytes = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, kReturnedBlockBytes);
    mallopt(M_TRIM_THRESHOLD, kReturnedBlockBytes);
#endif
    return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

} // namespace cohort::game::os

#endif
