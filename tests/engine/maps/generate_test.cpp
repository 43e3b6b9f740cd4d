#include "engine/core/random.hpp"
#include "engine/maps/generate.hpp"
#include "engine/paths/route_finder.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/setup.hpp"
#include "tests/engine/support/shipped_rules.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>

namespace cohort::engine {
namespace {

const Rules& rules() {
    return *shipped_rules();
}

/// A generated map, seen as its seats would walk it.
class Survey {
public:
    explicit Survey(const MatchSetup& setup)
        : map{generate_map(setup, rules())}, seats{setup.seats.size()} {
        std::vector<SeatSet> tiles;
        tiles.reserve(map.terrain.size());
        for (const ScenarioTile tile : map.terrain) {
            tiles.push_back(is_open(tile) ? SeatSet::all() : SeatSet{});
        }
        const auto occupy = [&](Tile tile) {
            overlaps += tiles.at(map.index_of(tile)).empty() ? 1 : 0;
            tiles[map.index_of(tile)] = {};
        };
        for (const ScenarioDeposit& deposit : map.deposits) {
            occupy(deposit.at);
        }
        for (const ScenarioBuilding& building : map.buildings) {
            if (rules()[building.kind].passage == Passage::Nobody) {
                footprint(building).each(occupy);
            }
        }
        grid = PathGrid{map.width, map.height, tiles};
    }

    [[nodiscard]] static TileRect footprint(const ScenarioBuilding& building) {
        return TileRect::square(building.at, rules()[building.kind].size_tiles);
    }
    [[nodiscard]] TileRect home(std::size_t seat) const { return footprint(map.buildings[seat]); }
    [[nodiscard]] Tile door(std::size_t seat) const { return home(seat).high; }

    /// The walk from a tile to a seat's starting building, with all gates open.
    [[nodiscard]] Fixed walk_home(Tile from, std::size_t seat) {
        Vec at = centre_of(from);
        const Route route = finder_.to_area(grid, kNature, at, home(seat), kHalfTile);
        EXPECT_TRUE(route.reaches_goal);
        Fixed walked;
        for (const Vec next : route.waypoints) {
            walked += distance(at, next);
            at = next;
        }
        return walked;
    }

    /// For each seat, the walks to those of `tiles` that it is nearest to, from the shortest.
    [[nodiscard]] std::vector<std::vector<Fixed>> shares_of(const std::vector<Tile>& tiles) {
        std::vector<std::vector<Fixed>> shares(seats);
        for (const Tile tile : tiles) {
            std::pair nearest{Fixed::from_int(60), seats};
            for (std::size_t seat = 0; seat < seats; ++seat) {
                if (distance_squared(home(seat), centre_of(tile)) < squared(nearest.first)) {
                    nearest = std::min(nearest, std::pair{walk_home(tile, seat), seat});
                }
            }
            shares.at(nearest.second).push_back(nearest.first);
        }
        for (std::vector<Fixed>& share : shares) {
            std::ranges::sort(share);
        }
        return shares;
    }

    /// The mines, bushes and animals of each kind.
    [[nodiscard]] std::map<std::string, std::vector<Tile>> riches() const {
        std::map<std::string, std::vector<Tile>> tiles;
        for (const ScenarioDeposit& deposit : map.deposits) {
            tiles[rules()[deposit.kind].id].push_back(deposit.at);
        }
        for (const ScenarioUnits& units : map.units) {
            if (units.seat == kNature) {
                tiles[rules()[units.kind].id].push_back(units.at);
            }
        }
        return tiles;
    }

    [[nodiscard]] std::int32_t trees_near(std::size_t seat, std::int32_t tiles) const {
        std::int32_t trees = 0;
        home(seat).grown(tiles).each([&](Tile tile) {
            const bool near =
                within(centre_of(tile), centre_of(home(seat)), Fixed::from_int(tiles));
            trees += near && map.contains(tile) && map.at(tile) == ScenarioTile::Forest ? 1 : 0;
        });
        return trees;
    }

