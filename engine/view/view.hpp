#pragma once

#include "engine/commands/command.hpp"
#include "engine/economy/purchasing.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/setup.hpp"
#include "engine/state/entities.hpp"
#include "engine/state/events.hpp"
#include "engine/state/player.hpp"
#include "engine/view/known_map.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace cohort::engine {

struct World;

/// What a unit can be seen doing.
enum class Activity : std::uint8_t { Idle, Walking, Attacking, Healing, Gathering, Building };

struct UnitView {
    UnitId id;
    UnitKindId kind;
    Seat owner;
    Vec position;
    std::uint8_t facing = 0;
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    Activity activity = Activity::Idle;
    /// Since the work or the present swing began; the blow falls at the kind's `windup_ticks`.
    Tick activity_ticks = 0;
    Fixed walked;          ///< Tiles, for the stride of a walk. It wraps round to zero at 1,024.
    DepositKindId deposit; ///< What it gathers, on the way there and back too.
    Load load;

    // The rest is known only of the viewer's own team.
    bool idle = false; ///< It has no order and is not fighting.
    Stance stance = Stance::Aggressive;
    BuildingId inside;
    Order order;
    std::vector<Order> queued;

    bool operator==(const UnitView&) const = default;
};

struct BuildingView {
    BuildingId id;
    BuildingKindId kind;
    Seat owner;
    TileRect area;
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    std::int32_t progress = 0; ///< Of its construction, out of `kComplete`; see `percent_of`.
    std::int32_t crop = 0;     ///< What a farm has left.
    bool remembered = false;   ///< Out of sight: this is how it was last seen, and it may be gone.
    bool occupied = false;     ///< Someone is inside.

    // The rest is known only of the viewer's own team.
    UnitId farmer; ///< Who works the farm now.
    Production production;
    std::vector<UnitId> garrison;

    [[nodiscard]] bool finished() const { return progress == kComplete; }
    bool operator==(const BuildingView&) const = default;
};

/// A building that is ordered and paid for, but has no foundation yet, and so no id.
struct OrderedSite {
    BuildingKindId kind;
    TileRect area;
};

/// A missile in flight.
struct ProjectileView {
    ProjectileKindId kind;
    Seat owner;
    Vec from;
    Vec to;
    Tick launched = 0;
    Tick lands = 0;
    bool from_building = false;

    bool operator==(const ProjectileView&) const = default;
};

/// What is known of a seat. Its name and colour are in the set-up.
struct SeatView {
    Standing standing = Standing::Absent;
    SeatSet allies; ///< Itself too.
    Age age = 0;
    Tick falls_at = 0; ///< See `Player::falls_at`.
    /// Known of the viewer's team; of the rest only if points can decide the match, or it is over.
    std::optional<Score> score;
    /// Known of the viewer's team, and of everyone once the match is over.
    std::optional<Player> player;
};

/// A wonder that counts down to victory. Everyone is told where it stands.
struct WonderView {
    Seat owner;
    Vec position;
    Tick wins_at = 0;

    bool operator==(const WonderView&) const = default;
};

/// All that one seat may know at one tick. It is the only thing that a player or a bot reads, and
/// shares nothing that can change, so any thread may keep it.
struct View {
    std::shared_ptr<const Rules> rules;
    std::shared_ptr<const MatchSetup> setup; ///< Names, colours, the treaty and the time limit.
    Tick tick = 0;
    Seat seat;               ///< Nature for a spectator.
    bool all_seeing = false; ///< A spectator's, a defeated team's, or after the match.
    Player me;               ///< Stock, population, age, technologies and stats.
    PerSeat<SeatView> seats;
    KnownMap land;
    std::vector<UnitView> units;         ///< On the map, sorted by id.
    std::vector<UnitView> sheltered;     ///< The team's garrisoned units, sorted by id.
    std::vector<BuildingView> buildings; ///< Sorted by id.
    std::vector<ProjectileView> projectiles;
    Events events;
    Resources market_prices; ///< Before fees: see `buying_price` and `selling_price`.
    std::vector<WonderView> wonders;
    Outcome outcome;

    // These are left empty by `make_view`: see `show_waiting_orders`.
    std::vector<Command> waiting; ///< The seat's commands that the world has yet to apply.
    std::vector<OrderedSite> ordered_sites;

    /// Null if it is not known. Finds garrisoned units too.
    [[nodiscard]] const UnitView* find(UnitId id) const;
    [[nodiscard]] const BuildingView* find(BuildingId id) const;
    [[nodiscard]] const BuildingView* building_at(Tile tile) const;

    /// True of the viewer's own seat too.
    [[nodiscard]] bool is_ally(Seat other) const { return me.allies.contains(other); }
    [[nodiscard]] bool is_enemy(Seat other) const {
        return seat != kNature && other != kNature && !is_ally(other);
    }
    [[nodiscard]] const SeatSetup& setup_of(Seat player) const {
        return setup->seats[player.number - 1U];
    }

    /// A seat's numbers as far as they are known: for another team, without its technologies.
    [[nodiscard]] const SeatStats& stats(Seat owner) const {
        return *(seats[owner].player ? seats[owner].player->stats : seats[kNature].player->stats);
    }

    /// Why the seat cannot have a unit kind, building kind or technology now, if it cannot.
    template <class Kind>
    [[nodiscard]] Refusal check(KindId<Kind> kind) const {
        return check_purchase(*rules, me, kind);
    }
    /// Why a building cannot stand with its lowest x and y at `corner`, as far as the seat knows.
    /// The price is `check`'s business.
    [[nodiscard]] Refusal check_site(BuildingKindId kind, Tile corner) const;
};

/// What `seat` may know of the world and of `events`. Nature's seat sees everything.
[[nodiscard]] View make_view(const World& world, Seat seat, std::span<const Event> events = {});

} // namespace cohort::engine
