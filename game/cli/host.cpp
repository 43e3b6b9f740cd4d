#include "game/cli/match_flags.hpp"
#include "game/cli/online.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

/// Where nobody is there to press Start, and nobody has said how many to wait for.
constexpr int kUsualPlayers = 2;

} // namespace

Ending host(const Invocation& invocation) {
    const Visitor visitor = visitor_from(invocation);
    const bool automatic = visitor.always_ready;
    const std::optional<int> players = invocation.net.players;
    auto plan = plan_from(invocation.match, players.value_or(automatic ? kUsualPlayers : 1));
    if (!plan) {
        return Ending::bad_input(plan.error());
    }
    const Hosting hosting{.plan = std::move(*plan),
                          .options = match_options_from(invocation),
                          .fixed_seats = automatic || players,
                          .start_when_full = automatic};
    const auto open_lobby = [&] {
        auto gathering = Gathering::host(visitor, hosting);
        if (gathering) {
            // Scripts read these, so they are never translated.
            const LobbyView view = (*gathering)->view();
            print_line(stdout, fmt::format("port: {}", view.port));
            print_line(stdout, fmt::format("invite: {}", view.invite));
        }
        return gathering;
    };
    return gather_and_play(open_lobby, invocation);
}

} // namespace cohort::game
