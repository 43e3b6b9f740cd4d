#include "game/cli/match_flags.hpp"
#include "game/cli/online.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

/// Where nobody is there to press Start, and nobody has said how many to wait for.
constexpr int kUsualPlayers = 2;

// Scripts read these two, so they are never translated.
void print_port(std::uint16_t port) {
    print_line(stdout, fmt::format("port: {}", port));
}

void print_invite(const std::string& code) {
    print_line(stdout, "invite: " + code);
}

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
                          .start_when_full = automatic,
                          .announcer = {print_port, print_invite}};
    return gather_and_play([&] { return Gathering::host(visitor, hosting); }, invocation);
}

} // namespace cohort::game
