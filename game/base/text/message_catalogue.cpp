#include "game/base/text/message_catalogue.hpp"

#include <cstdint>
#include <optional>
#include <set>

namespace cohort::game {
namespace {

/// The words and strings of a .mo file, which may be in either byte order, and may be damaged.
class MoFile {
public:
    explicit MoFile(std::string_view bytes) : bytes_{bytes} { big_endian_ = !is_catalogue(); }

    [[nodiscard]] bool is_catalogue() const { return word(0) == 0x950412deU; }

    [[nodiscard]] std::optional<std::uint32_t> word(std::uint64_t at) const {
        if (at + 4 > bytes_.size()) {
            return std::nullopt;
        }
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            value = value << 8U | static_cast<std::uint8_t>(bytes_[at + (big_endian_ ? i : 3 - i)]);
        }
        return value;
    }

    /// An entry of a table of lengths and offsets.
    [[nodiscard]] std::optional<std::string_view> text(std::uint64_t table,
                                                       std::uint64_t index) const {
        const auto length = word(table + 8 * index);
        const auto offset = word(table + 8 * index + 4);
        if (!length || !offset || std::uint64_t{*offset} + *length > bytes_.size()) {
            return std::nullopt;
        }
        return bytes_.substr(*offset, *length);
    }

private:
    std::string_view bytes_;
    bool big_endian_ = false;
};

/// Each `{}` as its number and format, such as "1:.1f". Nothing if fmt would refuse the pattern.
std::optional<std::set<std::string>> placeholders_of(std::string_view pattern) {
    std::set<std::string> found;
    int unnumbered = 0;
    bool numbered = false;
    for (auto at = pattern.find_first_of("{}"); at != std::string_view::npos;
         at = pattern.find_first_of("{}")) {
        pattern.remove_prefix(at);
        if (pattern.starts_with("{{") || pattern.starts_with("}}")) {
            pattern.remove_prefix(2);
            continue;
        }
        const auto end = pattern.find('}');
        if (end == 0 || end == std::string_view::npos) {
            return std::nullopt;
        }
        std::string field{pattern.substr(1, end - 1)};
        if (field.empty() || field.front() == ':') {
            field.insert(0, std::to_string(unnumbered++));
        } else {
            numbered = true;
        }
        found.insert(std::move(field));
        pattern.remove_prefix(end + 1);
    }
    return numbered && unnumbered > 0 ? std::nullopt : std::optional{found};
}

} // namespace

// Its errors stay in English: they are met while the languages are being loaded.
Result<MessageCatalogue> MessageCatalogue::parse(std::string_view bytes) {
    const MoFile file{bytes};
    const auto count = file.word(8);
    const auto originals = file.word(12);
    const auto translations = file.word(16);
    if (!file.is_catalogue() || !translations) {
        return fail("it is not a gettext catalogue");
    }
    MessageCatalogue catalogue;
    for (std::uint32_t index = 0; index < *count; ++index) {
        const auto english = file.text(*originals, index);
        const auto translation = file.text(*translations, index);
        if (!english || !translation) {
            return fail("it is cut short or damaged");
        }
        if (english->empty()) {
            catalogue.header_ = *translation;
        } else if (!translation->empty() && fits(*english, *translation)) {
            catalogue.entries_.emplace(*english, *translation);
        }
    }
    return catalogue;
}

std::string MessageCatalogue::key_of(std::string_view context, std::string_view english) {
    return std::string{context}.append(1, '\x04').append(english);
}

bool MessageCatalogue::fits(std::string_view english, std::string_view translation) {
    return placeholders_of(english) == placeholders_of(translation);
}

const char* MessageCatalogue::find(std::string_view key) const {
    const auto entry = entries_.find(key);
    return entry != entries_.end() ? entry->second.c_str() : nullptr;
}

std::string MessageCatalogue::field(std::string_view name) const {
    const std::string lines = '\n' + header_;
    const std::string start = '\n' + std::string{name} + ": ";
    const auto at = lines.find(start);
    if (at == std::string::npos) {
        return {};
    }
    const auto from = at + start.size();
    return lines.substr(from, lines.find('\n', from) - from);
}

} // namespace cohort::game
