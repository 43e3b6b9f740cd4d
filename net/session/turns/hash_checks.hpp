#pragma once

#include "net/session/turns/bundle.hpp"

namespace cohort::net {

/// Compares the members' state hashes as they pass in the turn stream. It is part of the session
/// state, so all peers reach each verdict in the same turn and name the same source.
class HashChecks {
public:
    /// The hash that most members had.
    struct AgreedHash {
        std::uint32_t tick = 0;
        std::uint64_t hash = 0;
    };

    void open(std::uint32_t tick, SeatSet members);
    void report(Seat seat, const HashReport& report, Turn& turn);
    void forget(Seat seat);
    /// The checks that are open go on without it.
    void excuse(Seat seat);
    [[nodiscard]] bool awaits(Seat seat) const;
    /// Notes in `turn` whoever differs, in each check that has all its reports.
    void judge(Turn& turn);
    /// From the latest `judge`.
    [[nodiscard]] const std::vector<AgreedHash>& agreed() const { return agreed_; }

    void fields(auto& wire) { wire(at_most(checks_, kMostOpen + 1), repairs_); }

private:
    static constexpr std::size_t kMostOpen = 64;

    struct Check {
        std::uint32_t tick = 0;
        SeatSet awaited;
        SeatSet reported;
        PerSeat<std::uint64_t> hashes;

        void fields(auto& wire) { wire(tick, awaited, reported, hashes); }
    };

    struct RepairState {
        Seat source{}; ///< None while it is healthy.
        std::uint32_t since_tick = 0;
        std::uint32_t repairs = 0;
        std::uint8_t recent_repairs = 0;

        void fields(auto& wire) {
            wire(at_most(source, kLastSeat), since_tick, repairs, recent_repairs);
        }
    };

    void settle(const Check& check, Turn& turn);

    std::vector<Check> checks_;
    PerSeat<RepairState> repairs_;
    std::vector<AgreedHash> agreed_;
};

/// So many repairs, each within five minutes of the one before, are tried.
inline constexpr std::uint8_t kMostRecentRepairs = 3;
inline constexpr std::uint32_t kRecentRepairTicks = 6000;

} // namespace cohort::net
