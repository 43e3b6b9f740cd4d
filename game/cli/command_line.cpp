#include "game/cli/command_line.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include "engine/rules/limits.hpp"
#include "game/base/locale/languages.hpp"
#include "game/base/text/text.hpp"
#include "game/base/version.hpp"
#include "game/cli/flag_values.hpp"
#include "game/online/online_options.hpp"
#include "net/session/roster.hpp"

namespace cohort::game {
namespace {

namespace limits = engine::limits;

constexpr double kLongestMatchMinutes = limits::kMatchSeconds / 60.0;

/// Declares the flags of one heading of a command's help.
struct FlagGroup {
    using Reader = std::function<Result<>(const std::string&)>;

    CLI::App& command;
    std::string heading;

    CLI::Option* value(const std::string& name, const char* shape, const char* help,
                       Reader read) const {
        const auto take = [name, read = std::move(read)](const std::string& text) {
            if (const Result<> taken = read(text); !taken) {
                throw CLI::ValidationError{name, taken.error().message};
            }
        };
        return command.add_option_function<std::string>(name, take, tr(help))
            ->type_name(shape)
            ->group(tr(heading.c_str()));
    }

    CLI::Option* flag(const std::string& name, bool& into, const char* help) const {
        return command.add_flag(name, into, tr(help))->group(tr(heading.c_str()));
    }
};

FlagGroup::Reader any_text(std::string& into) {
    return [&into](const std::string& text) -> Result<> {
        into = text;
        return {};
    };
}

FlagGroup::Reader some_text(std::string& into) {
    return [&into](const std::string& text) -> Result<> {
        into = text;
        return text.empty() ? Result<>{fail(tr("it cannot be empty"))} : Result<>{};
    };
}

FlagGroup::Reader whole(auto& into, std::int64_t least, std::int64_t most) {
    return [&into, least, most](const std::string& text) {
        return read_whole(text, least, most).map([&](std::int64_t value) { into = value; });
    };
}

FlagGroup::Reader number(auto& into, double least, double most) {
    return [&into, least, most](const std::string& text) {
        return read_number(text, least, most).map([&](double value) { into = value; });
    };
}

template <class Enum>
FlagGroup::Reader choice(auto& into, std::span<const std::string_view> ids) {
    return [&into, ids](const std::string& text) {
        return read_choice(text, ids).map([&](std::size_t at) { into = static_cast<Enum>(at); });
    };
}

FlagGroup::Reader parsed(auto& into, auto read) {
    return [&into, read](const std::string& text) {
        return read(text).map([&](auto value) { into = std::move(value); });
    };
}

FlagGroup::Reader wholes(std::vector<int>& into, std::int64_t least, std::int64_t most) {
    return [&into, least, most](const std::string& text) {
        return read_list(text).and_then([&](const std::vector<std::string>& items) -> Result<> {
            for (const std::string& item : items) {
                if (Result<> read = whole(into.emplace_back(), least, most)(item); !read) {
                    return read;
                }
            }
            return {};
        });
    };
}

void add_match_flags(CLI::App& command, MatchFlags& into) {
    const FlagGroup add{command, tr_noop("The match")};
    add.value("--ai", "LEVEL,...", "Opponents: easy, normal, hard, idle or a .lua file",
              parsed(into.opponents, read_list));
    add.value("--seed", "N", "Decides the map and all chance", parsed(into.seed, read_seed));
    add.value("--map", "NAME", "plains, forest, river, highlands or arena",
              choice<engine::MapType>(into.map, engine::kMapTypeIds));
    add.value("--size", "NAME", "small, medium or large (by the number of seats)",
              choice<engine::MapSize>(into.size, engine::kMapSizeIds));
    add.value("--max-units", "N", "On the whole map, shared equally between seats (250)",
              whole(into.max_units, 1, limits::kMatchUnits));
    add.value("--scenario", "FILE", "Play a scenario in place of a generated map",
              some_text(into.scenario));
    add.value("--rules", "DIR", "Lay this folder's rules over the game's", some_text(into.rules));
    add.value("--victory", "NAME", "conquest, wonder, regicide, score or none",
              choice<engine::Victory>(into.victory, engine::kVictoryIds));
    add.value("--time-limit", "MINUTES", "The best score wins then",
              number(into.time_limit_minutes, 0, kLongestMatchMinutes));
    add.value("--treaty", "MINUTES", "Nobody can be hurt until then",
              number(into.treaty_minutes, 0, kLongestMatchMinutes));
    add.value("--resources", "NAME", "One of the rules' starting stockpiles",
              some_text(into.resources));
    add.value("--age", "N", "The starting age (1)", whole(into.age, 1, limits::kAges));
    add.value("--reveal", "NAME", "normal, explored or all",
              choice<engine::Reveal>(into.reveal, engine::kRevealIds));
    add.value("--speed", "PERCENT", "How fast the game clock runs (100)",
              whole(into.speed_percent, limits::kMinSpeedPercent, limits::kMaxSpeedPercent));
    add.value("--civ", "NAME,...", "Each seat's civilisation, or random",
              parsed(into.civilisations, read_list));
    add.value("--teams", "N,...", "Each seat's team; 0 is on its own",
              wholes(into.teams, 0, engine::kMaxSeats));
    add.value("--handicap", "PERCENT,...", "Each seat's handicap; above 100 helps",
              wholes(into.handicaps, limits::kMinHandicapPercent, limits::kMaxHandicapPercent));
}

CLI::Option* add_trust_flag(const FlagGroup& add, FileFlags& into) {
    return add.flag("--trust-scripts", into.trust_scripts,
                    "Run bot scripts that came from someone else");
}

std::vector<CLI::Option*> add_file_flags(const FlagGroup& add, FileFlags& into) {
    return {add.value("--from", "SECONDS", "Begin when the file's game clock reads this",
                      parsed(into.from, read_game_time)),
            add.value("--seat", "N", "Take over this seat", whole(into.seat, 1, engine::kMaxSeats)),
            add.flag("--salvage", into.salvage, "Open a damaged file as far as it is whole"),
            add_trust_flag(add, into)};
}

/// After the match's flags.
void add_load_flags(CLI::App& command, FileFlags& into) {
    const FlagGroup add{command, tr_noop("A saved match")};
    CLI::Option* load =
        add.value("--load", "FILE", "Go on from a match file", some_text(into.path));
    CLI::Option* speed = command.get_option("--speed");
    speed->each([&into](const std::string& text) {
        std::ignore =
            whole(into.speed_percent, limits::kMinSpeedPercent, limits::kMaxSpeedPercent)(text);
    });
    for (CLI::Option* option : add_file_flags(add, into)) {
        option->needs(load);
    }
}

void add_replay_flags(CLI::App& command, FileFlags& into) {
    command.add_option("file", into.path, tr("A match file"))->required();
    const FlagGroup add{command, tr_noop("The replay")};
    add.flag("--verify", into.verify, "Simulate it with no window, and check every stored hash");
    add_file_flags(add, into);
}

/// What even the menu and a solo match take.
void add_player_flags(CLI::App& command, NetFlags& into) {
    const FlagGroup add{command, tr_noop("The network")};
    add.flag("--local", into.local, "Talk to this machine alone");
    add.value("--name", "TEXT", "Your name", any_text(into.name));
}

void add_net_flags(CLI::App& command, NetFlags& into) {
    add_player_flags(command, into);
    const FlagGroup add{command, tr_noop("The network")};
    add.value("--port", "N", "The UDP port to use (a host takes 28800, or the next free one)",
              whole(into.port, 0, UINT16_MAX));
    add.flag("--no-upnp", into.no_upnp, "Ask no router for a port");
    add.value("--password", "TEXT", "The match's password", any_text(into.password));
    add.value("--server", "ADDR",
              "HOST[:PORT] of a cohort serve, which lists, introduces and relays",
              [&into](const std::string& text) { return check_server(into.server = text); });
    add.value("--fault", "LIST",
              "Faults on purpose: delay=MS,jitter=MS,loss=PERCENT,desync=SECONDS",
              parsed(into.fault, read_faults));
}

void add_host_flags(CLI::App& command, NetFlags& into) {
    const FlagGroup add{command, tr_noop("Hosting")};
    add.value("--players", "N",
              "People, you included; with --bot or --headless, start once all are in",
              whole(into.players, 1, engine::kMaxSeats));
    add.flag("--open", into.open, "Admit callers from outside who have no invite code");
    add.flag("--unlisted", into.unlisted, "Stay out of the server's public list");
    add.flag("--no-spectators", into.no_spectators, "Let nobody watch");
    add.value("--turn-ms", "auto|N", "The length of a turn: adapting, or pinned (auto)",
              [&into](const std::string& text) -> Result<> {
                  const auto longest = static_cast<int>(net::to_ms(net::kLongestTurn));
                  if (text == "auto" || (whole(into.turn_ms, engine::kTickMs, longest)(text) &&
                                         *into.turn_ms % engine::kTickMs == 0)) {
                      return {};
                  }
                  return fail(tr("expected auto or a multiple of {} up to {}, not '{}'",
                                 engine::kTickMs, longest, text));
              });
    add.value("--delay", "N", "How many turns ahead a command is stamped (2)",
              whole(into.delay, 1, net::kMaxDelay));
    add.value("--kick-after", "SECONDS", "How long to wait for a silent player; 0 is for ever (10)",
              number(into.kick_after_seconds, 0, net::to_ms(net::kLongestKickAfter) / 1000));
    add.flag("--star", into.star, "Run the match through this game, so one bad link stalls nobody");
    add.flag("--on-server", into.on_server, "Have the --server run the match, as a star");
}

void add_join_flags(CLI::App& command, NetFlags& into) {
    // A code that was pasted with spaces in it comes as several words.
    const auto join_words = [&into](const std::vector<std::string>& words) {
        into.target = fmt::format("{}", fmt::join(words, " "));
    };
    command.add_option_function<std::vector<std::string>>(
        "target", join_words,
        tr("HOST[:PORT] of any member, or an invite code; with none, a game is looked for"));
    FlagGroup{command, tr_noop("Joining")}.flag("--spectate", into.spectate,
                                                "Watch rather than play");
}

void add_window_flags(CLI::App& command, RunFlags& into) {
    const FlagGroup add{command, tr_noop("This run")};
    add.value("--window", "WxH", "The window's size (as it was last time)",
              [&into](const std::string& text) {
                  return read_window_size(text).map(
                      [&](auto size) { std::tie(into.window_width, into.window_height) = size; });
              });
    add.value("--lang", "en|ja", "The language (that of the settings, or else of the locale)",
              [&into](const std::string& code) { return set_language(into.language = code); });
    add.flag("--overlay", into.overlay, "Show the network overlay (F3)");
    add.value("--screenshot", "FILE", "Save the last frame as a PNG", some_text(into.screenshot));
    add.value("--report", "FILE", "Write a JSON report at the end", some_text(into.report));
}

void add_run_flags(CLI::App& command, RunFlags& into) {
    add_window_flags(command, into);
    const FlagGroup add{command, tr_noop("This run")};
    add.flag("--headless", into.headless, "No window; solo play runs as fast as it can");
    add.value("--bot", "LEVEL", "A bot plays your seat", some_text(into.bot));
    add.value("--record", "FILE", "Write the match there too, as it runs", some_text(into.record));
    add.value("--seconds", "N", "Stop when the game clock reads N",
              parsed(into.stop_at, read_game_time));
}

void add_serve_flags(CLI::App& command, CommandLine& into) {
    const FlagGroup add{command, tr_noop("Serving")};
    add.flag("--local", into.net.local, "Talk to this machine alone");
    add.value("--port", "N", "The UDP port to use (28800)", whole(into.net.port, 0, UINT16_MAX));
    add.value("--max-lobbies", "N", "Lobbies and matches at once (1000)",
              whole(into.serve.max_lobbies, 1, 100'000));
    add.value("--max-per-address", "N", "Players from one IP address (64)",
              whole(into.serve.max_per_address, 1, 100'000));
    add.value("--max-memory", "MIB", "Memory for players and matches (128)",
              whole(into.serve.max_memory_mib, 1, 4000));
}

CLI::App& add_command(CLI::App& program, const char* name, const char* help, CommandLine& into,
                      CommandLine::Verb verb) {
    CLI::App& command = *program.add_subcommand(name, tr(help));
    command.get_help_ptr()->group(tr("Options"));
    command.set_version_flag("--version", program.version(), tr("Print the version and exit"));
    command.callback([&into, verb] { into.verb = verb; });
    return command;
}

void add_commands(CLI::App& program, CommandLine& into) {
    using enum CommandLine::Verb;
    CLI::App& play = add_command(program, "play", "A match on this machine", into, Play);
    add_match_flags(play, into.match);
    add_load_flags(play, into.file);
    add_player_flags(play, into.net);
    add_run_flags(play, into.run);

    CLI::App& host = add_command(program, "host", "A match that others join", into, Host);
    add_host_flags(host, into.net);
    add_match_flags(host, into.match);
    add_load_flags(host, into.file);
    add_net_flags(host, into.net);
    add_run_flags(host, into.run);

    CLI::App& join = add_command(program, "join", "Join, rejoin or watch a match", into, Join);
    add_join_flags(join, into.net);
    add_trust_flag({join, tr_noop("Joining")}, into.file);
    add_net_flags(join, into.net);
    add_run_flags(join, into.run);

    add_serve_flags(
        add_command(program, "serve", "A server that lists, relays and runs matches", into, Serve),
        into);

    CLI::App& replay = add_command(program, "replay", "Watch or check a match file", into, Replay);
    add_replay_flags(replay, into.file);
    add_player_flags(replay, into.net);
    add_run_flags(replay, into.run);
}

/// One of the match's flags that was given beside `--load`, and can have no effect.
std::optional<std::string> flag_against_load(const CLI::App& program) {
    for (const CLI::App* command : program.get_subcommands()) {
        const CLI::Option* load = command->get_option_no_throw("--load");
        if (load == nullptr || load->count() == 0) {
            continue;
        }
        for (const CLI::Option* option : command->get_options()) {
            std::string name = option->get_name();
            if (option->count() > 0 && name != "--ai" && name != "--speed" &&
                option->get_group() == command->get_option("--map")->get_group()) {
                return name;
            }
        }
    }
    return std::nullopt;
}

Result<CommandLine> check_together(CommandLine command_line) {
    if (command_line.file.verify && (command_line.file.seat || !command_line.run.bot.empty())) {
        return fail(tr("--verify checks what was played, so it cannot go with --seat or --bot"));
    }
    command_line.run.headless |= command_line.file.verify;
    if (command_line.run.headless && !command_line.run.screenshot.empty()) {
        return fail(tr("--screenshot needs a window, so it cannot go with --headless"));
    }
    if (command_line.net.spectate && !command_line.run.bot.empty()) {
        return fail(tr("--bot plays a seat, so it cannot go with --spectate"));
    }
    return command_line;
}

} // namespace

Result<CommandLine> read_command_line(std::vector<std::string> words) {
    CommandLine command_line;
    CLI::App program{
        tr("Cohort, a real-time strategy game. With no command, it opens the main menu."),
        "cohort"};
    program.get_formatter()->label("Usage", tr("Usage"));
    program.option_defaults()->group(tr("Options"));
    program.group(tr("Subcommands"));
    program.set_help_flag("-h,--help", tr("Print this help message and exit"));
    program.set_version_flag("--version", "Cohort " + std::string{version()},
                             tr("Print the version and exit"));
    program.require_subcommand(0, 1);
    program.allow_windows_style_options(false);
    add_commands(program, command_line);
    add_player_flags(program, command_line.net);
    add_window_flags(program, command_line.run);

    const auto print = [](std::string text) {
        return CommandLine{.verb = CommandLine::Verb::Print, .text = std::move(text)};
    };
    try {
        std::ranges::reverse(words);
        program.parse(words);
    } catch (const CLI::CallForHelp&) {
        return print(program.help());
    } catch (const CLI::CallForVersion&) {
        return print(program.version() + '\n');
    } catch (const CLI::ExtrasError&) {
        return fail(
            tr("'{}' is not a command or flag here; see --help", program.remaining(true).front()));
    } catch (const CLI::ParseError& error) {
        return fail(error.what());
    }
    if (const auto flag = flag_against_load(program)) {
        return fail(tr("{} cannot go with --load: the saved match has settled that", *flag));
    }
    return check_together(std::move(command_line));
}

} // namespace cohort::game
