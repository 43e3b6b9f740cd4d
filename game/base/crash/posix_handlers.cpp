#ifndef _WIN32

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <memory>
#include <new>

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <unistd.h>

#include "game/base/crash/handlers.hpp"

namespace cohort::game {
namespace {

struct FatalSignal {
    int number;
    std::string_view name;
    struct sigaction before{};
};

std::array<FatalSignal, 6> fatal_signals{{{SIGSEGV, "SIGSEGV"},
                                          {SIGBUS, "SIGBUS"},
                                          {SIGFPE, "SIGFPE"},
                                          {SIGILL, "SIGILL"},
                                          {SIGTRAP, "SIGTRAP"},
                                          {SIGABRT, "SIGABRT"}}};

/// Where this thread's handler runs, since its own stack may be what overflowed.
class SignalStack {
public:
    SignalStack() {
        // A sanitizer brings its own, and frees whichever it finds when the thread ends.
        if (stack_t present{};
            sigaltstack(nullptr, &present) == 0 && present.ss_flags == SS_DISABLE) {
            memory_.reset(new (std::nothrow) Memory);
        }
        if (memory_) {
            const stack_t stack{.ss_sp = memory_->data(), .ss_size = memory_->size()};
            sigaltstack(&stack, nullptr);
        }
    }
    ~SignalStack() {
        if (memory_) {
            const stack_t none{.ss_flags = SS_DISABLE};
            sigaltstack(&none, nullptr);
        }
    }

private:
    using Memory = std::array<char, std::size_t{64} << 10U>;
    std::unique_ptr<Memory> memory_;
};

void give_thread_a_signal_stack() {
    thread_local const SignalStack stack;
}

void log_backtrace(std::string_view cause) {
    const CrashEntry entry{cause};
    std::array<void*, kMostBacktraceFrames> frames{};
    const int count = backtrace(frames.data(), frames.size());
    for (int index = 0; index < count; ++index) {
        Dl_info place{};
        dladdr(frames[index], &place);
        entry.add_frame(place.dli_fname != nullptr ? place.dli_fname : "?",
                        reinterpret_cast<std::uintptr_t>(frames[index]) -
                            reinterpret_cast<std::uintptr_t>(place.dli_fbase),
                        place.dli_sname != nullptr ? place.dli_sname : "");
    }
}

void on_fatal_signal(int number, siginfo_t* origin, void* /*context*/) {
    constexpr unsigned kPatienceSeconds = 10;
    static std::atomic_flag crashing;
    if (crashing.test_and_set()) {
        // Another thread is writing its backtrace, and will end the process.
        sleep(kPatienceSeconds);
    } else {
        // The loader's lock, which `dladdr` takes, may be held by a thread that will never move.
        alarm(kPatienceSeconds);
        log_backtrace(std::ranges::find(fatal_signals, number, &FatalSignal::number)->name);
        alarm(0);
    }
    for (const FatalSignal& fatal : fatal_signals) {
        sigaction(fatal.number, &fatal.before, nullptr);
    }
    // A fault comes again on return, so a core dump or a sanitizer sees it as it was.
    if (origin->si_code <= 0 || number == SIGTRAP) {
        raise(number);
    }
}

} // namespace

void install_crash_handlers() {
    // Its first call loads a library, which a handler must not.
    void* frame = nullptr;
    backtrace(&frame, 1);
    give_thread_a_signal_stack();
    struct sigaction action{};
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const FatalSignal& fatal : fatal_signals) {
        sigaddset(&action.sa_mask, fatal.number);
    }
    for (FatalSignal& fatal : fatal_signals) {
        sigaction(fatal.number, &action, &fatal.before);
    }
}

} // namespace cohort::game

#ifndef COHORT_SANITIZED

/// A thread inherits no signal stack, so this stands in for the C library's function and gives one
/// to every thread, the libraries' too. Crashpad does the same, and so do the sanitizers.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*run)(void*), void* argument) noexcept {
    struct Work {
        void* (*run)(void*);
        void* argument;
    };
    static const auto create =
        reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    const auto begin = [](void* handed) {
        const Work own = *std::unique_ptr<Work>{static_cast<Work*>(handed)};
        cohort::game::give_thread_a_signal_stack();
        return own.run(own.argument);
    };
    auto* const work = new (std::nothrow) Work{run, argument};
    const int error = work != nullptr ? create(thread, attributes, begin, work) : EAGAIN;
    if (error != 0) {
        delete work;
    }
    return error;
}

#endif
#endif
