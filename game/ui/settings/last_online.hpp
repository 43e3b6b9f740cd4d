#pragma once

#include "game/content/settings/settings.hpp"
#include "game/online/online_options.hpp"

namespace cohort::game {

/// Keeps the name and the server in the settings, if the host or join form has changed them.
void remember_name_and_server(Settings& settings, const OnlineOptions& before,
                              const OnlineOptions& after);

} // namespace cohort::game
