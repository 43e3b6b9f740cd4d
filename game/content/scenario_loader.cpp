#include "game/content/scenario_loader.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "engine/core/tick.hpp"
#include "engine/rules/free_tiles.hpp"
#include "engine/rules/setup.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/content/rules/references.hpp"
#include "game/content/scenario/terrain.hpp"

namespace cohort::game {
namespace {

namespace limits = engine::limits;
using engine::kTicksPerSecond;
using engine::Tile;
using Verb = engine::ScenarioOrder::Verb;

constexpr std::array<std::string_view, 5> kVerbs{"move", "attack_move", "gather", "stop", "patrol"};
constexpr std::int32_t kLastTick = limits::kMatchSeconds * kTicksPerSecond;

/// Reads what stands on a scenario's terrain, and who owns it.
class ScenarioReader {
public:
    ScenarioReader(const engine::Rules& rules, engine::Scenario& scenario)
        : rules_{rules}, scenario_{scenario}, free_tiles_{scenario} {}

    void read_seat(const TomlValue& value) {
        const TomlTable table{
            value, {"seat", "name", "civilisation", "team", "age", "resources", "technologies"}};
        const engine::Seat number = take_seat(table.need("seat"), 1);
        if (described_.contains(number)) {
            refuse(table.place(), tr("seat {} is described twice", number.number));
        }
        described_.insert(number);
        engine::ScenarioSeat& seat = scenario_.seats[number.number - 1U];
        seat.name = table.text("name", limits::kNameBytes);
        seat.civilisation = read_optional(table, "civilisation", rules_, read_civilisation);
        seat.team = static_cast<std::uint8_t>(table.whole("team", 0, engine::kMaxSeats, 0));
        if (const TomlValue* age = table.find("age")) {
            seat.age = read_age(*age, rules_);
        }
        if (const TomlValue* resources = table.find("resources")) {
            seat.resources = read_resources(*resources);
        }
        for (const TomlValue& item : table.list("technologies", limits::kKinds)) {
            seat.technologies.push_back(read_technology(item, rules_));
        }
    }

    void read_deposits(const TomlValue& value) {
        const TomlTable table{value, {"kind", "at", "to", "amount"}};
        const engine::DepositKindId kind = read_deposit(table.need("kind"), rules_);
        const std::int32_t amount =
            table.whole("amount", 1, limits::kDepositAmount, rules_[kind].amount);
        const auto [from, to] = read_span(table);
        const engine::TileRect area{{std::min(from.x, to.x), std::min(from.y, to.y)},
                                    {std::max(from.x, to.x) + 1, std::max(from.y, to.y) + 1}};
        claim(area, rules_[kind].id, table);
        area.each([&](Tile tile) { scenario_.deposits.push_back({kind, tile, amount}); });
        check_total(scenario_.deposits.size(), limits::kScenarioDeposits, tr("deposits"), value);
    }

    void read_buildings(const TomlValue& value) {
        const TomlTable table{value, {"seat", "kind", "at", "to"}};
        const engine::Seat seat = take_seat(table.need("seat"), 1);
        const engine::BuildingKindId kind = read_building(table.need("kind"), rules_);
        const std::int32_t side = rules_[kind].size_tiles;
        const auto [from, to] = read_span(table);
        const Tile run = to - from;
        if (run.x != 0 && run.y != 0 && std::abs(run.x) != std::abs(run.y)) {
            refuse(table.need("to").place, tr("a row of buildings must be straight or diagonal"));
        }
        const Tile step{std::clamp(run.x, -1, 1) * side, std::clamp(run.y, -1, 1) * side};
        Tile at = from;
        for (std::int32_t left = std::max(std::abs(run.x), std::abs(run.y)); left >= 0;
             left -= side) {
            claim(engine::TileRect::square(at, side), rules_[kind].id, table);
            scenario_.buildings.push_back({seat, kind, at});
            at = at + step;
        }
        check_total(scenario_.buildings.size(), limits::kScenarioBuildings, tr("buildings"), value);
    }

