#pragma once

#include "engine/serial/fields.hpp"

#include <cstdint>
#include <span>

namespace cohort::engine::serial {

/// Reads what `Writer` wrote, from bytes that may be hostile. A list grows only as its items are
/// read, so memory is bounded by the input. After the first fault nothing more is read.
class Reader {
public:
    explicit Reader(std::span<const std::uint8_t> bytes) : bytes_{bytes} {}

    [[nodiscard]] bool ok() const { return !failed_; }
    /// The innermost named field that could not be read.
    [[nodiscard]] const char* failed_field() const { return failed_field_; }
    [[nodiscard]] std::span<const std::uint8_t> rest() const { return bytes_; }

    template <class T>
    void operator()(const char* name, T& value) {
        if (ok()) {
            read(value);
            if (failed_ && *failed_field_ == '\0') {
                failed_field_ = name;
            }
        }
    }

private:
    template <class T>
    void read(T& value) {
        if constexpr (Scalar<T>) {
            read_scalar(value);
        } else if constexpr (Record<T, Reader>) {
            read_record(value);
        } else if constexpr (Optional<T>) {
            bool present = false;
            read(present);
            value.reset();
            if (present) {
                read(value.emplace());
            }
        } else if constexpr (Array<T>) {
            for (auto& item : value) {
                (*this)("", item);
            }
        } else {
            read_list(value);
        }
    }

    template <Scalar T>
    void read_scalar(T& value) {
        using Integer = IntegerOf<T>;
        std::uint64_t bits = sizeof(T) == 1 ? byte() : varint();
        require(bits == static_cast<std::make_unsigned_t<Integer>>(bits));
        if constexpr (sizeof(T) > 1 && std::is_signed_v<Integer>) {
            bits = bits >> 1 ^ (0 - (bits & 1));
        }
        if constexpr (std::same_as<T, bool>) {
            require(bits <= 1);
        } else if constexpr (requires { T::Count; }) {
            require(bits < static_cast<std::uint64_t>(T::Count));
        }
        value = ok() ? static_cast<T>(static_cast<Integer>(bits)) : T{};
    }

    template <class T>
    void read_record(T& record) {
        T::fields(record, *this);
        if constexpr (requires { record.well_formed(); }) {
            require(ok() && record.well_formed());
        }
        if constexpr (requires { record.after_load(); }) {
            if (ok()) {
                record.after_load();
            }
        }
    }

    template <class T>
    void read_list(T& list) {
        const std::uint64_t count = varint();
        require(count <= bytes_.size() && count <= list.max_size());
        list.clear();
        for (std::uint64_t index = 0; ok() && index < count; ++index) {
            if constexpr (Text<T>) {
                list.push_back(static_cast<char>(byte()));
            } else {
                list.push_back({});
                read(list.back());
            }
        }
    }

    void require(bool condition) { failed_ = failed_ || !condition; }
    std::uint8_t byte();
    std::uint64_t varint();

    std::span<const std::uint8_t> bytes_;
    bool failed_ = false;
    const char* failed_field_ = "";
};

/// True if the bytes are exactly one well-formed value.
template <class T>
[[nodiscard]] bool from_bytes(std::span<const std::uint8_t> bytes, T& value) {
    Reader reader{bytes};
    reader("", value);
    return reader.ok() && reader.rest().empty();
}

} // namespace cohort::engine::serial
