#include "game/ui/settings/last_online.hpp"

#include "net/lobby/people.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {

void remember_name_and_server(Settings& settings, const OnlineOptions& before,
                              const OnlineOptions& after) {
    if (after.name != before.name) {
        settings.name = net::tidy_text(after.name, net::kMaxNameBytes);
    }
    if (after.server != before.server && (after.server.empty() || check_server(after.server))) {
        settings.server = after.server;
    }
}

} // namespace cohort::game
