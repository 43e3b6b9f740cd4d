#pragma once

#include "engine/serial/fields.hpp"

#include <array>
#include <cstdint>

namespace cohort::engine::serial {

/// Hashes values with XXH3, laid out little-endian with no padding, so the same on every platform.
class Hasher {
public:
    template <class T>
    void operator()(const char* /*name*/, const T& value) {
        if constexpr (requires { value.content_hash(); }) {
            integer(value.content_hash());
        } else {
            take_apart(*this, value);
        }
    }

    template <std::integral T>
    void integer(T value) {
        if (used_ + sizeof(T) > buffer_.size()) {
            flush();
        }
        const std::size_t at = used_;
#pragma GCC unroll 8
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            buffer_[at + byte] = static_cast<std::uint8_t>(value >> (8 * byte));
        }
        used_ = at + sizeof(T);
    }

    /// The hash of everything so far.
    [[nodiscard]] std::uint64_t finish() {
        flush();
        return hash_;
    }

private:
    void flush();

    std::array<std::uint8_t, 4096> buffer_;
    std::size_t used_ = 0;
    std::uint64_t hash_ = 0;
};

template <class T>
[[nodiscard]] std::uint64_t hash_of(const T& value) {
    Hasher hasher;
    hasher("", value);
    return hasher.finish();
}

} // namespace cohort::engine::serial
