#pragma once

#include "game/screens/forms.hpp"

namespace cohort::game {

struct Visitor;

/// What must be known before a lobby opens: the host's name, and a password if they want one.
[[nodiscard]] FormChoice draw_host_form(Visitor& visitor);

} // namespace cohort::game
