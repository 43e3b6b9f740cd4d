#pragma once

// A message lists its fields once, with their ranges, and that list both writes and reads it:
//
//     struct Chat {
//         bool to_allies = false;
//         std::string text;
//         void fields(auto& wire) { wire(to_allies, at_most(text, kMaxChatBytes)); }
//     };
//     Bytes bytes = encode(chat);
//     std::optional<Chat> copy = decode<Chat>(bytes);

#include "net/wire/bytes.hpp"
#include "net/wire/time.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace cohort::net {

template <class T, class Limit>
struct Bounded {
    T& item;
    Limit most;

    void fields(auto& wire) { wire.bounded(item, most); }
};

/// A field with a limit: on a number, an enumerator, a duration, or the length of anything else.
template <class T, class Limit>
[[nodiscard]] Bounded<T, Limit> at_most(T& item, Limit most) {
    return {item, most};
}

template <class T>
struct FixedWidth {
    T& item;

    void fields(auto& wire) { wire.fixed(item); }
};

/// A field that takes all of its number's bytes: for hashes, masks and ids.
template <class T>
[[nodiscard]] FixedWidth<T> fixed(T& item) {
    return {item};
}

/// The field kinds that are built from simpler ones, and so are the same in both directions.
template <class Wire>
class Fields {
public:
    void operator()(auto&&... items) { (value(items), ...); }

    /// A message, an unsigned number, a flag, or an optional, variant or array of those.
    template <class T>
    void value(T& item) {
        if constexpr (requires { item.fields(self()); }) {
            item.fields(self());
        } else if constexpr (std::same_as<T, bool>) {
            convert(item, item ? 1U : 0U, 1U);
        } else if constexpr (std::integral<T>) {
            self().number(item);
        } else if constexpr (requires { item.has_value(); }) {
            bool present = item.has_value();
            value(present);
            if (present) {
                value(item ? *item : item.emplace());
            }
        } else if constexpr (requires { item.index(); }) {
            self().variant(item);
        } else if constexpr (std::same_as<typename T::value_type, std::uint8_t>) {
            self().raw(std::span<std::uint8_t, std::tuple_size_v<T>>{item});
        } else {
            for (auto& element : item) {
                value(element);
            }
        }
    }

    template <class T, class Limit>
    void bounded(T& item, Limit most) {
        if constexpr (std::is_enum_v<T>) {
            convert(item, static_cast<unsigned>(item), static_cast<unsigned>(T{most}));
        } else if constexpr (std::integral<T>) {
            self().number(item, static_cast<T>(most));
        } else if constexpr (std::same_as<T, Duration>) {
            convert(item, static_cast<std::uint64_t>(item.count()),
                    static_cast<std::uint64_t>(T{most}.count()));
        } else if constexpr (std::same_as<T, ByteView>) {
            self().view(item, most);
        } else if constexpr (std::same_as<T, Bytes> || std::same_as<T, std::string>) {
            resize(item, most);
            self().raw({reinterpret_cast<std::uint8_t*>(item.data()), item.size()});
        } else {
            list(item, most, [this](auto& element) { this->value(element); });
        }
    }

    /// At most `most` elements, each at least a byte long and described by `each`.
    template <class List, class Each>
    void list(List& items, std::size_t most, Each each) {
        resize(items, most);
        for (auto& item : items) {
            each(item);
        }
    }

private:
    friend Wire;
    Fields() = default;

    Wire& self() { return static_cast<Wire&>(*this); }

    template <class T, class Number>
    void convert(T& item, Number number, Number most) {
        self().number(number, most);
        if constexpr (Wire::kReading) {
            item = static_cast<T>(number);
        }
    }

    void resize(auto& item, std::size_t most) {
        std::size_t count = item.size();
        self().length(count, most);
        if constexpr (Wire::kReading) {
            item.resize(count);
        }
    }
};

/// Appends fields to a buffer. A value outside its range is the caller's bug, and asserts.
class Writer : public Fields<Writer> {
public:
    static constexpr bool kReading = false;

    explicit Writer(Bytes& out) : out_{out} {}

    /// Seven bits to a byte, so that small numbers are short.
    template <std::unsigned_integral T>
    void number(T item,
                [[maybe_unused]] std::type_identity_t<T> most = std::numeric_limits<T>::max()) {
        assert(item <= most);
        std::uint64_t rest = item;
        for (; rest >= 0x80; rest >>= 7) {
            out_.push_back(static_cast<std::uint8_t>(rest | 0x80));
        }
        out_.push_back(static_cast<std::uint8_t>(rest));
    }

