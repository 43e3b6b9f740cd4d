#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace cohort::engine {

inline constexpr std::uint8_t kMaxSeats = 8;

/// A side in a match, from 1 to 8. Seat 0 is nature.
struct Seat {
    std::uint8_t number = 0;

    friend constexpr auto operator<=>(Seat, Seat) = default;

    [[nodiscard]] constexpr bool well_formed() const { return number <= kMaxSeats; }
    static void fields(auto& self, auto& field) { field("number", self.number); }
};

inline constexpr Seat kNature{0};

/// Every seat that a player can take.
inline constexpr std::array<Seat, kMaxSeats> kPlayerSeats{Seat{1}, Seat{2}, Seat{3}, Seat{4},
                                                          Seat{5}, Seat{6}, Seat{7}, Seat{8}};

/// A set of seats, nature included.
struct SeatSet {
    std::uint16_t bits = 0;

    static constexpr SeatSet of(Seat seat) {
        return {static_cast<std::uint16_t>(1U << seat.number)};
    }
    static constexpr SeatSet all() { return {(2U << kMaxSeats) - 1}; }

    [[nodiscard]] constexpr bool contains(Seat seat) const {
        return (bits >> seat.number & 1) != 0;
    }
    [[nodiscard]] constexpr bool empty() const { return bits == 0; }
    constexpr void insert(Seat seat) { bits |= of(seat).bits; }
    constexpr void erase(Seat seat) { bits &= ~of(seat).bits; }

    friend constexpr bool operator==(SeatSet, SeatSet) = default;
    friend constexpr SeatSet operator|(SeatSet a, SeatSet b) {
        return {static_cast<std::uint16_t>(a.bits | b.bits)};
    }
    friend constexpr SeatSet operator&(SeatSet a, SeatSet b) {
        return {static_cast<std::uint16_t>(a.bits & b.bits)};
    }
    friend constexpr SeatSet operator-(SeatSet a, SeatSet b) {
        return {static_cast<std::uint16_t>(a.bits & ~b.bits)};
    }

    static void fields(auto& self, auto& field) { field("bits", self.bits); }
};

/// One value for each seat, nature included.
template <class T>
struct PerSeat {
    std::array<T, kMaxSeats + 1> items{};

    constexpr T& operator[](Seat seat) { return items[seat.number]; }
    constexpr const T& operator[](Seat seat) const { return items[seat.number]; }
    constexpr auto begin() { return items.begin(); }
    constexpr auto end() { return items.end(); }
    [[nodiscard]] constexpr auto begin() const { return items.begin(); }
    [[nodiscard]] constexpr auto end() const { return items.end(); }

    bool operator==(const PerSeat&) const = default;

    static void fields(auto& self, auto& field) { field("", self.items); }
};

} // namespace cohort::engine