    Scenario map;
    std::size_t seats;
    PathGrid grid;
    std::int32_t overlaps = 0;

private:
    RouteFinder finder_;
};

MatchSetup setup_for(MapType type, MapSize size, std::size_t seats, std::uint64_t seed) {
    MatchSetup setup{
        .seats = std::vector<SeatSetup>(seats), .seed = seed, .map = type, .map_size = size};
    // Everyone alone, all on one team, or two or three teams.
    for (std::size_t seat = 0; seat < seats && seed % 4 != 0; ++seat) {
        setup.seats[seat].team = static_cast<std::uint8_t>(1 + seat % (seed % 4));
    }
    return setup;
}

void expect_connected(const Survey& survey) {
    EXPECT_EQ(survey.overlaps, 0);
    for (std::size_t seat = 0; seat < survey.seats; ++seat) {
        EXPECT_EQ(survey.map.buildings[seat].seat, kPlayerSeats[seat]);
        EXPECT_TRUE(survey.grid.connected(survey.door(0), survey.door(seat), kNature));
    }
    for (const ScenarioUnits& units : survey.map.units) {
        EXPECT_TRUE(survey.grid.connected(survey.door(0), units.at, kNature));
    }
}

void expect_fair(Survey& survey) {
    const auto riches = survey.riches();
    EXPECT_EQ(riches.size(), 5U);
    for (const auto& [kind, tiles] : riches) {
        const std::vector<std::vector<Fixed>> shares = survey.shares_of(tiles);
        std::vector<Fixed> means;
        std::vector<Fixed> nearest;
        for (const std::vector<Fixed>& share : shares) {
            ASSERT_EQ(share.size() * survey.seats, tiles.size()) << kind;
            Fixed sum;
            for (const Fixed walk : share) {
                sum += walk;
            }
            means.push_back(div_trunc(sum, static_cast<std::int32_t>(share.size())));
            nearest.push_back(share.front());
        }
        const auto gap = [](const std::vector<Fixed>& walks) {
            return (std::ranges::max(walks) - std::ranges::min(walks)).as<double>();
        };
        EXPECT_LE(gap(means), 5) << kind;
        EXPECT_LE(gap(nearest), 6) << kind;
    }
    for (std::size_t seat = 0; seat < survey.seats; ++seat) {
        EXPECT_EQ(survey.trees_near(seat, 4), 0);
        EXPECT_GE(survey.trees_near(seat, 14), 15);
        EXPECT_GE(survey.trees_near(seat, 24), 150);
    }
}

class EveryMap : public testing::TestWithParam<MapType> {};

// COHORT_MAP_ROUNDS=100 tries that many seeds for each size and number of seats.
TEST_P(EveryMap, HasConnectedStartsWithTheSameResourcesAtAboutTheSameDistance) {
    const char* wanted = std::getenv("COHORT_MAP_ROUNDS");
    const std::uint64_t rounds = wanted != nullptr ? std::stoull(wanted) : 2;
    Random seeds{static_cast<std::uint64_t>(GetParam())};
    for (std::uint64_t round = 0; round < rounds; ++round) {
        for (const MapSize size : {MapSize::Small, MapSize::Medium, MapSize::Large}) {
            for (std::size_t seats = 1; seats <= kMaxSeats; ++seats) {
                const std::uint64_t seed = seeds.next();
                SCOPED_TRACE(testing::Message{} << kMapSizeIds[static_cast<std::size_t>(size)]
                                                << ", " << seats << " seats, seed " << seed);
                Survey survey{setup_for(GetParam(), size, seats, seed)};
                expect_connected(survey);
                expect_fair(survey);
            }
        }
    }
}

TEST_P(EveryMap, FollowsFromItsSeed) {
    const auto terrain = [](std::uint64_t seed) {
        return generate_map(setup_for(GetParam(), MapSize::Small, 2, seed), rules()).terrain;
    };
    EXPECT_TRUE(terrain(4) == terrain(4));
    EXPECT_FALSE(terrain(4) == terrain(8));
}

INSTANTIATE_TEST_SUITE_P(Maps, EveryMap,
                         testing::Values(MapType::Plains, MapType::Forest, MapType::River,
                                         MapType::Highlands, MapType::Arena),
                         [](const auto& test) {
                             return std::string{kMapTypeIds[static_cast<std::size_t>(test.param)]};
                         });

TEST(Maps, AlliesStartSideBySide) {
    for (const std::uint64_t seed : {2, 3, 6, 7, 10, 11}) {
        const MatchSetup setup = setup_for(MapType::Plains, MapSize::Small, 8, seed);
        const Survey survey{setup};
        // Neighbours on the ring of eight are under 55 tiles apart, and the next over 80.
        std::uint64_t borders = 0;
        for (std::size_t a = 0; a < survey.seats; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const bool neighbours = within(centre_of(survey.home(a)), centre_of(survey.home(b)),
                                               Fixed::from_int(60));
                borders += neighbours && setup.seats[a].team != setup.seats[b].team ? 1 : 0;
            }
        }
        EXPECT_EQ(borders, seed % 4);
    }
}

TEST(Maps, ArenaWallsKeepOutEveryoneButTheirOwner) {
    Survey survey{setup_for(MapType::Arena, MapSize::Small, 8, 4)};
    for (const ScenarioBuilding& building : survey.map.buildings) {
        if (rules()[building.kind].passage == Passage::Team) {
            survey.grid.set(Survey::footprint(building), SeatSet::of(building.seat));
        }
    }
    const Tile field =
        survey.grid.nearest_open(centre_of(survey.grid.open_tiles(kNature).bounds()), kNature)
            .value();
    for (std::size_t owner = 0; owner < survey.seats; ++owner) {
        for (const Seat walker : kPlayerSeats) {
            EXPECT_EQ(survey.grid.connected(field, survey.door(owner), walker),
                      walker == kPlayerSeats[owner]);
        }
    }
}

TEST(Maps, RiversPartEnemiesButForTheFords) {
    for (const std::uint64_t seed : {0, 4, 8}) {
        Survey survey{setup_for(MapType::River, MapSize::Medium, 2, seed)};
        std::vector<SeatSet> dry_land;
        for (const ScenarioTile tile : survey.map.terrain) {
            const bool wet = tile == ScenarioTile::Water || tile == ScenarioTile::Sand;
            dry_land.push_back(wet ? SeatSet{} : SeatSet::all());
        }
        const PathGrid grid{survey.map.width, survey.map.height, dry_land};
        EXPECT_FALSE(grid.connected(survey.door(0), survey.door(1), kNature));
    }
}

} // namespace
} // namespace cohort::engine