    void read_units(const TomlValue& value) {
        const TomlTable table{value, {"seat", "kind", "count", "at", "group", "facing"}};
        engine::ScenarioUnits units;
        units.seat = take_seat(table.need("seat"), 0);
        units.kind = read_unit(table.need("kind"), rules_);
        units.count = table.whole("count", 1, limits::kScenarioUnits, 1);
        units.at = read_tile(table.need("at"));
        units.group = take_group(table.text("group", limits::kNameBytes));
        units.facing =
            static_cast<std::uint8_t>(table.whole("facing", 0, engine::kFacings - 1, units.facing));
        unit_count_ += static_cast<std::size_t>(units.count);
        const TomlValue& blamed = table.find("count") != nullptr ? table.need("count") : value;
        check_total(unit_count_, limits::kScenarioUnits, tr("units"), blamed);
        if (unit_count_ > free_tiles_.room_for_units()) {
            refuse(blamed.place,
                   tr("the open ground has room for only {} units", free_tiles_.room_for_units()));
        }
        if (!is_open(scenario_.at(units.at))) {
            refuse(table.need("at").place, tr("'{}' at [{}, {}] stands on a cliff, forest or water",
                                              rules_[units.kind].id, units.at.x, units.at.y));
        }
        scenario_.units.push_back(units);
    }

    void read_order(const TomlValue& value) {
        const TomlTable table{value, {"second", "group", "order", "to"}};
        engine::ScenarioOrder order;
        order.tick = table.scaled("second", kTicksPerSecond, 0, kLastTick, 0);
        order.group = find_group(table.need("group"));
        order.verb = static_cast<Verb>(read_choice(table.need("order"), tr("order"), kVerbs));
        if (order.verb != Verb::Stop || table.find("to") != nullptr) {
            order.to = read_tile(table.need("to"));
        }
        const auto later = std::ranges::upper_bound(scenario_.orders, order.tick, {},
                                                    &engine::ScenarioOrder::tick);
        scenario_.orders.insert(later, order);
    }

    [[nodiscard]] Tile read_tile(const TomlValue& value) const {
        const auto pair = read_pair(value);
        const Tile tile{read_whole(pair[0], INT32_MIN, INT32_MAX),
                        read_whole(pair[1], INT32_MIN, INT32_MAX)};
        if (!scenario_.contains(tile)) {
            refuse(value.place, tr("[{}, {}] is off the map, which runs from [0, 0] to [{}, {}]",
                                   tile.x, tile.y, scenario_.width - 1, scenario_.height - 1));
        }
        return tile;
    }

private:
    static void check_total(std::size_t total, std::size_t most, std::string_view things,
                            const TomlValue& blamed) {
        if (total > most) {
            refuse(blamed.place, tr("the scenario has more than the limit of {} {}", most, things));
        }
    }

    /// From `at` to `to`, which may be left out.
    [[nodiscard]] std::pair<Tile, Tile> read_span(const TomlTable& table) const {
        const Tile from = read_tile(table.need("at"));
        const TomlValue* to = table.find("to");
        return {from, to == nullptr ? from : read_tile(*to)};
    }

    engine::Seat take_seat(const TomlValue& value, std::int32_t least) {
        const auto number = static_cast<std::uint8_t>(read_whole(value, least, engine::kMaxSeats));
        scenario_.seats.resize(std::max<std::size_t>(scenario_.seats.size(), number));
        return {number};
    }

    std::uint16_t take_group(const std::string& name) {
        if (name.empty()) {
            return 0;
        }
        const auto next = static_cast<std::uint16_t>(scenario_.groups.size());
        const auto [group, fresh] = groups_.emplace(name, next);
        if (fresh) {
            scenario_.groups.push_back(name);
        }
        return group->second;
    }

    [[nodiscard]] std::uint16_t find_group(const TomlValue& value) const {
        const auto found = groups_.find(read_text(value));
        if (found == groups_.end()) {
            const std::vector<std::string_view> known(scenario_.groups.begin() + 1,
                                                      scenario_.groups.end());
            refuse_unknown(value.place, tr("group"), value.text, known);
        }
        return found->second;
    }

