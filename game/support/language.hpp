#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "game/support/result.hpp"

namespace cohort::game {

class Catalogue;

/// A language that the game speaks.
struct Language {
    std::string code; ///< Such as "ja".
    std::string name; ///< In its own words, for a list to choose from.
    std::shared_ptr<const Catalogue> catalogue;
};

/// English, then each language that has a sound catalogue.
[[nodiscard]] std::span<const Language> languages();

/// What `tr` answers in. It is English until another is chosen.
[[nodiscard]] const Language& language();

/// Chooses by code, at once and for every thread. "" and "auto" follow the player's locale.
/// On failure nothing changes, and the error names the codes that there are.
Result<> set_language(std::string_view code);

/// The first of the locale's languages that the game speaks, or else English. The locale need not
/// be installed.
[[nodiscard]] const Language& locale_language();

} // namespace cohort::game
