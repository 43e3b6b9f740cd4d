// Plays two bots against each other, each seed twice with the seats swapped.

#include <algorithm>
#include <charconv>
#include <ctime>
#include <map>
#include <span>

#include <fmt/core.h>

#include "engine/world/world.hpp"
#include "tests/game/bots/support/bot_match.hpp"

namespace {

using namespace cohort;
using engine::Seat;

constexpr const char* kUsage =
    "usage: bench_tournament BOT BOT [--seeds FIRST-LAST] [--maps NAME,NAME...] [--minutes N]\n"
    "                        [--no-swap] [--story]\n"
    "Each seed is played on one of the maps, in turn. --story prints both towns every 2 minutes.\n";
constexpr std::array kDuelSeats{Seat{1}, Seat{2}};
constexpr std::int32_t kStorySeconds = 120;

struct Options {
    std::vector<game::BotScript> bots;
    std::vector<engine::MapType> maps;
    std::int32_t first_seed = 1;
    std::int32_t last_seed = 5;
    std::int32_t minutes = 45;
    bool swap = true;
    bool story = false;
};

struct Standings {
    std::int32_t matches = 0;
    std::int32_t ended = 0;
    std::int32_t faults = 0;
    std::array<std::int32_t, 2> bot_wins{};
    engine::PerSeat<std::int32_t> seat_wins;
    std::map<std::string, std::pair<std::int32_t, std::int32_t>> civilisations; ///< Won, played.
    double game_minutes = 0;
    double processor_seconds = 0;
};

bool read_number(std::string_view text, std::int32_t& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

bool read_maps(std::string_view names, Options& options) {
    for (std::size_t from = 0; from <= names.size();) {
        const std::size_t to = std::min(names.find(',', from), names.size());
        const auto* found = std::ranges::find(engine::kMapTypeIds, names.substr(from, to - from));
        if (found == engine::kMapTypeIds.end()) {
            return false;
        }
        options.maps.push_back(static_cast<engine::MapType>(found - engine::kMapTypeIds.begin()));
        from = to + 1;
    }
    return true;
}

bool read_option(std::string_view flag, std::string_view value, Options& options) {
    if (flag == "--seeds") {
        const std::size_t dash = value.find('-');
        return read_number(value.substr(0, dash), options.first_seed) &&
               read_number(value.substr(dash + 1), options.last_seed);
    }
    return flag == "--maps" ? read_maps(value, options)
                            : flag == "--minutes" && read_number(value, options.minutes);
}

bool read_options(std::span<char*> arguments, Options& options) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string word = arguments[index];
        if (word == "--story") {
            options.story = true;
        } else if (word == "--no-swap") {
            options.swap = false;
        } else if (word.starts_with("--")) {
            ++index;
            if (index == arguments.size() || !read_option(word, arguments[index], options)) {
                return false;
            }
        } else if (const auto bot = game::find_bot(word)) {
            options.bots.push_back(*bot);
        } else {
            fmt::print(stderr, "{}\n", bot.error().message);
            return false;
        }
    }
    return options.bots.size() == 2 && options.first_seed <= options.last_seed &&
           (!options.maps.empty() || read_maps("plains,forest,river,highlands,arena", options));
}

double minutes_of(engine::Tick ticks) {
    return ticks / (60.0 * engine::kTicksPerSecond);
}

void tell_story(const engine::World& world, Seat seat) {
    std::map<std::string, std::int32_t> counts;
    for (const engine::Unit& unit : world.units) {
        const engine::DepositKindId work = unit.order.deposit;
        if (unit.owner == seat) {
            ++counts[work ? "@" + (*world.rules)[work].id : world.kind(unit).id];
        }
    }
    for (const engine::Building& building : world.buildings) {
        if (building.owner == seat && !world.kind(building).wall) {
            ++counts["#" + world.kind(building).id];
        }
    }
    const engine::Player& player = world.players[seat];
    const auto& [food, wood, gold, stone] = player.stock.amounts;
    fmt::print("{:3.0f}m seat {} age {} pop {}/{} stock {}/{}/{}/{} lost {}:",
               minutes_of(world.tick), seat.number, player.advancement.age, player.population,
               player.population_cap(), food, wood, gold, stone, player.tally.units_lost);
    for (const auto& [what, count] : counts) {
        fmt::print(" {} {}", what, count);
    }
    fmt::print("\n");
}

