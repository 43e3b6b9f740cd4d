#pragma once

#include "engine/commands/command.hpp"
#include "engine/state/events.hpp"
#include "engine/state/world.hpp"
#include "tests/engine/support/seats.hpp"

#include <functional>
#include <iosfwd>
#include <string_view>
#include <vector>

namespace cohort::engine {

/// One of the ways to play the same drill.
struct Variant {
    std::int32_t turns = 0; ///< Quarter turns of the whole map; from 4 on it is mirrored too.
    std::uint64_t seed = 1; ///< Also nudges every unit off its mark.
};

std::ostream& operator<<(std::ostream& out, Variant variant);

/// The eight symmetries, each with a seed of its own. COHORT_DRILLS=N asks for N variants.
[[nodiscard]] std::vector<Variant> all_variants();

/// A point in the drill's own frame, in tiles.
struct Spot {
    double x = 0;
    double y = 0;
};

[[nodiscard]] double apart(Spot a, Spot b);

using Squad = std::vector<UnitId>;

[[nodiscard]] Squad operator+(Squad a, const Squad& b);

inline constexpr Seat kBlueAlly{3};

struct DrillGround {
    std::int32_t side = 48;
    std::vector<TileRect> cliffs;
    std::vector<TileRect> forests;
    Reveal reveal = Reveal::Normal;
    Tick treaty_ticks = 0;
};

/// A small match on a square map, which a test describes once and plays in every variant. After
/// each tick it fails the test if a unit is on blocked ground or has slipped through some.
///
/// With COHORT_TRACKS=FOLDER it draws where everybody went, as an SVG file named for the test.
class Drill {
public:
    Drill(Variant variant, const DrillGround& ground);
    Drill(const Drill&) = delete;
    Drill& operator=(const Drill&) = delete;
    ~Drill();

    UnitId unit(Seat seat, std::string_view kind, Spot at);
    /// A block about `middle`, `files` wide along y; square if that is zero.
    Squad squad(Seat seat, std::string_view kind, std::int32_t count, Spot middle,
                std::int32_t files = 0, double spacing = 0.8);
    BuildingId building(Seat seat, std::string_view kind, Tile corner);
    /// One on each tile of `area`.
    std::vector<BuildingId> buildings(Seat seat, std::string_view kind, TileRect area);

    /// Commands take effect in the next tick. The reference serves to fill in more.
    Command& order(CommandType type, const Squad& units, Spot point = {});
    Command& order(CommandType type, const Squad& units, Target target);
    void set_stance(const Squad& units, Stance stance);

    void tick();
    void run(double seconds);
    /// False if the time ran out first.
    [[nodiscard]] bool run_until(const std::function<bool()>& done, double seconds);
    /// Until the living among `units` have no order and stand still.
    [[nodiscard]] bool run_until_at_rest(const Squad& units, double seconds);

    [[nodiscard]] Spot at(UnitId unit) const;
    [[nodiscard]] double walked(UnitId unit) const;
    [[nodiscard]] double seconds() const;
    [[nodiscard]] std::int32_t hp(Target target) const;
    [[nodiscard]] std::int32_t alive(const Squad& units) const;
    /// How many of the living stand where `test` holds.
    [[nodiscard]] std::int32_t count(const Squad& units,
                                     const std::function<bool(Spot)>& test) const;
    /// The least distance between two of them, as a share of that at which they touch.
    [[nodiscard]] double tightest(const Squad& units) const;
    [[nodiscard]] std::int32_t happened(EventType type) const;

    [[nodiscard]] Vec on_map(Spot spot) const;
    [[nodiscard]] TileRect on_map(TileRect area) const;

    World world;
    Events events; ///< All so far.

private:
    [[nodiscard]] Spot in_frame(Vec point) const;
    void draw_tracks(const char* folder) const;

    Variant variant_;
    std::int32_t side_;
    Random nudges_;
    std::vector<Command> commands_;
    std::vector<std::vector<Spot>> tracks_; ///< By slot.
};

} // namespace cohort::engine
