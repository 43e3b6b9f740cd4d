#pragma once

#include "net/wire/bytes.hpp"
#include "net/wire/time.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace cohort::net::server {

/// So much a second, and so much at once after a rest.
struct Rate {
    std::int64_t per_second = 0;
    std::int64_t burst = 0;
};

/// What is left of a `Rate`.
class TokenBucket {
public:
    /// Spends `amount` if it is there.
    [[nodiscard]] bool take(Time now, const Rate& rate, std::int64_t amount = 1) {
        const auto time_for = [&](std::int64_t count) {
            return Duration{count * Duration::period::den / rate.per_second};
        };
        const Time spent_until = std::max(spent_until_, now) + time_for(amount);
        if (spent_until > now + time_for(rate.burst)) {
            return false;
        }
        spent_until_ = spent_until;
        return true;
    }

private:
    Time spent_until_ = kLongAgo;
};

/// Those for an address count all its ports together, and do not hold for the server's own machine.
struct Limits {
    std::size_t lobbies = 1000;
    std::size_t lobbies_per_address = 16;
    std::size_t clients = 4000;
    std::size_t clients_per_address = 64;
    std::size_t stars_per_lobby = 4;
    /// Nothing new is taken on beyond three quarters of it. Beyond all, the largest holder goes.
    std::size_t memory_bytes = 128 * kMiB;
    std::size_t client_bytes = 96 * kKiB;
    std::size_t star_bytes = 16 * kMiB;

    Rate hellos_per_address{20, 128};
    Rate datagrams_per_address{10'000, 5'000};
    /// A member of eight on a very lossy link sends some 3,000 a second.
    Rate datagrams_per_client{4'000, 2'000};
    /// A burst has room for a snapshot.
    Rate bytes_per_client{512 << 10, 4 << 20};
    /// Of those, to players who have not vouched for it. A spectator's acks fit.
    Rate bytes_per_caller{32 << 10, 64 << 10};
    Rate messages_per_client{20, 100};
    Rate lists_per_client{1, 3};
    /// Those that tell of an unknown link. A client that gets none finds out by the silence.
    Rate stranger_ticket_packets{2'000, 2'000};

    Duration client_silence = 20s;
    /// A star that nobody is connected to waits so long for them to come back.
    Duration deserted_star = 5min;
};

} // namespace cohort::net::server