void tell_record(const game::BotMatch& match, Seat seat, const std::string& who) {
    const game::BotMatch::Record& record = match.records[seat];
    std::string ages;
    for (const engine::Tick tick : record.ages_reached) {
        ages += fmt::format(" {:.0f}", minutes_of(tick));
    }
    const engine::Tally& tally = match.world.players[seat].tally;
    fmt::print("  {} {:<20} gathered {:5}, lost {:3}, idle {:4.1f}%, most orders/min {:3}, "
               "first raid {:4.1f}, ages{} {}\n",
               match.won(seat) ? '*' : ' ', who, tally.gathered.total(), tally.units_lost,
               100.0 * static_cast<double>(record.idle_worker_samples) /
                   static_cast<double>(std::max<std::int64_t>(record.worker_samples, 1)),
               record.most_orders_in_a_minute, minutes_of(record.first_struck), ages, record.fault);
}

void play(const Options& options, std::int32_t seed, bool swapped, Standings& standings) {
    const engine::MapType map = options.maps[(seed - options.first_seed) % options.maps.size()];
    const std::array<std::size_t, 2> seating{swapped ? 1U : 0U, swapped ? 0U : 1U};
    const std::clock_t began = std::clock();
    game::BotMatch match{game::duel_setup(seed, map),
                         {options.bots[seating[0]], options.bots[seating[1]]}};
    const engine::World& world = match.world;
    for (std::int32_t left = options.minutes * 60; left > 0 && !world.course.outcome.over();
         left -= kStorySeconds) {
        match.run_seconds(std::min(left, kStorySeconds));
        if (options.story) {
            tell_story(world, kDuelSeats[0]);
            tell_story(world, kDuelSeats[1]);
        }
    }
    const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    fmt::print("seed {} {}: {:.1f} min, {:.1f} s of CPU, peak {} units\n", seed,
               engine::kMapTypeIds[static_cast<std::size_t>(map)], minutes_of(world.tick), seconds,
               world.course.peak_units);
    for (const Seat seat : kDuelSeats) {
        const std::size_t bot = seating[seat.number - 1U];
        const std::string& civilisation =
            (*world.rules)[world.players[seat].advancement.civilisation].id;
        const std::int32_t won = match.won(seat) ? 1 : 0;
        tell_record(match, seat, options.bots[bot].name + " " + civilisation);
        standings.bot_wins[bot] += won;
        standings.seat_wins[seat] += won;
        standings.civilisations[civilisation].first += won;
        ++standings.civilisations[civilisation].second;
        standings.faults += match.records[seat].fault.empty() ? 0 : 1;
    }
    std::fflush(stdout);
    ++standings.matches;
    standings.ended += world.course.outcome.over() ? 1 : 0;
    standings.game_minutes += minutes_of(world.tick);
    standings.processor_seconds += seconds;
}

void tell_standings(const Options& options, const Standings& standings) {
    fmt::print("{} {} : {} {}; seats {} : {}; {} of {} ended; mean {:.1f} min; {:.1f} s of CPU for "
               "30 min\n",
               options.bots[0].name, standings.bot_wins[0], standings.bot_wins[1],
               options.bots[1].name, standings.seat_wins[kDuelSeats[0]],
               standings.seat_wins[kDuelSeats[1]], standings.ended, standings.matches,
               standings.game_minutes / standings.matches,
               standings.processor_seconds * 30 / standings.game_minutes);
    for (const auto& [civilisation, results] : standings.civilisations) {
        fmt::print("{} {}/{}  ", civilisation, results.first, results.second);
    }
    fmt::print("\n");
}

} // namespace

int main(int argc, char** argv) {
    Options options;
    if (!read_options(std::span{argv, static_cast<std::size_t>(argc)}.subspan(1), options)) {
        std::fputs(kUsage, stderr);
        return 2;
    }
    Standings standings;
    for (std::int32_t seed = options.first_seed; seed <= options.last_seed; ++seed) {
        play(options, seed, false, standings);
        if (options.swap) {
            play(options, seed, true, standings);
        }
    }
    tell_standings(options, standings);
    return standings.faults == 0 ? 0 : 1;
}
