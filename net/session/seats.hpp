#pragma once

#include "net/wire/serial.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

namespace cohort::net {

inline constexpr int kMaxSeats = 8;

/// A place in the match, from 1 to 8. A spectator has none.
enum class Seat : std::uint8_t { None = 0 };

[[nodiscard]] constexpr int number_of(Seat seat) {
    return static_cast<int>(seat);
}

[[nodiscard]] constexpr Seat seat_at(int number) {
    return static_cast<Seat>(number);
}

inline constexpr Seat kLastSeat = seat_at(kMaxSeats);

/// Some of the seats. Iterates in seat order.
class SeatSet {
public:
    struct Iterator {
        unsigned bits;
        constexpr Seat operator*() const { return seat_at(std::countr_zero(bits) + 1); }
        constexpr void operator++() { bits &= bits - 1; }
        bool operator==(const Iterator&) const = default;
    };

    constexpr SeatSet() = default;
    constexpr SeatSet(std::initializer_list<Seat> seats) {
        for (const Seat seat : seats) {
            set(seat);
        }
    }
    [[nodiscard]] static constexpr SeatSet all() { return of_bits(0xff); }

    constexpr void set(Seat seat, bool present = true) {
        bits_ = static_cast<std::uint8_t>(present ? bits_ | bit(seat) : bits_ & ~bit(seat));
    }
    [[nodiscard]] constexpr bool contains(Seat seat) const { return (bits_ & bit(seat)) != 0; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }
    [[nodiscard]] constexpr Seat first() const { return empty() ? Seat::None : *begin(); }
    [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
    [[nodiscard]] constexpr Iterator end() const { return {0}; }

    constexpr SeatSet operator|(SeatSet other) const { return of_bits(bits_ | other.bits_); }
    constexpr SeatSet operator&(SeatSet other) const { return of_bits(bits_ & other.bits_); }
    constexpr SeatSet operator-(SeatSet other) const { return of_bits(bits_ & ~other.bits_); }
    constexpr SeatSet operator-(Seat seat) const { return of_bits(bits_ & ~bit(seat)); }
    bool operator==(const SeatSet&) const = default;

    void fields(auto& wire) { wire(fixed(bits_)); }

private:
    static constexpr unsigned bit(Seat seat) { return (1U << number_of(seat)) >> 1; }
    static constexpr SeatSet of_bits(unsigned bits) {
        SeatSet set;
        set.bits_ = static_cast<std::uint8_t>(bits);
        return set;
    }

    std::uint8_t bits_ = 0;
};

/// A value for each seat. `Seat::None` has a spare one, so no lookup is out of range.
template <class T>
struct PerSeat {
    std::array<T, kMaxSeats + 1> values{};

    constexpr T& operator[](Seat seat) { return values[number_of(seat)]; }
    constexpr const T& operator[](Seat seat) const { return values[number_of(seat)]; }
    bool operator==(const PerSeat&) const = default;

    void fields(auto& wire) { wire(values); }
};

/// A field that names a seat, and never `Seat::None`.
struct SomeSeat {
    Seat& seat;

    void fields(auto& wire) {
        wire(at_most(seat, kLastSeat));
        wire.require(seat != Seat::None);
    }
};

} // namespace cohort::net
