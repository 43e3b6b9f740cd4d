#pragma once

#include <cstdint>
#include <vector>

#include "net/wire/rate_limit.hpp"

namespace cohort::net::lobby {

/// Slows the guessing of a password. After each wrong guess its origin waits twice as long, from a
/// second up to half a minute. All origins together get ten wrong guesses, and then one a second.
class GuessLimiter {
public:
    [[nodiscard]] bool allows(Time now, std::uint64_t origin) const;
    /// How many of the origin's guesses have been wrong of late.
    [[nodiscard]] int wrong_guesses(Time now, std::uint64_t origin) const {
        return record_of(now, origin).wrong;
    }
    void note_wrong(Time now, std::uint64_t origin);

private:
    struct Record {
        std::uint64_t origin = 0;
        int wrong = 0;
        Time last = kLongAgo;
    };

    [[nodiscard]] Record record_of(Time now, std::uint64_t origin) const;

    std::vector<Record> records_; ///< Oldest first.
    RateLimit all_origins_{1s, 9s};
};

} // namespace cohort::net::lobby
