#ifdef _WIN32

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <thread>

// clang-format off
#include <windows.h>
#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <shellapi.h>
#include <sys/stat.h>
// clang-format on

#include "game/base/system/system.hpp"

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

/// Windows keeps readers out of a locked range, so the range lies far past any contents.
OVERLAPPED locked_range() {
    OVERLAPPED range{};
    range.OffsetHigh = 1U << 30U;
    return range;
}

std::atomic<std::atomic<bool>*> asked_to_end;

/// Windows ends the process as soon as the handler of a closing console or session returns. So the
/// handler's thread waits here until the program has finished and exits, or Windows loses patience.
void ask_to_end_and_wait() {
    *asked_to_end = true;
    Sleep(INFINITE);
}

BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        *asked_to_end = true;
    } else {
        ask_to_end_and_wait();
    }
    return TRUE;
}

LRESULT CALLBACK on_session_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    // `taskkill` asks with WM_CLOSE.
    if (message == WM_CLOSE || (message == WM_ENDSESSION && first != 0)) {
        ask_to_end_and_wait();
    }
    return DefWindowProcW(window, message, first, second);
}

/// A program that has loaded user32 hears of a log-off or a shutdown only through a top-level
/// window, even if it is headless. This one is never shown.
void watch_session() {
    WNDCLASSW kind{};
    kind.lpfnWndProc = on_session_message;
    kind.hInstance = GetModuleHandleW(nullptr);
    kind.lpszClassName = L"CohortSession";
    RegisterClassW(&kind);
    CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, kind.hInstance,
                    nullptr);
    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
        DispatchMessageW(&message);
    }
}

} // namespace

int open_file(const fs::path& path, Opening opening) {
    const int place = opening == Opening::Emptied ? _O_TRUNC
                      : opening == Opening::AtEnd ? _O_APPEND
                                                  : _O_EXCL;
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
    OVERLAPPED range = locked_range();
    const DWORD how = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(file)), how, 0, 1, 0, &range) != 0;
}

bool is_locked(const fs::path& path) {
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_READ,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    OVERLAPPED range = locked_range();
    const bool locked = LockFileEx(file, LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &range) == 0 &&
                        GetLastError() == ERROR_LOCK_VIOLATION;
    CloseHandle(file);
    return locked;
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
    const fs::path folder{value != nullptr ? value : L""};
    return folder.has_root_directory() ? std::optional{folder} : std::nullopt;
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

// Each user has a temporary folder of their own.
bool is_own_folder(const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::is_directory(path, error);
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

void catch_requests_to_end(std::atomic<bool>& asked) {
    if (asked_to_end.exchange(&asked) == nullptr) {
        SetConsoleCtrlHandler(on_console_event, TRUE);
        std::thread{watch_session}.detach();
    }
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