    void claim(engine::TileRect area, std::string_view kind, const TomlTable& table) {
        const Place& place = table.need("at").place;
        const auto obstacle = free_tiles_.claim(area);
        if (!obstacle) {
            claims_.push_back({area, kind, place.line});
            return;
        }
        const Tile tile = *obstacle;
        if (!scenario_.contains(tile)) {
            refuse(place, tr("'{}' reaches off the map at [{}, {}]", kind, tile.x, tile.y));
        }
        for (const Claim& other : claims_) {
            if (other.area.contains(tile)) {
                refuse(place, tr("'{}' overlaps the '{}' of line {} at [{}, {}]", kind, other.kind,
                                 other.line, tile.x, tile.y));
            }
        }
        refuse(place,
               tr("'{}' at [{}, {}] stands on a cliff, forest or water", kind, tile.x, tile.y));
    }

    struct Claim {
        engine::TileRect area;
        std::string_view kind;
        std::size_t line = 0;
    };

    const engine::Rules& rules_;
    engine::Scenario& scenario_;
    engine::FreeTiles free_tiles_;
    std::vector<Claim> claims_;
    std::map<std::string, std::uint16_t> groups_;
    engine::SeatSet described_;
    std::size_t unit_count_ = 0;
};

void read_options(const TomlTable& table, engine::Scenario& scenario) {
    scenario.description = table.text("description", limits::kTextBytes);
    scenario.victory = table.choice("victory", engine::kVictoryIds, scenario.victory);
    scenario.reveal = table.choice("reveal", engine::kRevealIds, scenario.reveal);
    scenario.time_limit_ticks = table.scaled("time_limit", kTicksPerSecond, 0, kLastTick, 0);
    if (scenario.victory == engine::Victory::Score && scenario.time_limit_ticks == 0) {
        refuse(table.need("victory").place, tr("victory by score needs a 'time_limit'"));
    }
}

engine::Scenario read_scenario(const TomlValue& file, const engine::Rules& rules,
                               const std::filesystem::path& path) {
    const TomlTable table{file,
                          {"name", "description", "victory", "time_limit", "reveal", "camera",
                           "terrain", "size", "terrain_file", "seats", "units", "buildings",
                           "deposits", "orders"}};
    engine::Scenario scenario;
    const std::string stem = to_utf8(path.stem());
    scenario.name = table.text("name", limits::kNameBytes,
                               stem.size() <= limits::kNameBytes ? stem : std::string{});
    scenario.seats.resize(1);
    read_options(table, scenario);
    read_terrain(table, path.parent_path(), scenario);

    ScenarioReader reader{rules, scenario};
    const auto each = [&](std::string_view key, std::size_t most, auto read) {
        for (const TomlValue& value : table.list(key, most)) {
            (reader.*read)(value);
        }
    };
    each("seats", engine::kMaxSeats, &ScenarioReader::read_seat);
    each("deposits", limits::kScenarioDeposits, &ScenarioReader::read_deposits);
    each("buildings", limits::kScenarioBuildings, &ScenarioReader::read_buildings);
    each("units", limits::kScenarioUnits, &ScenarioReader::read_units);
    each("orders", limits::kScenarioOrders, &ScenarioReader::read_order);
    if (const TomlValue* camera = table.find("camera")) {
        scenario.camera = reader.read_tile(*camera);
    }
    return scenario;
}

} // namespace

Result<engine::Scenario> load_scenario(const std::filesystem::path& path,
                                       const engine::Rules& rules) {
    return read_text_file(path, kMaxDataFileBytes).and_then([&](const std::string& text) {
        return parse_scenario(text, rules, path);
    });
}

Result<engine::Scenario> parse_scenario(std::string_view text, const engine::Rules& rules,
                                        const std::filesystem::path& path) {
    return parse_toml(text, to_utf8(path)).and_then([&](const TomlValue& file) {
        return catch_content_error([&] { return read_scenario(file, rules, path); });
    });
}

} // namespace cohort::game
