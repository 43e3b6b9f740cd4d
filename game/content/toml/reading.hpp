#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "game/base/errors/result.hpp"
#include "game/content/toml/document.hpp"

// Checked reading of TOML values. Each function throws a `ContentError` at the first thing wrong,
// so that a reader is a plain list of keys; `catch_content_error` turns that into a `Result` at the
// top.
namespace cohort::game {

using Words = std::span<const std::string_view>;

/// Something wrong in a file: its name, the line and the cause.
struct ContentError {
    std::string message;
};

template <class Read>
[[nodiscard]] Result<std::invoke_result_t<Read>> catch_content_error(Read&& read) {
    try {
        return read();
    } catch (const ContentError& error) {
        return fail(error.message);
    }
}

[[noreturn]] void refuse(const Place& place, std::string_view cause);

/// Which of two values that contradict each other is to blame: `usual`, unless `other` is there and
/// comes from a later file. What a mod has not touched is not its author's mistake.
[[nodiscard]] const Place& blame(const TomlValue& usual, const TomlValue* other);

/// Refuses `word`, which should be a `noun`, and suggests the likeliest of the `known` ones.
[[noreturn]] void refuse_unknown(const Place& place, std::string_view noun, std::string_view word,
                                 Words known);

/// A whole number between both ends. 5.0 counts as 5.
[[nodiscard]] std::int32_t read_whole(const TomlValue& value, std::int32_t least,
                                      std::int32_t most);

/// A number times `scale`, to the nearest whole. The ends are scaled already.
[[nodiscard]] std::int32_t read_scaled(const TomlValue& value, double scale, std::int32_t least,
                                       std::int32_t most);

[[nodiscard]] bool read_flag(const TomlValue& value);
[[nodiscard]] const std::string& read_text(const TomlValue& value,
                                           std::size_t max_bytes = kMaxDataFileBytes);

/// Which of the `choices` the text is.
[[nodiscard]] std::size_t read_choice(const TomlValue& value, std::string_view noun, Words choices);

/// The items of a list. Any other value counts as a list of one.
[[nodiscard]] std::span<const TomlValue> read_list(const TomlValue& value, std::size_t max_items);

/// The entries of a table whose keys are the writer's own.
[[nodiscard]] std::span<const TomlValue> read_entries(const TomlValue& value);

/// A table with a fixed set of keys. It refuses any other before anything is read, since a key
/// that seems to be missing is most often misspelt.
class TomlTable {
public:
    TomlTable(const TomlValue& value, Words keys);
    TomlTable(const TomlValue& value, std::initializer_list<std::string_view> keys)
        : TomlTable{value, Words{keys.begin(), keys.size()}} {}

    [[nodiscard]] const Place& place() const { return value_->place; }
    [[nodiscard]] const std::string& key() const { return value_->key; }
    [[nodiscard]] const TomlValue* find(std::string_view key) const { return value_->find(key); }
    [[nodiscard]] const TomlValue& need(std::string_view key) const;

    // These give `usual`, or nothing, for a key that is left out.
    [[nodiscard]] std::int32_t whole(std::string_view key, std::int32_t least, std::int32_t most,
                                     std::int32_t usual) const;
    [[nodiscard]] std::int32_t scaled(std::string_view key, double scale, std::int32_t least,
                                      std::int32_t most, std::int32_t usual) const;
    [[nodiscard]] bool flag(std::string_view key, bool usual = false) const;
    [[nodiscard]] std::string text(std::string_view key, std::size_t max_bytes,
                                   std::string_view usual = {}) const;
    [[nodiscard]] std::span<const TomlValue> list(std::string_view key,
                                                  std::size_t max_items) const;
    [[nodiscard]] std::span<const TomlValue> entries(std::string_view key) const;

    /// `choices` are in the order of the enum.
    template <class Enum>
    [[nodiscard]] Enum choice(std::string_view key, Words choices, Enum usual) const {
        const TomlValue* value = find(key);
        return value == nullptr ? usual : static_cast<Enum>(read_choice(*value, key, choices));
    }

private:
    const TomlValue* value_;
};

} // namespace cohort::game
