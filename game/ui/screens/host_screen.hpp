#pragma once

#include "game/ui/widgets/forms.hpp"

namespace cohort::game {

struct OnlineOptions;

/// What must be known before a lobby opens: the host's name, and any password or server.
[[nodiscard]] FormChoice draw_host_form(OnlineOptions& online);

} // namespace cohort::game
