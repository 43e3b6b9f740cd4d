#pragma once

#include "engine/serial/fields.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine::serial {

/// Appends values to a buffer. Integers wider than a byte take seven bits a byte, low bits first,
/// and signed ones have their sign in the lowest bit.
class Writer {
public:
    explicit Writer(std::vector<std::uint8_t>& bytes) : bytes_{bytes} {}

    template <class T>
    void operator()(const char* /*name*/, const T& value) {
        take_apart(*this, value);
    }

    template <std::integral T>
    void integer(T value) {
        if constexpr (sizeof(T) == 1) {
            bytes_.push_back(static_cast<std::uint8_t>(value));
        } else if constexpr (std::is_signed_v<T>) {
            const std::int64_t wide = value;
            varint(static_cast<std::uint64_t>(wide) << 1 ^ static_cast<std::uint64_t>(wide >> 63));
        } else {
            varint(value);
        }
    }

private:
    void varint(std::uint64_t value);

    std::vector<std::uint8_t>& bytes_;
};

template <class T>
[[nodiscard]] std::vector<std::uint8_t> to_bytes(const T& value) {
    std::vector<std::uint8_t> bytes;
    Writer{bytes}("", value);
    return bytes;
}

} // namespace cohort::engine::serial
