#include "game/cli/match_flags.hpp"

#include <cmath>
#include <random>

#include "engine/rules/rules.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/cli/flag_values.hpp"
#include "game/content/rules_loader.hpp"
#include "game/content/scenario_loader.hpp"
#include "game/records/catalogue.hpp"

namespace cohort::game {
namespace {

engine::Tick ticks_in(double minutes) {
    return static_cast<engine::Tick>(std::lround(minutes * 60 * engine::kTicksPerSecond));
}

/// The place of `id` among the entries of one of the rules' tables.
Result<std::size_t> find_entry(const char* flag, std::string_view id, const auto& entries) {
    std::vector<std::string_view> ids;
    ids.reserve(entries.size());
    for (const engine::Named& entry : entries) {
        ids.emplace_back(entry.id);
    }
    return read_choice(id, ids).map_error(
        [&](const Error& error) { return Error{fmt::format("{}: {}", flag, error.message)}; });
}

Result<> seat_everyone(const MatchFlags& flags, int people, Plan& plan) {
    const std::vector<std::string> opponents = flags.opponents.value_or(std::vector<std::string>{});
    if (people + opponents.size() > engine::kMaxSeats) {
        return fail(tr("a match has at most {} seats, and this one would have {}",
                       int{engine::kMaxSeats}, people + opponents.size()));
    }
    for (int person = 0; person < people; ++person) {
        engine::add_seat(plan.setup, engine::Controller::Person).name = tr("Player {}", person + 1);
    }
    for (const std::string& opponent : opponents) {
        auto script = find_bot(opponent);
        if (!script) {
            return tl::unexpected{script.error()};
        }
        add_bot(plan.setup, std::move(*script));
    }
    if (flags.scenario.empty()) {
        return {};
    }
    return load_scenario(to_path(flags.scenario), *plan.rules).map([&](engine::Scenario scenario) {
        for (engine::ScenarioSeat& seat : scenario.seats) {
            seat.name = std::string{tr(seat.name.c_str())};
        }
        engine::use_scenario(plan.setup, std::move(scenario));
    });
}

Result<> apply_seat_lists(const MatchFlags& flags, Plan& plan) {
    std::vector<engine::SeatSetup>& seats = plan.setup.seats;
    for (const auto& [flag, count] :
         {std::pair{"--civ", flags.civilisations.size()}, std::pair{"--teams", flags.teams.size()},
          std::pair{"--handicap", flags.handicaps.size()}}) {
        if (count > seats.size()) {
            return fail(tr("{} names {} seats, and the match has {}", flag, count, seats.size()));
        }
    }
    for (std::size_t index = 0; index < flags.teams.size(); ++index) {
        seats[index].team = static_cast<std::uint8_t>(flags.teams[index]);
    }
    for (std::size_t index = 0; index < flags.handicaps.size(); ++index) {
        seats[index].handicap_percent = flags.handicaps[index];
    }
    for (std::size_t index = 0; index < flags.civilisations.size(); ++index) {
        if (flags.civilisations[index] == "random") {
            continue;
        }
        const auto at = find_entry("--civ", flags.civilisations[index], plan.rules->civilisations);
        if (!at) {
            return tl::unexpected{at.error()};
        }
        seats[index].civilisation = engine::CivilisationId::at(*at);
    }
    return {};
}

Result<> apply_options(const MatchFlags& flags, Plan& plan) {
    engine::MatchSetup& setup = plan.setup;
    // A scenario plays the same each time unless it is given a seed.
    setup.seed = flags.seed.value_or(setup.scenario ? 0 : std::random_device{}());
    setup.map = flags.map;
    setup.map_size = flags.size.value_or(usual_size(setup.seats.size()));
    setup.max_units = flags.max_units;
    setup.victory = flags.victory.value_or(setup.victory);
    setup.reveal = flags.reveal.value_or(setup.reveal);
    setup.start_age = static_cast<engine::Age>(flags.age);
    setup.speed_percent = flags.speed_percent;
    setup.treaty_ticks = ticks_in(flags.treaty_minutes);
    if (flags.time_limit_minutes) {
        setup.time_limit_ticks = ticks_in(*flags.time_limit_minutes);
    } else if (setup.victory == engine::Victory::Score && setup.time_limit_ticks == 0) {
        setup.time_limit_ticks = kUsualTimeLimitTicks;
    }
    if (flags.resources.empty()) {
        return {};
    }
    return find_entry("--resources", flags.resources, plan.rules->start.stockpiles)
        .map([&](std::size_t at) { setup.stockpile = static_cast<std::uint8_t>(at); });
}

} // namespace

Result<Plan> plan_from(const MatchFlags& flags, int people, std::string_view own_name) {
    auto rules = load_rules(to_path(flags.rules));
    if (!rules) {
        return tl::unexpected{rules.error()};
    }
    Plan plan{.rules = std::make_shared<const engine::Rules>(std::move(*rules))};
    return seat_everyone(flags, people, plan)
        .and_then([&] { return apply_seat_lists(flags, plan); })
        .and_then([&] { return apply_options(flags, plan); })
        .and_then([&] {
            if (!own_name.empty()) {
                plan.setup.seats.front().name = own_name;
            }
            return check(plan);
        })
        .map([&] { return std::move(plan); });
}

net::MatchOptions match_options_from(const CommandLine& command_line) {
    const NetFlags& flags = command_line.net;
    return {.pace = {.turn = net::from_ms(flags.turn_ms.value_or(engine::kTickMs)),
                     .delay = static_cast<std::uint8_t>(flags.delay)},
            .pinned = flags.turn_ms.has_value(),
            .kick_after = net::from_ms(flags.kick_after_seconds * 1000),
            .speed_percent = static_cast<std::uint16_t>(command_line.match.speed_percent),
            .allow_spectators = !flags.no_spectators,
            .star = flags.star || flags.on_server,
            .on_server = flags.on_server};
}

Result<PeerOptions> peer_options_from(const CommandLine& command_line) {
    const RunFlags& run = command_line.run;
    PeerOptions options{.watched = !run.headless,
                        .stop_at = run.stop_at,
                        .stop_when_decided = run.headless,
                        .faults = command_line.net.fault.link,
                        .corrupt_at = command_line.net.fault.desync_at,
                        .dump_folder = data_folder() / "desyncs",
                        .match_folder = automatic_folder(data_folder()),
                        .data_folder = data_folder(),
                        .record_file = to_path(run.record),
                        .consent =
                            std::make_shared<ScriptConsent>(command_line.file.trust_scripts)};
    if (run.bot.empty()) {
        return options;
    }
    return find_bot(run.bot).map([&](BotScript script) {
        options.bot = std::move(script);
        return options;
    });
}

} // namespace cohort::game
