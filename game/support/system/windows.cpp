#ifdef _WIN32

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

// clang-format off
#include <windows.h>
#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <shellapi.h>
#include <sys/stat.h>
// clang-format on

#include "game/support/system/system.hpp"

namespace cohort::game::os {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestPath = 32768;
constexpr std::size_t kLongestTransfer = 1U << 30U;

std::string utf8_of(std::wstring_view wide) {
    std::string text(wide.size() * 3, '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                    text.data(), static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

/// Started from the desktop, the game has a console to itself that nobody will read.
void close_unshared_console() {
    DWORD process = 0;
    if (GetConsoleProcessList(&process, 1) == 1) {
        FreeConsole();
    }
}

} // namespace

int open_file(const fs::path& path, Opening opening) {
    const int place = opening == Opening::Emptied ? _O_TRUNC : _O_APPEND;
    return _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT | place,
                  _S_IREAD | _S_IWRITE);
}

int open_scratch_file(const fs::path& path) {
    return _wopen(path.c_str(),
                  _O_RDWR | _O_APPEND | _O_CREAT | _O_EXCL | _O_TEMPORARY | _O_BINARY |
                      _O_NOINHERIT,
                  _S_IREAD | _S_IWRITE);
}

bool read_from_start(int file, std::span<char> bytes) {
    if (_lseek(file, 0, SEEK_SET) != 0) {
        return false;
    }
    while (!bytes.empty()) {
        const auto wanted = static_cast<unsigned>(std::min(bytes.size(), kLongestTransfer));
        const int given = _read(file, bytes.data(), wanted);
        if (given <= 0) {
            errno = given == 0 ? EIO : errno;
            return false;
        }
        bytes = bytes.subspan(static_cast<std::size_t>(given));
    }
    return true;
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto offered = static_cast<unsigned>(std::min(bytes.size(), kLongestTransfer));
        const int taken = _write(file, bytes.data(), offered);
        if (taken <= 0) {
            return false;
        }
        bytes.remove_prefix(static_cast<std::size_t>(taken));
    }
    return true;
}

bool sync_file(int file) {
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(file));
    return GetFileType(handle) != FILE_TYPE_DISK || _commit(file) == 0;
}

bool lock_file(int file, bool wait) {
    // Windows keeps readers out of a locked range, so the range lies far past any contents.
    OVERLAPPED range{};
    range.OffsetHigh = 1U << 30U;
    const DWORD how = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(file)), how, 0, 1, 0, &range) != 0;
}

void close_file(int file) {
    _close(file);
}

fs::path program_path() {
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

std::optional<fs::path> folder_in(const char* variable) {
    const wchar_t* value = _wgetenv(fs::path{variable}.c_str());
    return value != nullptr && *value != L'\0' ? std::optional{fs::path{value}} : std::nullopt;
}

fs::path usual_config_folder() {
    return folder_in("APPDATA").value_or(".");
}

fs::path usual_data_folder() {
    return folder_in("LOCALAPPDATA").value_or(".");
}

std::chrono::nanoseconds thread_time() {
    FILETIME created{};
    FILETIME ended{};
    FILETIME kernel{};
    FILETIME user{};
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    const auto length = [](FILETIME time) {
        constexpr std::chrono::nanoseconds kUnit{100};
        return kUnit * (std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
    };
    return length(kernel) + length(user);
}

std::tm local_time(std::time_t time) {
    std::tm parts{};
    localtime_s(&parts, &time);
    return parts;
}

std::string display_language() {
    std::array<char, 16> code{};
    GetLocaleInfoA(GetUserDefaultUILanguage(), LOCALE_SISO639LANGNAME, code.data(),
                   static_cast<int>(code.size()));
    return code.data();
}

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
    // `argv` has been through the ANSI code page, which may lack the user's letters.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 1; i < count; ++i) {
        words.push_back(utf8_of(wide[i]));
    }
    LocalFree(static_cast<void*>(wide));

    if (words.empty()) {
        close_unshared_console();
    }
    static const UINT former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(former_code_page); });
    // Waits otherwise end on a 15.6 ms beat, a third of a turn.
    timeBeginPeriod(1);
    return words;
}

} // namespace cohort::game::os

#endif
