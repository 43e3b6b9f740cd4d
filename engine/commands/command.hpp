#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/rules/resources.hpp"
#include "engine/state/order.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cohort::engine {

struct Job;

/// Each comment names the fields of `Command` that the type reads. Units or buildings that cannot
/// do what is asked, or are not the seat's, are left out and the rest obey.
enum class CommandType : std::uint8_t {
    Move,       ///< units, point; with `line_end`, they line up from `point` to there.
    AttackMove, ///< As Move.
    Patrol,     ///< As Move.
    Attack,     ///< units or buildings, target.
    Heal,       ///< units, target.
    Gather,     ///< units, and target (a farm, an animal) or else point (a deposit's tile).
    Deliver,    ///< units, target (a drop-off).
    /// units, building_kind, point (in the tile with its lowest x and y). Lays the foundation at
    /// once. A wall runs on to `line_end`, along `wall_tiles`.
    Build,
    Repair,     ///< units, target: mends a building of the team, or helps to finish it.
    Garrison,   ///< units, target.
    Ungarrison, ///< buildings (everyone leaves) or units (just these do).
    Stop,       ///< units.
    SetStance,  ///< units, stance.
    Delete,     ///< units, buildings. A foundation refunds the part that is not yet built.
    Train,      ///< buildings, unit_kind, amount: each goes to the shortest queue.
    Research,   ///< buildings, technology.
    /// buildings, amount: a place in the queue, from 0, as it stands when this arrives. Refunds.
    /// Places shift, so a job that can be seen is cancelled by `CancelJob`.
    Cancel,
    Repeat,   ///< buildings, unit_kind: trained again and again; none stops it.
    SetRally, ///< buildings, point, target. On the building itself, it clears the rally point.
    RingBell, ///< buildings: villagers near them take shelter.
    AllClear, ///< Those who answered the bell go back to work.
    Buy,      ///< resource, amount (in lots).
    Sell,     ///< resource, amount (in lots).
    Tribute,  ///< recipient, resource, amount.
    Flare,    ///< point: shown to the team.
    Resign,
    /// buildings, unit_kind or technology, amount: how many of its kind are queued behind it.
    /// Refunds. No finished job changes that count; if this one has finished, nothing is cancelled.
    CancelJob,
    Count,
};

/// The only thing that changes a world.
struct Command {
    static constexpr Tick kSeenNow = INT32_MAX;

    CommandType type = CommandType::Stop;
    Seat seat;
    std::vector<UnitId> units;
    std::vector<BuildingId> buildings;
    Vec point;
    std::optional<Vec> line_end;
    Target target;
    UnitKindId unit_kind;
    BuildingKindId building_kind;
    TechnologyId technology;
    Stance stance = Stance::Aggressive;
    Resource resource = Resource::Food;
    Seat recipient;
    std::int32_t amount = 0;
    bool queued = false;  ///< The units first finish the orders that they have.
    Tick seen = kSeenNow; ///< The confirmed tick that was on screen.

    bool operator==(const Command&) const = default;
};

inline constexpr std::size_t kMaxCommandEntities = 20'000;
inline constexpr std::int32_t kMaxWallTiles = 60;

/// The command as it travels: without its seat or the fields that its type does not read, with ids
/// in order, and with points to a sixteenth of a tile.
[[nodiscard]] std::vector<std::uint8_t> encode(const Command& command);

/// Reads a command from bytes that may be hostile; nothing if they are not exactly one command.
/// `sender` comes from the connection, so nobody can speak for another seat.
[[nodiscard]] std::optional<Command> decode(std::span<const std::uint8_t> bytes, Seat sender);

/// The command that cancels the job which now has that place in a building's queue.
[[nodiscard]] Command cancel_command(BuildingId building, std::span<const Job> queue,
                                     std::size_t place);

/// The tiles of a wall dragged from one tile towards another: a straight run, then a diagonal one.
[[nodiscard]] std::vector<Tile> wall_tiles(Tile from, Tile to);

} // namespace cohort::engine
