#ifdef _WIN32

#include <array>
#include <atomic>
#include <csignal>

#include <fmt/format.h>
#include <windows.h>

#include "game/base/crash/handlers.hpp"

namespace cohort::game {
namespace {

struct Crash {
    DWORD code = 0; ///< Of the exception. Zero for `abort`.
    CONTEXT* registers = nullptr;
};

void add_frame_at(const CrashEntry& entry, DWORD64 address) {
    void* module = nullptr;
    std::array<char, MAX_PATH> name{'?'};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (RtlPcToFileHeader(reinterpret_cast<void*>(address), &module) != nullptr) {
        GetModuleFileNameA(static_cast<HMODULE>(module), name.data(), name.size() - 1);
    }
    entry.add_frame(name.data(), address - reinterpret_cast<DWORD64>(module), {});
}

void step_to_caller(CONTEXT& registers) {
    DWORD64 base = 0;
    if (auto* function = RtlLookupFunctionEntry(registers.Rip, &base, nullptr)) {
        void* handler_data = nullptr;
        DWORD64 frame = 0;
        RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, registers.Rip, function, &registers,
                         &handler_data, &frame, nullptr);
    } else {
        // A function that calls none has no entry, and keeps its return address on top.
        registers.Rip = *reinterpret_cast<const DWORD64*>(registers.Rsp);
        registers.Rsp += sizeof registers.Rip;
    }
}

DWORD WINAPI log_backtrace(void* handed) {
    const Crash& crash = *static_cast<const Crash*>(handed);
    std::array<char, 32> cause{};
    fmt::format_to_n(cause.data(), cause.size() - 1, "exception {:#x}", crash.code);
    const CrashEntry entry{crash.code != 0 ? cause.data() : "abort"};
    CONTEXT registers = *crash.registers;
    for (int frame = 0; frame < kMostBacktraceFrames && (frame == 0 || registers.Rip != 0);
         ++frame) {
        add_frame_at(entry, registers.Rip);
        step_to_caller(registers);
    }
    return 0;
}

/// On a new thread, since this one's stack may be what overflowed.
void log_crash(Crash crash) {
    constexpr DWORD kPatienceMs = 10'000;
    static std::atomic_flag crashing;
    if (crashing.test_and_set()) {
        Sleep(kPatienceMs);
    } else if (HANDLE writer = CreateThread(nullptr, 0, log_backtrace, &crash, 0, nullptr)) {
        WaitForSingleObject(writer, kPatienceMs);
    }
}

LONG WINAPI on_unhandled_exception(EXCEPTION_POINTERS* exception) {
    // MinGW throws with this code, and calls `std::terminate` if the throw is let return.
    constexpr DWORD kGccThrow = 0x20474343;
    if (exception->ExceptionRecord->ExceptionCode == kGccThrow) {
        return EXCEPTION_CONTINUE_EXECUTION;
    }
    log_crash({exception->ExceptionRecord->ExceptionCode, exception->ContextRecord});
    return EXCEPTION_CONTINUE_SEARCH;
}

void on_abort(int /*signal*/) {
    CONTEXT registers{};
    RtlCaptureContext(&registers);
    log_crash({.registers = &registers});
}

} // namespace

void install_crash_handlers() {
    SetUnhandledExceptionFilter(on_unhandled_exception);
    std::signal(SIGABRT, on_abort);
}

} // namespace cohort::game

#endif
