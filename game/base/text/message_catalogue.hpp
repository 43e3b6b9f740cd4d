#pragma once

#include <map>
#include <string>
#include <string_view>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// One language's translations, as gettext's msgfmt compiles them.
class MessageCatalogue {
public:
    /// By their English, or by `key_of`.
    using Entries = std::map<std::string, std::string, std::less<>>;

    /// Reads the bytes of a .mo file, leaving out each translation that does not fit its English.
    [[nodiscard]] static Result<MessageCatalogue> parse(std::string_view bytes);

    /// What an entry with a context is found by.
    [[nodiscard]] static std::string key_of(std::string_view context, std::string_view english);

    /// Whether both hold the same `{}` with the same formats. They may be numbered to reorder them.
    [[nodiscard]] static bool fits(std::string_view english, std::string_view translation);

    /// Null if it is not translated.
    [[nodiscard]] const char* find(std::string_view key) const;
    /// A field of the header, or nothing.
    [[nodiscard]] std::string field(std::string_view name) const;
    [[nodiscard]] const Entries& entries() const { return entries_; }

private:
    std::string header_;
    Entries entries_;
};

} // namespace cohort::game
