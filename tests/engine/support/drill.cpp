#include "tests/engine/support/drill.hpp"

#include "engine/economy/foundations.hpp"
#include "engine/movement/spawning.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "tests/engine/support/shipped_rules.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

namespace cohort::engine {
namespace {

constexpr std::int32_t kSymmetries = 8;

const char* tracks_folder() {
    return std::getenv("COHORT_TRACKS");
}

Spot quarter_turned(Spot spot, std::int32_t turns, double side) {
    for (; turns > 0; --turns) {
        spot = {side - spot.y, spot.x};
    }
    return spot;
}

} // namespace

std::ostream& operator<<(std::ostream& out, Variant variant) {
    return out << "turns " << variant.turns << ", seed " << variant.seed;
}

std::vector<Variant> all_variants() {
    const char* asked = std::getenv("COHORT_DRILLS");
    std::vector<Variant> variants(asked != nullptr ? std::strtoul(asked, nullptr, 10)
                                                   : kSymmetries);
    for (std::size_t index = 0; index < variants.size(); ++index) {
        variants[index] = {static_cast<std::int32_t>(index % kSymmetries), index + 1};
    }
    return variants;
}

double apart(Spot a, Spot b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Squad operator+(Squad a, const Squad& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Drill::Drill(Variant variant, const DrillGround& ground)
    : variant_{variant}, side_{ground.side}, nudges_{variant.seed} {
    Scenario scenario{.reveal = ground.reveal, .width = side_, .height = side_};
    scenario.terrain.resize(static_cast<std::size_t>(side_) * side_);
    scenario.seats = {{.team = 1}, {.team = 2}, {.team = 1}};
    const auto paint = [&](const std::vector<TileRect>& areas, ScenarioTile paint_with) {
        for (const TileRect area : areas) {
            on_map(area).each(
                [&](Tile tile) { scenario.terrain[scenario.index_of(tile)] = paint_with; });
        }
    };
    paint(ground.cliffs, ScenarioTile::Cliff);
    paint(ground.forests, ScenarioTile::Forest);

    MatchSetup setup{.seed = variant.seed};
    use_scenario(setup, std::move(scenario));
    setup.treaty_ticks = ground.treaty_ticks;
    world = start_world(shipped_rules(), std::move(setup));
}

Drill::~Drill() {
    if (tracks_folder() != nullptr) {
        draw_tracks(tracks_folder());
    }
}

UnitId Drill::unit(Seat seat, std::string_view kind, Spot at) {
    const auto nudge = [&] { return nudges_.between(-100, 100) / 1000.0; };
    at.x += nudge();
    at.y += nudge();
    return spawn_unit(world, seat, world.rules->units.find(kind), on_map(at),
                      static_cast<std::uint8_t>(nudges_.below(kFacings)));
}

Squad Drill::squad(Seat seat, std::string_view kind, std::int32_t count, Spot middle,
                   std::int32_t files, double spacing) {
    files = files > 0 ? files : static_cast<std::int32_t>(std::ceil(std::sqrt(count)));
    const std::int32_t ranks = (count + files - 1) / files;
    Squad units;
    for (std::int32_t index = 0; index < count; ++index) {
        const std::int32_t rank = index / files;
        units.push_back(unit(seat, kind,
                             {middle.x + (rank - (ranks - 1) / 2.0) * spacing,
                              middle.y + (index % files - (files - 1) / 2.0) * spacing}));
    }
    return units;
}

BuildingId Drill::building(Seat seat, std::string_view kind, Tile corner) {
    const BuildingKindId id = world.rules->buildings.find(kind);
    return place_building(world, seat, id,
                          on_map(TileRect::square(corner, (*world.rules)[id].size_tiles)).low);
}

std::vector<BuildingId> Drill::buildings(Seat seat, std::string_view kind, TileRect area) {
    std::vector<BuildingId> ids;
    area.each([&](Tile tile) { ids.push_back(building(seat, kind, tile)); });
    return ids;
}

Command& Drill::order(CommandType type, const Squad& units, Spot point) {
    return commands_.emplace_back(
        Command{.type = type,
                .seat = units.empty() ? kBlue : world.motion[units[0]].owner,
                .units = units,
                .point = on_map(point)});
}

Command& Drill::order(CommandType type, const Squad& units, Target target) {
    Command& command = order(type, units);
    command.target = target;
    return command;
}

void Drill::set_stance(const Squad& units, Stance stance) {
    order(CommandType::SetStance, units).stance = stance;
}

void Drill::tick() {
    const std::vector<Body> before = world.motion.bodies;
    step(world, commands_, events);
    commands_.clear();
    tracks_.resize(before.size());
    for (std::size_t slot = 0; slot < before.size(); ++slot) {
        const Body& body = world.motion.bodies[slot];
        if (!body.present() || !before[slot].present()) {
            continue;
        }
        const Tile from = tile_of(before[slot].position);
        const Tile to = tile_of(body.position);
        if (!world.paths.passable(to, body.owner) ||
            !world.paths.passable({from.x, to.y}, body.owner) ||
            !world.paths.passable({to.x, from.y}, body.owner)) {
            ADD_FAILURE() << "unit " << slot
                          << " is on blocked ground or has cut through it, at tick " << world.tick;
        }
        if (tracks_folder() != nullptr && world.tick % 4 == 1) {
            tracks_[slot].push_back(in_frame(body.position));
        }
    }
}

void Drill::run(double seconds) {
    for (auto ticks = std::lround(seconds * kTicksPerSecond); ticks > 0; --ticks) {
        tick();
    }
}

bool Drill::run_until(const std::function<bool()>& done, double seconds) {
    for (auto ticks = std::lround(seconds * kTicksPerSecond); ticks > 0; --ticks) {
        tick();
        if (done()) {
            return true;
        }
    }
    return false;
}

bool Drill::run_until_at_rest(const Squad& units, double seconds) {
    const auto rests = [&](UnitId id) {
        const Unit* unit = world.units.find(id);
        return unit == nullptr ||
               (unit->order.type == OrderType::Idle && !world.combat[id].weapon.target &&
                world.motion[id].footing < Footing::Yielding);
    };
    return run_until([&] { return std::ranges::all_of(units, rests); }, seconds);
}

Spot Drill::at(UnitId unit) const {
    return in_frame(world.position(unit));
}

double Drill::walked(UnitId unit) const {
    return static_cast<double>(world.motion[unit].walked) / Body::kWalkedPerTile;
}

double Drill::seconds() const {
    return static_cast<double>(world.tick) / kTicksPerSecond;
}

std::int32_t Drill::hp(Target target) const {
    if (const Building* building = world.buildings.find(target.building)) {
        return building->hp;
    }
    const Unit* unit = world.units.find(target.unit);
    return unit == nullptr ? 0 : unit->hp;
}

std::int32_t Drill::alive(const Squad& units) const {
    return count(units, [](Spot) { return true; });
}

std::int32_t Drill::count(const Squad& units, const std::function<bool(Spot)>& test) const {
    return static_cast<std::int32_t>(std::ranges::count_if(
        units, [&](UnitId unit) { return world.units.contains(unit) && test(at(unit)); }));
}

double Drill::tightest(const Squad& units) const {
    double least = side_;
    for (const UnitId a : units) {
        for (const UnitId b : units) {
            const Fixed touch = world.motion[a].radius() + world.motion[b].radius();
            least = a < b ? std::min(least, apart(at(a), at(b)) / touch.as<double>()) : least;
        }
    }
    return least;
}

std::int32_t Drill::happened(EventType type) const {
    return static_cast<std::int32_t>(std::ranges::count(events, type, &Event::type));
}

Vec Drill::on_map(Spot spot) const {
    spot.x = variant_.turns < 4 ? spot.x : side_ - spot.x;
    spot = quarter_turned(spot, variant_.turns % 4, side_);
    return {Fixed::from_raw(std::llround(spot.x * Fixed::kOne)),
            Fixed::from_raw(std::llround(spot.y * Fixed::kOne))};
}

TileRect Drill::on_map(TileRect area) const {
    const auto corner = [&](Tile tile) {
        return tile_of(on_map(Spot{1.0 * tile.x, 1.0 * tile.y}));
    };
    const Tile a = corner(area.low);
    const Tile b = corner(area.high);
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

Spot Drill::in_frame(Vec point) const {
    Spot spot =
        quarter_turned({point.x.as<double>(), point.y.as<double>()}, 4 - variant_.turns % 4, side_);
    spot.x = variant_.turns < 4 ? spot.x : side_ - spot.x;
    return spot;
}

void Drill::draw_tracks(const char* folder) const {
    constexpr double kPixels = 20;
    constexpr std::array kColours{"gray", "blue", "red", "green"};
    const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
    std::ofstream svg{std::string{folder} + '/' + test.substr(0, test.find('/')) + '-' +
                      std::to_string(variant_.seed) + ".svg"};
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << side_ * kPixels << "' height='"
        << side_ * kPixels << "'>\n";
    world.terrain.bounds().each([&](Tile tile) {
        if (!world.paths.passable(on_map(TileRect::square(tile, 1)).low, kBlue)) {
            svg << "<rect x='" << tile.x * kPixels << "' y='" << tile.y * kPixels << "' width='"
                << kPixels << "' height='" << kPixels << "' fill='tan'/>\n";
        }
    });
    for (std::size_t slot = 0; slot < tracks_.size(); ++slot) {
        const Body& body = world.motion.bodies[slot];
        const char* colour = kColours.at(body.owner.number);
        svg << "<polyline fill='none' stroke-opacity='0.3' stroke='" << colour << "' points='";
        for (const Spot spot : tracks_[slot]) {
            svg << spot.x * kPixels << ',' << spot.y * kPixels << ' ';
        }
        const Spot end = in_frame(body.position);
        svg << "'/>\n<circle cx='" << end.x * kPixels << "' cy='" << end.y * kPixels << "' r='"
            << body.radius().as<double>() * kPixels << "' stroke='black' fill='"
            << (body.present() ? colour : "white") << "'/>\n";
    }
    svg << "</svg>\n";
}

} // namespace cohort::engine
