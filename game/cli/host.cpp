#include "game/base/text/text.hpp"
#include "game/cli/match_flags.hpp"
#include "game/cli/online.hpp"
#include "game/cli/replay.hpp"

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

RunResult host(const CommandLine& command_line) {
    if (command_line.net.on_server && command_line.net.server.empty()) {
        return RunResult::bad_input({tr("--on-server needs --server, to say which")});
    }
    const OnlineOptions online = online_options_from(command_line);
    const bool automatic = online.always_ready;
    const std::optional<int> players = command_line.net.players;
    auto plan = command_line.file.path.empty()
                    ? plan_from(command_line.match, players.value_or(automatic ? kUsualPlayers : 1))
                    : loaded_plan(command_line, true);
    if (!plan) {
        return RunResult::bad_input(plan.error());
    }
    const auto people = std::ranges::count(plan->setup.seats, engine::Controller::Person,
                                           &engine::SeatSetup::controller);
    if (plan->resumed && players > people) {
        return RunResult::bad_input(
            {tr("--players: the saved match has seats for {} people, not {}", people, *players)});
    }
    const Hosting hosting{.plan = std::move(*plan),
                          .options = match_options_from(command_line),
                          .fixed_seats = automatic || players,
                          .start_when_full = automatic,
                          .wait_for = static_cast<std::size_t>(players.value_or(0)),
                          .invite_callbacks = {print_port, print_invite}};
    return play_online([&] { return LobbyJob::host(online, hosting); }, command_line);
}

} // namespace cohort::game
