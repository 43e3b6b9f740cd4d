#include "game/ui/settings/last_setup.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "engine/rules/rules.hpp"
#include "game/base/files/path_text.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {
namespace {

std::optional<std::size_t> place_of(std::string_view id, const auto& entries) {
    const auto found = std::ranges::find(entries, id, &engine::Named::id);
    return found == entries.end() ? std::nullopt
                                  : std::optional<std::size_t>{found - entries.begin()};
}

std::string file_name_of(const std::string& path) {
    return to_utf8(to_path(path).filename());
}

BotScript recall_bot(const std::string& name, const std::vector<std::string>& scripts) {
    if (std::ranges::find(kBotLevels, name) != kBotLevels.end()) {
        return {name};
    }
    const auto path = std::ranges::find(scripts, name, file_name_of);
    const BotScript normal{"normal"};
    return path == scripts.end() ? normal : find_bot(*path).value_or(normal);
}

} // namespace

LastSetup remember_setup(const Plan& plan) {
    const engine::MatchSetup& setup = plan.setup;
    LastSetup last{.map = setup.map,
                   .size = setup.map_size,
                   .victory = setup.victory,
                   .reveal = setup.reveal,
                   .resources = plan.rules->start.stockpiles[setup.stockpile].id,
                   .age = setup.start_age,
                   .time_limit_seconds = setup.time_limit_ticks / engine::kTicksPerSecond,
                   .treaty_seconds = setup.treaty_ticks / engine::kTicksPerSecond,
                   .speed_percent = setup.speed_percent,
                   .max_units = setup.max_units};
    for (const engine::SeatSetup& seat : setup.seats) {
        if (last.seats.empty() || seat.controller == engine::Controller::Bot) {
            const engine::CivilisationId people = seat.civilisation;
            last.seats.push_back({seat.bot, people ? plan.rules->civilisations[people].id : "",
                                  seat.colour, seat.team, seat.handicap_percent});
        }
    }
    // A size that followed the seats goes on following them once the guests are gone.
    if (last.size == usual_size(setup.seats.size())) {
        last.size = usual_size(last.seats.size());
    }
    return last;
}

Plan recall_setup(Plan usual, const LastSetup& last, const std::vector<std::string>& scripts) {
    Plan plan = usual;
    engine::MatchSetup& setup = plan.setup;
    if (!last.seats.empty()) {
        setup.seats.resize(1);
    }
    for (std::size_t place = 0; place < last.seats.size(); ++place) {
        const LastSeat& was = last.seats[place];
        engine::SeatSetup& seat =
            place == 0 ? setup.seats.front() : add_bot(setup, recall_bot(was.bot, scripts));
        const auto people = place_of(was.civilisation, plan.rules->civilisations);
        seat.civilisation = people ? engine::CivilisationId::at(*people) : engine::CivilisationId{};
        seat.team = static_cast<std::uint8_t>(was.team);
        seat.handicap_percent = was.handicap_percent;
        if (std::ranges::count(setup.seats, was.colour, &engine::SeatSetup::colour) == 0) {
            seat.colour = static_cast<std::uint8_t>(was.colour);
        }
    }
    setup.map = last.map;
    setup.map_size = last.size;
    setup.victory = last.victory;
    setup.reveal = last.reveal;
    setup.stockpile = static_cast<std::uint8_t>(
        place_of(last.resources, plan.rules->start.stockpiles).value_or(setup.stockpile));
    setup.start_age = static_cast<engine::Age>(last.age);
    setup.time_limit_ticks = last.time_limit_seconds * engine::kTicksPerSecond;
    setup.treaty_ticks = last.treaty_seconds * engine::kTicksPerSecond;
    setup.speed_percent = last.speed_percent;
    setup.max_units = last.max_units;
    return check(plan) ? std::move(plan) : std::move(usual);
}

LastLobby remember_lobby(const net::MatchOptions& options) {
    const auto whole_ms = [](net::Duration span) {
        return static_cast<int>(std::lround(net::to_ms(span)));
    };
    return {.turn_ms = options.pinned ? whole_ms(options.pace.turn) : 0,
            .delay = options.pace.delay,
            .kick_after_seconds = whole_ms(options.kick_after) / 1000,
            .spectators = options.allow_spectators,
            .star = options.star && !options.on_server};
}

net::MatchOptions recall_lobby(const LastLobby& last) {
    net::MatchOptions options{.pinned = last.turn_ms > 0,
                              .kick_after = std::chrono::seconds{last.kick_after_seconds},
                              .allow_spectators = last.spectators,
                              .star = last.star};
    options.pace.delay = static_cast<std::uint8_t>(last.delay);
    if (options.pinned) {
        options.pace.turn = std::chrono::milliseconds{last.turn_ms};
    }
    return options;
}

void remember_script(std::vector<std::string>& scripts, const std::string& path) {
    // TOML holds nothing but UTF-8.
    if (net::tidy_text(path, path.size()) != path) {
        return;
    }
    std::erase_if(scripts, [name = file_name_of(path)](const std::string& other) {
        return file_name_of(other) == name;
    });
    scripts.insert(scripts.begin(), path);
    scripts.resize(std::min(scripts.size(), kMostScripts));
}

} // namespace cohort::game
