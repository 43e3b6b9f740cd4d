// Plays bots against each other, each seed twice with the seats swapped, and judges the levels.

#include <algorithm>
#include <charconv>
#include <span>

#include <fmt/core.h>

#include "game/base/files/folders.hpp"
#include "game/content/rules_loader.hpp"
#include "tests/game/bots/support/pairing.hpp"

namespace {

using namespace cohort;
using game::Pairing;
using game::Standings;

constexpr const char* kUsage =
    "usage: bench_tournament --targets FIRST_SEED [--rules DIR]\n"
    "       bench_tournament BOT BOT [--seeds FIRST-LAST] [--maps NAME,NAME...] [--minutes N]\n"
    "                        [--victory NAME] [--team-size N] [--rules DIR] [--no-swap] [--story]\n"
    "--targets plays every pairing that has a target. Each seed is played on one of the maps, in\n"
    "turn. --story prints every town every 2 minutes.\n";
constexpr std::int32_t kLargestNumber = 1'000'000'000;
constexpr std::int32_t kMostMinutes = 600;

struct Options {
    Pairing pairing;
    std::size_t bots = 0;
    bool targets = false;
    std::string rules;
};

bool read_number(std::string_view text, std::int32_t& number, std::int32_t least = 0,
                 std::int32_t most = kLargestNumber) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() && number >= least &&
           number <= most;
}

template <class Enum>
bool read_name(std::string_view name, std::span<const std::string_view> names, Enum& choice) {
    const auto found = std::ranges::find(names, name);
    choice = static_cast<Enum>(found - names.begin());
    return found != names.end();
}

bool read_maps(std::string_view names, Pairing& pairing) {
    pairing.maps.clear();
    for (std::size_t from = 0; from <= names.size();) {
        const std::size_t to = std::min(names.find(',', from), names.size());
        if (!read_name(names.substr(from, to - from), engine::kMapTypeIds,
                       pairing.maps.emplace_back())) {
            return false;
        }
        from = to + 1;
    }
    return true;
}

bool read_option(std::string_view flag, std::string_view value, Options& options) {
    Pairing& pairing = options.pairing;
    if (flag == "--seeds") {
        const std::size_t dash = value.find('-');
        return read_number(value.substr(0, dash), pairing.first_seed) &&
               read_number(value.substr(dash + 1), pairing.last_seed, pairing.first_seed);
    }
    if (flag == "--targets") {
        options.targets = true;
        return read_number(value, pairing.first_seed);
    }
    if (flag == "--rules") {
        options.rules = value;
        return true;
    }
    return (flag == "--maps" && read_maps(value, pairing)) ||
           (flag == "--victory" && read_name(value, engine::kVictoryIds, pairing.victory)) ||
           (flag == "--team-size" &&
            read_number(value, pairing.team_size, 1, engine::kMaxSeats / 2)) ||
           (flag == "--minutes" && read_number(value, pairing.minutes, 1, kMostMinutes));
}

bool read_options(std::span<char*> arguments, Options& options) {
    read_maps("plains,forest,river,highlands,arena", options.pairing);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string word = arguments[index];
        if (word == "--story") {
            options.pairing.story = true;
        } else if (word == "--no-swap") {
            options.pairing.swap = false;
        } else if (word.starts_with("--")) {
            ++index;
            if (index == arguments.size() || !read_option(word, arguments[index], options)) {
                fmt::print(stderr, "{} is unknown, or has a wrong value\n", word);
                return false;
            }
        } else if (const auto bot = game::find_bot(word)) {
            options.pairing.bots[options.bots++ % 2] = *bot;
        } else {
            fmt::print(stderr, "{}\n", bot.error().message);
            return false;
        }
    }
    return options.bots == (options.targets ? 0 : 2);
}

/// Plays the pairings, each on seeds of its own, and keeps the verdicts for the end.
class Jury {
public:
    explicit Jury(Pairing pairing) : pairing_{std::move(pairing)} {}

