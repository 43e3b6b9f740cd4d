#pragma once

#include "engine/commands/command.hpp"
#include "engine/state/world.hpp"
#include "engine/view/view.hpp"
#include "tests/engine/support/seats.hpp"

#include <functional>
#include <string_view>
#include <vector>

namespace cohort::engine {

/// A match under the shipped rules, for tests that read as short stories.
class TestMatch {
public:
    /// Changes the set-up, after the scenario has had its say.
    using Adjust = std::function<void(MatchSetup&)>;

    /// From the text of a scenario file, with at least two seats.
    explicit TestMatch(std::string_view scenario, const Adjust& adjust = {});
    /// Open ground with two seats, nothing on it and no way to win.
    TestMatch(std::int32_t width, std::int32_t height, const Adjust& adjust = {});
    explicit TestMatch(World start);

    // Kinds by their ids in the rules. An unknown id aborts the test.
    [[nodiscard]] UnitKindId unit_kind(std::string_view id) const;
    [[nodiscard]] BuildingKindId building_kind(std::string_view id) const;
    [[nodiscard]] TechnologyId technology(std::string_view id) const;

    // Setting the scene. What is added is seen, and sees, at once.
    UnitId spawn(Seat seat, std::string_view kind, Tile tile);
    std::vector<UnitId> spawn(Seat seat, std::string_view kind, Tile middle, std::int32_t count);
    BuildingId place(Seat seat, std::string_view kind, Tile corner);
    /// With no amount, a full one.
    void deposit(std::string_view kind, Tile tile, std::int32_t amount = 0);
    void learn(Seat seat, std::string_view id);

    /// Applies on the next tick. With no seat, it comes from the owner of what it names.
    void command(Command command);
    void run_ticks(Tick ticks);
    void run_seconds(std::int32_t seconds) { run_ticks(seconds * kTicksPerSecond); }
    /// False if the time runs out first.
    [[nodiscard]] bool run_until(const std::function<bool()>& done, std::int32_t seconds);

    [[nodiscard]] Resources& stock(Seat seat) { return world.players[seat].stock; }
    [[nodiscard]] const Tally& tally(Seat seat) const { return world.players[seat].tally; }
    /// The living units of a seat, or those of one kind.
    [[nodiscard]] std::vector<UnitId> units_of(Seat seat, std::string_view kind = {}) const;
    [[nodiscard]] std::vector<UnitId> group(std::string_view name) const;
    [[nodiscard]] View view(Seat seat) const { return make_view(world, seat, events); }
    /// The reasons that a seat has been given so far, in order.
    [[nodiscard]] std::vector<Refusal> refusals(Seat seat) const;

    World world;
    Events events; ///< All since the start.

private:
    void look_around();

    std::vector<Command> pending_;
};

/// Two people on a small generated map.
[[nodiscard]] MatchSetup generated_duel();

} // namespace cohort::engine
