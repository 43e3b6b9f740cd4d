#pragma once

#include <memory>
#include <string>

namespace cohort::game {

class MessageCatalogue;

/// A language that the game speaks.
struct Language {
    std::string code; ///< Such as "ja".
    std::string name; ///< In its own words, for a list to choose from.
    std::shared_ptr<const MessageCatalogue> catalogue;
};

[[nodiscard]] const Language& english_language();

/// What `tr` answers in. It is English until another is chosen.
[[nodiscard]] const Language& language();

/// At once, and for every thread. The language must last as long as the program.
void use_language(const Language& chosen);

} // namespace cohort::game