    void judge_mirror() {
        const Standings all = hear("hard", "hard", 200, 45);
        judge("hard against hard, % ended within 45 minutes", 100.0 * all.ended / all.matches, 95,
              100);
        for (std::size_t side = 0; side < all.sides.size(); ++side) {
            judge(fmt::format("seat {}, % won", side + 1), percent_won(all.sides[side]), 40, 60);
        }
        for (const auto& [civilisation, entrant] : all.civilisations) {
            judge(civilisation + ", % won", percent_won(entrant), 35, 65);
        }
        judge("processor seconds for 30 minutes", all.processor_seconds_for_30_minutes(), 0, 10);
    }

    void judge_pairing(const std::string& better, const std::string& worse, std::int32_t matches,
                       double least_percent) {
        const Standings all = hear(better, worse, matches, 60);
        judge(fmt::format("{} against {}, % won", better, worse), percent_won(all.bots[0]),
              least_percent, 100);
    }

    /// True if every target is met.
    bool give_verdict() {
        judge("hard's villagers, % idle in its worst match", hard_idle_percent_, 0, 5);
        judge("most orders in a minute", most_orders_, 0, 200);
        judge("minute of easy's earliest blow at a town", easy_strike_minute_, 12, 60);
        judge("scripts stopped and unit limits passed", faults_, 0, 0);
        fmt::print("{}", verdicts_);
        return all_met_;
    }

private:
    static double percent_won(const Standings::Entrant& entrant) {
        return 100.0 * entrant.wins / entrant.played;
    }

    Standings hear(const std::string& first, const std::string& second, std::int32_t matches,
                   std::int32_t minutes) {
        const auto sparring = game::assets_folder() / "../tests/bench/bots" / second;
        pairing_.bots = {
            game::find_bot(first).value(),
            game::find_bot(second.ends_with(".lua") ? sparring.string() : second).value()};
        pairing_.last_seed = pairing_.first_seed + matches / 2 - 1;
        pairing_.minutes = minutes;
        Standings standings = play(pairing_);
        pairing_.first_seed = pairing_.last_seed + 1;
        faults_ += standings.faults;
        for (std::size_t bot = 0; bot < standings.bots.size(); ++bot) {
            const Standings::Entrant& entrant = standings.bots[bot];
            most_orders_ = std::max(most_orders_, entrant.most_orders_in_a_minute);
            if (pairing_.bots[bot].name == "hard") {
                hard_idle_percent_ = std::max(hard_idle_percent_, entrant.most_idle_percent);
            } else if (pairing_.bots[bot].name == "easy" && entrant.earliest_strike_minute > 0) {
                easy_strike_minute_ = std::min(easy_strike_minute_, entrant.earliest_strike_minute);
            }
        }
        return standings;
    }

    void judge(const std::string& what, double figure, double least, double most) {
        const bool met = figure >= least && figure <= most;
        all_met_ = all_met_ && met;
        verdicts_ += fmt::format("{:<6} {:<48} {:5.1f} (from {} to {})\n", met ? "met" : "MISSED",
                                 what, figure, least, most);
    }

    Pairing pairing_;
    std::string verdicts_;
    bool all_met_ = true;
    double hard_idle_percent_ = 0;
    double easy_strike_minute_ = 60;
    std::int32_t most_orders_ = 0;
    std::int32_t faults_ = 0;
};

bool meets_targets(const Pairing& pairing) {
    Jury jury{pairing};
    jury.judge_mirror();
    jury.judge_pairing("hard", "normal", 100, 85);
    jury.judge_pairing("normal", "easy", 100, 85);
    for (const char* level : {"hard", "normal", "easy"}) {
        jury.judge_pairing(level, "idle", 50, 100);
    }
    for (const char* partner : {"rush.lua", "turtle.lua"}) {
        jury.judge_pairing("hard", partner, 20, 85);
    }
    return jury.give_verdict();
}

} // namespace

int main(int argc, char** argv) {
    Options options;
    if (!read_options(std::span{argv, static_cast<std::size_t>(argc)}.subspan(1), options)) {
        std::fputs(kUsage, stderr);
        return 2;
    }
    auto rules = game::load_rules(options.rules);
    if (!rules) {
        fmt::print(stderr, "{}\n", rules.error().message);
        return 2;
    }
    options.pairing.rules = std::make_shared<const engine::Rules>(std::move(*rules));
    return (options.targets ? meets_targets(options.pairing) : play(options.pairing).faults == 0)
               ? 0
               : 1;
}
