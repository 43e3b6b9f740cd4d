#pragma once

#include <string_view>

namespace cohort::game {

/// The game's button, as small as its text allows. One of a group stays lit while it is `chosen`.
bool small_button(std::string_view label, bool chosen = false);

} // namespace cohort::game