    /// Lowest byte first.
    template <std::unsigned_integral T>
    void fixed(T item) {
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            out_.push_back(static_cast<std::uint8_t>(item >> (8 * byte)));
        }
    }

    void raw(ByteView item) { out_.insert(out_.end(), item.begin(), item.end()); }
    void length(std::size_t count, std::size_t most) { number(count, most); }

    void view(ByteView item, std::size_t most) {
        length(item.size(), most);
        raw(item);
    }

    template <class... Messages>
    void variant(std::variant<Messages...>& item) {
        number(item.index());
        std::visit([this](auto& message) { this->value(message); }, item);
    }

    /// A rule between fields that ranges cannot express.
    void require([[maybe_unused]] bool holds) { assert(holds); }

    /// Writes a message. `fields` is not const since it also reads, but writing changes nothing.
    template <class T>
    void write(const T& message) {
        value(const_cast<T&>(message));
    }

private:
    Bytes& out_;
};

/// Reads fields from untrusted bytes. After the first fault it yields zeros, and `ok` is false.
class Reader : public Fields<Reader> {
public:
    static constexpr bool kReading = true;

    explicit Reader(ByteView in) : in_{in} {}

    template <std::unsigned_integral T>
    void number(T& item, std::type_identity_t<T> most = std::numeric_limits<T>::max()) {
        std::uint64_t sum = 0;
        std::uint8_t byte = 0x80;
        for (unsigned shift = 0; byte >= 0x80; shift += 7) {
            byte = next();
            require(shift < 63 || byte <= 1);
            sum |= std::uint64_t{byte & 0x7fU} << (shift & 63);
        }
        require(sum <= most);
        item = ok_ ? static_cast<T>(sum) : T{};
    }

    template <std::unsigned_integral T>
    void fixed(T& item) {
        std::uint64_t sum = 0;
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            sum |= std::uint64_t{next()} << (8 * byte);
        }
        item = static_cast<T>(sum);
    }

    void raw(std::span<std::uint8_t> item) { std::ranges::copy(take(item.size()), item.begin()); }

    /// A count is believed only if the bytes are there, so a short message cannot claim memory.
    void length(std::size_t& count, std::size_t most) { number(count, std::min(most, in_.size())); }

    template <class... Messages>
    void variant(std::variant<Messages...>& item) {
        std::size_t index = 0;
        number(index, sizeof...(Messages) - 1);
        std::size_t candidate = 0;
        ((candidate++ == index ? value(item.template emplace<Messages>()) : void()), ...);
    }

    void require(bool holds) {
        if (!holds) {
            ok_ = false;
            in_ = {};
        }
    }

    /// The view lasts as long as the input.
    void view(ByteView& item, std::size_t most) {
        std::size_t count = 0;
        length(count, most);
        item = take(count);
    }

    /// The next `count` bytes without a copy, or none if there are fewer.
    [[nodiscard]] ByteView take(std::size_t count) {
        require(count <= in_.size());
        const ByteView taken = in_.first(ok_ ? count : 0);
        in_ = in_.subspan(taken.size());
        return taken;
    }

    [[nodiscard]] ByteView rest() const { return in_; }
    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] bool finished() const { return ok_ && in_.empty(); }

private:
    std::uint8_t next() {
        const ByteView byte = take(1);
        return byte.empty() ? 0 : byte.front();
    }

    ByteView in_;
    bool ok_ = true;
};

/// Takes a whole message off a stream in which each follows its length. One over `most` bytes makes
/// the stream `broken` for good.
[[nodiscard]] inline std::optional<Bytes> take_frame(ByteView& stream, std::size_t most,
                                                     bool& broken) {
    constexpr std::size_t kLongestLength = 10;
    Reader reader{stream};
    std::size_t length = 0;
    reader.number(length);
    broken = broken || (reader.ok() ? length > most : stream.size() >= kLongestLength);
    const ByteView message = reader.take(length);
    if (!reader.ok() || broken) {
        return std::nullopt;
    }
    stream = reader.rest();
    return Bytes(message.begin(), message.end());
}

/// Lets `std::visit` take one lambda for each kind of message.
template <class... Handlers>
struct Cases : Handlers... {
    using Handlers::operator()...;
};

template <class T>
[[nodiscard]] Bytes encode(const T& message) {
    Bytes bytes;
    Writer{bytes}.write(message);
    return bytes;
}

/// The number that `bytes` begin with.
template <std::unsigned_integral T>
[[nodiscard]] T leading_number(ByteView bytes) {
    T number = 0;
    Reader{bytes}.fixed(number);
    return number;
}

/// The message, if the bytes are exactly one with every field in range.
template <class T>
[[nodiscard]] std::optional<T> decode(ByteView bytes) {
    std::optional<T> message{T{}};
    Reader reader{bytes};
    reader.value(*message);
    if (!reader.finished()) {
        message.reset();
    }
    return message;
}

} // namespace cohort::net
