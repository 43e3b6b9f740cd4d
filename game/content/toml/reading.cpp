#include "game/content/toml/reading.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "game/base/text/text.hpp"
#include "game/base/text/utf8.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMaxQuotedBytes = 48;
constexpr std::size_t kMaxListedChoices = 12;

char folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// How many letters must be added, dropped or changed to turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t change =
                diagonal + (folded(letter) == folded(to[column - 1]) ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({change, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

std::string_view likeliest(std::string_view word, Words known) {
    std::string_view best;
    std::size_t best_distance = std::min(word.size() / 2, word.size() / 4 + 1) + 1;
    for (const std::string_view candidate : known) {
        const std::size_t distance = edit_distance(word, candidate);
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

/// Short enough for a message, on one line, and not cut inside a character.
std::string excerpt(std::string_view word) {
    std::string shown{cut_to(word, kMaxQuotedBytes)};
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, '?');
    return shown.size() < word.size() ? shown + "..." : shown;
}

void expect_type(const TomlValue& value, TomlValue::Type type, std::string_view wanted) {
    if (value.type != type) {
        refuse(value.place, tr("'{}' must be {}", excerpt(value.key), wanted));
    }
}

} // namespace

void refuse(const Place& place, std::string_view cause) {
    throw ContentError{place.describe(cause)};
}

const Place& blame(const TomlValue& usual, const TomlValue* other) {
    return other != nullptr && other->place.layer > usual.place.layer ? other->place : usual.place;
}

void refuse_unknown(const Place& place, std::string_view noun, std::string_view word, Words known) {
    const std::string shown = excerpt(word);
    if (const std::string_view guess = likeliest(shown, known); !guess.empty()) {
        refuse(place, tr("unknown {} '{}'; did you mean '{}'?", noun, shown, guess));
    }
    if (!known.empty() && known.size() <= kMaxListedChoices) {
        const std::string choices = fmt::format("{}", fmt::join(known, ", "));
        refuse(place, tr("unknown {} '{}'; the choices are {}", noun, shown, choices));
    }
    refuse(place, tr("unknown {} '{}'", noun, shown));
}

std::int32_t read_whole(const TomlValue& value, std::int32_t least, std::int32_t most) {
    expect_type(value, TomlValue::Type::Number, tr("a whole number, without quotation marks"));
    if (value.number != std::floor(value.number)) {
        refuse(value.place,
               tr("'{}' must be a whole number, not {}", excerpt(value.key), value.number));
    }
    return read_scaled(value, 1, least, most);
}

std::int32_t read_scaled(const TomlValue& value, double scale, std::int32_t least,
                         std::int32_t most) {
    expect_type(value, TomlValue::Type::Number, tr("a number, without quotation marks"));
    const double scaled = std::round(value.number * scale);
    if (std::isnan(scaled) || scaled < least || scaled > most || (value.number < 0 && least >= 0)) {
        const auto shown = [&](std::int32_t end) { return std::round(end / scale * 100) / 100; };
        refuse(value.place, tr("'{}' must be from {} to {}, not {}", excerpt(value.key),
                               shown(least), shown(most), value.number));
    }
    return static_cast<std::int32_t>(scaled);
}

bool read_flag(const TomlValue& value) {
    expect_type(value, TomlValue::Type::Flag, tr("true or false, without quotation marks"));
    return value.flag;
}

const std::string& read_text(const TomlValue& value, std::size_t max_bytes) {
    expect_type(value, TomlValue::Type::Text, tr("text in quotation marks"));
    if (value.text.size() > max_bytes) {
        refuse(value.place,
               tr("'{}' is longer than the limit of {} bytes", excerpt(value.key), max_bytes));
    }
    return value.text;
}

std::size_t read_choice(const TomlValue& value, std::string_view noun, Words choices) {
    const auto found = std::ranges::find(choices, std::string_view{read_text(value)});
    if (found == choices.end()) {
        refuse_unknown(value.place, noun, value.text, choices);
    }
    return static_cast<std::size_t>(found - choices.begin());
}

std::span<const TomlValue> read_list(const TomlValue& value, std::size_t max_items) {
    if (value.type != TomlValue::Type::List) {
        return {&value, 1};
    }
    if (value.items.size() > max_items) {
        refuse(value.items[max_items].place,
               tr("'{}' has more than the limit of {} entries", excerpt(value.key), max_items));
    }
    return value.items;
}

std::span<const TomlValue> read_entries(const TomlValue& value) {
    expect_type(value, TomlValue::Type::Table, tr("a table of keys and values"));
    return value.items;
}

TomlTable::TomlTable(const TomlValue& value, Words keys) : value_{&value} {
    for (const TomlValue& entry : read_entries(value)) {
        if (std::ranges::find(keys, std::string_view{entry.key}) == keys.end()) {
            refuse_unknown(entry.place, tr("key"), entry.key, keys);
        }
    }
}

const TomlValue& TomlTable::need(std::string_view key) const {
    const TomlValue* value = find(key);
    if (value == nullptr) {
        refuse(place(), value_->key.empty()
                            ? tr("'{}' is missing", key)
                            : tr("'{}' is missing from '{}'", key, excerpt(value_->key)));
    }
    return *value;
}

std::int32_t TomlTable::whole(std::string_view key, std::int32_t least, std::int32_t most,
                              std::int32_t usual) const {
    const TomlValue* value = find(key);
    return value == nullptr ? usual : read_whole(*value, least, most);
}

std::int32_t TomlTable::scaled(std::string_view key, double scale, std::int32_t least,
                               std::int32_t most, std::int32_t usual) const {
    const TomlValue* value = find(key);
    return value == nullptr ? usual : read_scaled(*value, scale, least, most);
}

bool TomlTable::flag(std::string_view key, bool usual) const {
    const TomlValue* value = find(key);
    return value == nullptr ? usual : read_flag(*value);
}

std::string TomlTable::text(std::string_view key, std::size_t max_bytes,
                            std::string_view usual) const {
    const TomlValue* value = find(key);
    return value == nullptr ? std::string{usual} : read_text(*value, max_bytes);
}

std::span<const TomlValue> TomlTable::list(std::string_view key, std::size_t max_items) const {
    const TomlValue* value = find(key);
    return value == nullptr ? std::span<const TomlValue>{} : read_list(*value, max_items);
}

std::span<const TomlValue> TomlTable::entries(std::string_view key) const {
    const TomlValue* value = find(key);
    return value == nullptr ? std::span<const TomlValue>{} : read_entries(*value);
}

} // namespace cohort::game
