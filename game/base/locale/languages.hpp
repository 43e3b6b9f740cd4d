#pragma once

#include <span>
#include <string>
#include <string_view>

#include "game/base/errors/result.hpp"
#include "game/base/text/language.hpp"

namespace cohort::game {

/// English, then each language that has a sound catalogue.
[[nodiscard]] std::span<const Language> languages();

/// Chooses by code, at once and for every thread. "" and "auto" follow the player's locale.
/// On failure nothing changes, and the error names the codes that there are.
Result<> set_language(std::string_view code);

/// The first of the locale's languages that the game speaks, or else English. The locale need not
/// be installed.
[[nodiscard]] const Language& locale_language();

} // namespace cohort::game
