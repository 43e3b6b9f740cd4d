#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/tick.hpp"
#include "engine/rules/setup.hpp"
#include "game/base/errors/result.hpp"
#include "game/cli/probes.hpp"
#include "net/virtual/faults.hpp"

namespace cohort::game {

class SettingsFile;

/// The flags that decide what is played. Lists go by seat.
struct MatchFlags {
    std::optional<std::vector<std::string>> opponents;
    std::optional<std::uint64_t> seed;
    engine::MapType map = engine::MapType::Plains;
    std::optional<engine::MapSize> size;
    std::int32_t max_units = engine::kDefaultMaxUnits;
    std::string scenario;
    std::string rules;
    std::optional<engine::Victory> victory;
    std::optional<engine::Reveal> reveal;
    std::optional<double> time_limit_minutes;
    double treaty_minutes = 0;
    std::string resources;
    int age = 1;
    int speed_percent = 100;
    std::vector<std::string> civilisations;
    std::vector<int> teams;
    std::vector<int> handicaps;
};

/// The flags that name a match file to load or replay, and a place in it.
struct FileFlags {
    std::string path;
    std::optional<engine::Tick> from;
    std::optional<int> seat;
    std::optional<int> speed_percent; ///< `--speed`, if it was given.
    bool salvage = false;
    bool verify = false;
    bool trust_scripts = false; ///< `join` takes it too, for the host's.
};

/// What `--fault` asks for.
struct FaultFlags {
    net::Faults link;
    std::optional<engine::Tick> desync_at;
};

/// The flags that decide how other players are reached, and the pace.
struct NetFlags {
    bool local = false;
    bool no_upnp = false;
    FaultFlags fault;
    std::optional<std::uint16_t> port;
    std::string name;
    std::string password;
    std::optional<int> turn_ms; ///< None: the pace adapts.
    int delay = 2;
    double kick_after_seconds = 10;
    bool star = false;
    bool on_server = false;
    std::optional<int> players;
    std::string target;
    bool spectate = false;
    bool no_spectators = false;
    std::string server;
    bool unlisted = false;
    bool open = false;
};

/// The flags that decide how this process takes part, and what it leaves behind.
struct RunFlags {
    bool headless = false;
    std::string bot;
    std::optional<engine::Tick> stop_at;
    std::string report;
    std::string record;
    bool overlay = false;
    std::string screenshot;
    std::string language; ///< Empty unless `--lang` was given, which outranks the settings.
    int window_width = 0; ///< Zero: as the settings have it.
    int window_height = 0;
    std::shared_ptr<SettingsFile> settings; ///< Set by `prepare_for_window`.
    Probes probes;                          ///< Set by `run_program`.
};

/// The flags that change a server's limits.
struct ServeFlags {
    std::optional<std::size_t> max_lobbies;
    std::optional<std::size_t> max_per_address;
    std::optional<std::size_t> max_memory_mib;
};

/// A command line, read.
struct CommandLine {
    enum class Verb : std::uint8_t { Menu, Play, Host, Join, Replay, Serve, Print };

    Verb verb = Verb::Menu;
    std::string text; ///< To print: the help or the version.
    MatchFlags match;
    FileFlags file;
    NetFlags net;
    RunFlags run;
    ServeFlags serve;
};

/// `words` are those after the program's name.
[[nodiscard]] Result<CommandLine> read_command_line(std::vector<std::string> words);

} // namespace cohort::game
