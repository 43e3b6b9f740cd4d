#pragma once

#include "game/screens/forms.hpp"

namespace cohort::game {

struct Visitor;

/// What must be known before a lobby opens: the host's name, and any password or server.
[[nodiscard]] FormChoice draw_host_form(Visitor& visitor);

} // namespace cohort::game
