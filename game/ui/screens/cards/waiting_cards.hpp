#pragma once

#include <string_view>

namespace cohort::game {

// What stands in for a lobby that is not there yet. Each returns true if the player gives up.

/// Shown until the host answers. `hold` is why it makes the player wait, if it does.
[[nodiscard]] bool draw_connecting(std::string_view address, std::string_view hold,
                                   double waited_seconds);

/// For a guest whose host is still at the last match's end.
[[nodiscard]] bool draw_wait_for_rematch(std::string_view host_name);

} // namespace cohort::game
