#include "engine/rules/validate.hpp"
#include "engine/save/snapshot.hpp"
#include "engine/serial/dump.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/state/passability.hpp"
#include "engine/view/view.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"
#include "tests/engine/support/seeds.hpp"
#include "tests/engine/support/shipped_rules.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cohort::engine {
namespace {

/// What lies on the map, and what has been taken from it and is still carried or was delivered.
Resources count_natural_wealth(const World& world) {
    Resources wealth;
    world.terrain.bounds().each([&](Tile tile) {
        if (const DepositKindId kind = world.terrain.deposits[tile]) {
            wealth[(*world.rules)[kind].resource] += world.terrain.amount(*world.rules, tile);
        }
    });
    for (const Unit& unit : world.units) {
        wealth[unit.load.resource] += unit.load.amount;
        wealth[Resource::Food] += world.kind(unit).deposit ? world.stats(unit).yield : 0;
    }
    for (const Player& player : world.players) {
        wealth += player.tally.gathered;
    }
    return wealth;
}

/// Follows a match of random commands, and checks what must hold at every tick.
class Audit {
public:
    explicit Audit(const World& start) : start_{start}, wealth_{count_natural_wealth(start)} {}

    void check(const World& world, const Events& events) {
        for (const Event& event : events) {
            seen.insert(event.type);
            delivered_[event.seat][event.resource] +=
                event.type == EventType::Delivered ? event.amount : 0;
        }
        if (world.tick % kTicksPerSecond == 0) {
            for (const Seat seat : world.setup->taken_seats()) {
                check_books(world, seat);
            }
            check_nature(world);
            check_ground(world);
        }
    }

    std::set<EventType> seen;

private:
    void check_books(const World& world, Seat seat) const {
        const Player& player = world.players[seat];
        Resources expected = start_.players[seat].stock;
        ((expected += delivered_[seat]) += player.tally.traded) += player.tally.received;
        (expected -= player.tally.spent) -= player.tally.sent;
        EXPECT_EQ(player.stock, expected);
        EXPECT_TRUE(player.stock.covers({}));
        EXPECT_LE(player.population, player.unit_limit);

        Resources owned;
        for (const Building& building : world.buildings) {
            if (building.owner == seat) {
                owned += building.paid;
                for (const Job& job : building.production.queue) {
                    owned += job.paid;
                }
            }
        }
        EXPECT_TRUE(player.tally.spent.covers(owned)) << "more was refunded than paid";
    }

    /// Only food grows. The rest can be dropped or lost with its carrier, but never made.
    void check_nature(const World& world) {
        const Resources wealth = count_natural_wealth(world);
        for (const Resource resource : {Resource::Wood, Resource::Gold, Resource::Stone}) {
            EXPECT_LE(wealth[resource], wealth_[resource]);
        }
        wealth_ = wealth;
    }

    static void check_ground(const World& world) {
        for (const Unit& unit : world.units) {
            EXPECT_TRUE(unit.inside ||
                        walkers_on(world, tile_of(world.position(unit.id))).contains(unit.owner));
        }
    }

    World start_;
    Resources wealth_;
    PerSeat<Resources> delivered_;
};

/// Plays random commands into `world` and into a twin, which every so often is replaced by a
/// snapshot of the world or a copy of it. Returns the types of event that came up.
std::set<EventType> play_with_twin(World world, std::uint64_t seed, Tick ticks) {
    World twin = world;
    RandomPlayer player{seed};
    Random chance{seed};
    Audit audit{world};
    while (world.tick < ticks && !testing::Test::HasFailure()) {
        const std::vector<Command> commands = player.commands(world);
        Events events;
        Events twin_events;
        step(world, commands, events);
        step(twin, commands, twin_events);
        audit.check(world, events);
        if (events != twin_events ||
            (world.tick % 5 == 0 && hash_world(world) != hash_world(twin))) {
            const auto difference = serial::first_difference(dump_world(world), dump_world(twin));
            ADD_FAILURE() << "the twins differ in " << (difference ? difference->field : "events");
        } else if (const std::int32_t draw = chance.below(400); draw < 3) {
            EXPECT_EQ(load_world(twin, save_world(world)), std::nullopt);
        } else if (draw == 3) {
            twin = world;
        }
    }
    EXPECT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ", tick " << world.tick;
    return audit.seen;
}

TEST(RandomPlay, ThePocketGameIsSound) {
    EXPECT_EQ(find_fault(*pocket_rules()), std::nullopt);
    EXPECT_EQ(find_fault(pocket_setup(1), *pocket_rules()), std::nullopt);
}

TEST(RandomPlay, KeepsItsBooksAndContinuesFromAnySnapshot) {
    std::set<EventType> seen;
    for (std::uint64_t seed = 1; seed <= seeds_to_play(5) && !HasFailure(); ++seed) {
        seen.merge(play_with_twin(start_world(pocket_rules(), pocket_setup(seed)), seed,
                                  240 * kTicksPerSecond));
    }

    using enum EventType;
    EXPECT_THAT(seen, testing::IsSupersetOf(
                          {Struck, Landed, UnitDied, BuildingFinished, BuildingDestroyed,
                           DepositExhausted, UnitTrained, Researched, Delivered, Refused, Traded,
                           Tribute, Garrisoned, BellRung, AllClear, AgeReached, TreatyEnded}));
}

TEST(RandomPlay, DoesSoUnderTheShippedRulesOnEveryMapAndVictory) {
    for (std::uint64_t seed = 0; seed < seeds_to_play(kMapTypeIds.size()) && !HasFailure();
         ++seed) {
        MatchSetup setup{.seed = seed,
                         .map = static_cast<MapType>(seed % kMapTypeIds.size()),
                         .map_size = MapSize::Small,
                         .victory = static_cast<Victory>(seed % kVictoryIds.size()),
                         .time_limit_ticks = 80 * kTicksPerSecond,
                         .stockpile = 2,
                         .start_age = static_cast<Age>(1 + seed % 3),
                         .reveal = static_cast<Reveal>(seed % 3)};
        while (setup.seats.size() < 2 + seed % 3) {
            add_seat(setup, Controller::Nobody);
        }
        draw_civilisations(setup, *shipped_rules());
        play_with_twin(start_world(shipped_rules(), setup), seed, 90 * kTicksPerSecond);
    }
}

} // namespace
} // namespace cohort::engine
