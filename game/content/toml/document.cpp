#include "game/content/toml/document.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include <toml++/toml.h>

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr int kMaxKeyParts = 16;

std::size_t newlines_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

/// The offset of the last character of the comment or string that opens at `start`.
std::size_t end_of_quoted(std::string_view text, std::size_t start) {
    const char opener = text[start];
    const std::string triple(3, opener);
    const bool many_lines = opener != '#' && text.substr(start).starts_with(triple);
    std::size_t at = start + (many_lines ? triple.size() : 1);
    for (; at < text.size(); ++at) {
        if (opener == '"' && text[at] == '\\') {
            ++at;
        } else if (many_lines && text.substr(at).starts_with(triple)) {
            return std::min(text.find_first_not_of(opener, at), text.size()) - 1;
        } else if (!many_lines && (text[at] == '\n' || (opener != '#' && text[at] == opener))) {
            break;
        }
    }
    return at;
}

/// toml++ recurses once for each part of a dotted key, with no limit.
std::optional<std::size_t> find_deep_key(std::string_view text) {
    int parts = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '#' || letter == '"' || letter == '\'') {
            at = end_of_quoted(text, at);
            parts = letter == '#' ? 1 : parts;
        } else if (letter == '\n' || letter == ',' || letter == '=') {
            parts = 1;
        } else if (letter == '.' && ++parts > kMaxKeyParts) {
            return at;
        }
    }
    return std::nullopt;
}

TomlValue convert(const toml::node& node, std::string_view key, const Place& file);

void convert_table(const toml::table& table, TomlValue& value) {
    // toml++ sorts keys by name, but the order of kinds is the order of their file.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, node] : table) {
        entries.emplace_back(&key, &node);
    }
    std::ranges::sort(entries, {}, [](const auto& entry) {
        const toml::source_position begin = entry.second->source().begin;
        return std::tuple{begin.line, begin.column, entry.first->str()};
    });
    for (const auto& [key, node] : entries) {
        value.items.push_back(convert(*node, key->str(), value.place));
    }
}

TomlValue convert(const toml::node& node, std::string_view key, const Place& file) {
    TomlValue value;
    value.key = key;
    value.place = {file.file, std::max<std::size_t>(1, node.source().begin.line), file.layer};
    if (const auto* table = node.as_table()) {
        convert_table(*table, value);
    } else if (const auto* list = node.as_array()) {
        value.type = TomlValue::Type::List;
        value.items.reserve(list->size());
        for (const toml::node& item : *list) {
            value.items.push_back(convert(item, key, file));
        }
    } else if (const auto* text = node.as_string()) {
        value.type = TomlValue::Type::Text;
        value.text = text->get();
        const std::size_t lines = node.source().end.line - node.source().begin.line;
        value.text_line = value.place.line + (lines > newlines_in(value.text) ? 1 : 0);
        value.text_lines = value.place.line + lines + 1 - value.text_line;
    } else if (const auto* whole = node.as_integer()) {
        value.type = TomlValue::Type::Number;
        value.number = static_cast<double>(whole->get());
    } else if (const auto* real = node.as_floating_point()) {
        value.type = TomlValue::Type::Number;
        value.number = real->get();
    } else if (const auto* flag = node.as_boolean()) {
        value.type = TomlValue::Type::Flag;
        value.flag = flag->get();
    } else {
        value.type = TomlValue::Type::Date;
    }
    return value;
}

} // namespace

std::string Place::describe(std::string_view cause) const {
    return fmt::format("{}:{}: {}", *file, line, cause);
}

const TomlValue* TomlValue::find(std::string_view wanted) const {
    const auto found = std::ranges::find(items, wanted, &TomlValue::key);
    return type != Type::Table || found == items.end() ? nullptr : &*found;
}

TomlValue* TomlValue::find(std::string_view wanted) {
    return const_cast<TomlValue*>(std::as_const(*this).find(wanted));
}

std::string with_plain_lines(std::string_view text) {
    while (text.starts_with(kByteOrderMark)) {
        text.remove_prefix(kByteOrderMark.size());
    }
    std::string plain;
    plain.reserve(text.size());
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') {
            plain += letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    return plain;
}

Result<TomlValue> parse_toml(std::string_view text, std::string file, std::size_t layer) {
    Place place{.file = std::make_shared<const std::string>(std::move(file)), .layer = layer};
    const std::string plain = with_plain_lines(text);
    const auto fail_at = [&](std::size_t offset, std::string_view cause) {
        place.line = 1 + newlines_in(std::string_view{plain}.substr(0, offset));
        return fail(place.describe(cause));
    };
    const char* const not_utf8 = tr("this is not UTF-8 text; save the file as UTF-8");
    if (const std::size_t zero = plain.find('\0'); zero != std::string::npos) {
        return fail_at(zero, not_utf8);
    }
    if (const auto offset = find_deep_key(plain)) {
        return fail_at(*offset, tr("too many dots outside quotation marks"));
    }
    try {
        return convert(toml::parse(plain), "", place);
    } catch (const toml::parse_error& error) {
        place.line = std::max<std::size_t>(1, error.source().begin.line);
        const bool encoding = error.description().find("utf-8") != std::string_view::npos;
        return fail(place.describe(encoding ? not_utf8 : error.description()));
    }
}

Result<TomlValue> load_toml(const std::filesystem::path& path, std::size_t layer) {
    return read_text_file(path, kMaxDataFileBytes).and_then([&](const std::string& text) {
        return parse_toml(text, to_utf8(path), layer);
    });
}

void lay_over(TomlValue& lower, TomlValue upper) {
    if (lower.type != TomlValue::Type::Table || upper.type != TomlValue::Type::Table) {
        lower = std::move(upper);
        return;
    }
    // What is missing from a merged table is for the later file to add.
    lower.place = upper.place;
    lower.key = std::move(upper.key);
    const auto old_items = static_cast<std::ptrdiff_t>(lower.items.size());
    for (TomlValue& item : upper.items) {
        const auto old_end = lower.items.begin() + old_items;
        const auto old = std::ranges::find(lower.items.begin(), old_end, item.key, &TomlValue::key);
        if (old == old_end) {
            lower.items.push_back(std::move(item));
        } else {
            lay_over(*old, std::move(item));
        }
    }
}

} // namespace cohort::game
