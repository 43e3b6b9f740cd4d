#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

// A type of the simulation's state lists its fields once, and needs no header to do so:
//
//     static void fields(auto& self, auto& field) {
//         field("hp", self.hp);
//         field("order", self.order);
//     }
//
// That list drives saving (writer.hpp), loading (reader.hpp), hashing (hasher.hpp) and the readable
// dump (dump.hpp). A field is a bool, an integer of fixed width, an enum, a std::string, another
// such type, or a std::array, std::vector, InlineVector or std::optional of these. A cache is left
// out of the list. A type may also have:
//
//     bool well_formed() const;            // loading refuses a value for which it is false
//     void after_load();                   // then rebuilds the caches
//     std::uint64_t content_hash() const;  // hashed instead of the fields, if kept incrementally
//
// Loading refuses an enum's value at or past its enumerator `Count`, if it has one.

namespace cohort::engine::serial {

template <class T>
concept Scalar = std::integral<T> || std::is_enum_v<T>;

template <class T>
concept Text = requires(const T& text) { text.c_str(); };

template <class T>
concept Optional = requires(T& maybe) {
    maybe.emplace();
    maybe.has_value();
};

/// A sequence whose length is part of its value.
template <class T>
concept List = !Text<T> && requires(T& list) { list.push_back(list.back()); };

/// A sequence whose length is part of its type.
template <class T>
concept Array = requires(T& array) { array.fill(array[0]); };

template <class T, class Visitor>
concept Record =
    requires(T& record, Visitor& visitor) { std::remove_const_t<T>::fields(record, visitor); };

/// The integer behind a scalar.
template <Scalar T>
constexpr auto integer_of(T value) {
    static_assert(!std::same_as<T, char>, "the sign of char differs between platforms");
    if constexpr (std::is_enum_v<T>) {
        return static_cast<std::underlying_type_t<T>>(value);
    } else if constexpr (std::same_as<T, bool>) {
        return static_cast<unsigned char>(value);
    } else {
        return value;
    }
}

template <Scalar T>
using IntegerOf = decltype(integer_of(T{}));

/// Takes a value apart for a sink that has `integer(n)`, in the order that saves and hashes share.
template <class Sink, class T>
void take_apart(Sink& sink, const T& value) {
    if constexpr (Scalar<T>) {
        sink.integer(integer_of(value));
    } else if constexpr (Record<const T, Sink>) {
        T::fields(value, sink);
    } else if constexpr (Optional<T>) {
        sink("", value.has_value());
        if (value) {
            sink("", *value);
        }
    } else {
        static_assert(Text<T> || List<T> || Array<T>, "this type needs a `fields` list");
        if constexpr (!Array<T>) {
            sink.integer(static_cast<unsigned>(value.size()));
        }
        for (const auto& item : value) {
            if constexpr (Text<T>) {
                sink.integer(static_cast<unsigned char>(item));
            } else {
                sink("", item);
            }
        }
    }
}

} // namespace cohort::engine::serial
