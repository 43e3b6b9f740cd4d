#pragma once

#include "engine/serial/fields.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace cohort::engine::serial {

/// Writes a value as lines like `units[3].order.type = 2`. A long list of numbers takes a line for
/// every 32 of them, named for the first.
class Dumper {
public:
    template <class T>
    void operator()(std::string_view name, const T& value) {
        const std::size_t outer = enter(name);
        write(value);
        path_.resize(outer);
    }

    [[nodiscard]] std::string take() { return std::move(text_); }

private:
    static constexpr std::size_t kNumbersPerLine = 32;

    template <class T>
    void write(const T& value) {
        if constexpr (Scalar<T>) {
            line(std::to_string(integer_of(value)));
        } else if constexpr (Record<const T, Dumper>) {
            T::fields(value, *this);
        } else if constexpr (Text<T>) {
            line(value);
        } else if constexpr (Optional<T>) {
            value ? write(*value) : line("none");
        } else {
            if constexpr (List<T>) {
                (*this)("size", value.size());
            }
            write_items(value);
        }
    }

    template <class T>
    void write_items(const T& items) {
        for (std::size_t index = 0; index < items.size();) {
            const std::size_t outer = enter('[' + std::to_string(index) + ']');
            if constexpr (Scalar<typename T::value_type>) {
                const std::size_t per_line = items.size() > kNumbersPerLine ? kNumbersPerLine : 1;
                const std::size_t end = std::min<std::size_t>(index + per_line, items.size());
                std::string numbers;
                for (; index < end; ++index) {
                    numbers +=
                        (numbers.empty() ? "" : " ") + std::to_string(integer_of(items[index]));
                }
                line(numbers);
            } else {
                write(items[index++]);
            }
            path_.resize(outer);
        }
    }

    /// Extends the path, and returns how long it was.
    std::size_t enter(std::string_view name);
    void line(std::string_view value);

    std::string path_;
    std::string text_;
};

template <class T>
[[nodiscard]] std::string dump(const T& value) {
    Dumper dumper;
    dumper("", value);
    return dumper.take();
}

/// The first field in which two values differ.
struct Difference {
    std::string field; ///< Its whole path, such as `units[3].hp`.
    std::string ours;
    std::string theirs;
};

/// Compares two dumps; nothing if they are equal.
[[nodiscard]] std::optional<Difference> first_difference(std::string_view ours,
                                                         std::string_view theirs);

} // namespace cohort::engine::serial
