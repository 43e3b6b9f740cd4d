#pragma once

// A sheet holds every picture of one model: named clips, each of facings x frames. The anchor is
// the ground under a unit, or the centre of a building's footprint or of a tile.
//
// Facing f looks along the world angle 45 degrees x f, from +x towards +y. Where a clip is said to
// have variants, its facings are different looks of one thing: pass any number that stays the same
// for the thing, such as a hash of its tile.
//
// Sheet                 Clips
// any unit or animal    idle, walk, attack, death (8 facings). An attack lands or looses at its
//                       clip's `strike_frame`. The last frame of death is the corpse. Deer and the
//                       king have no attack.
// villager              also chop, mine, forage, farm, build, hunt (throws a spear), butcher,
//                       carry_food, carry_wood, carry_gold, carry_stone (walks)
// healer                heal (attack is the same)
// deer, boar            also carcass (8 facings)
// any building          idle (variants; the mill's has frames), construction (3 stages), rubble
// farm                  also crop (4 stages, from full to nearly spent). It is flat: draw it first.
// wall, palisade        idle is a post. run (4 facings) replaces it where the only two neighbours
//                       are opposite, at facings f and f + 4. Otherwise add an arm (8 facings) for
//                       each neighbour: arms 3 to 7, then the post, then arms 0, 2 and 1. Join a
//                       diagonal only where neither tile beside it is a wall.
// gate                  shut, open (4 facings: the wall's line, as for run). Idle is shut.
// tree                  idle (variants: 6 broadleaves, then 3 pines), felled, stump (variants)
// berries, gold, stone  idle (variants x 3 stages, from full to nearly spent)
// carcass               idle (variants x 2 stages)
// cliff                 idle (variants; one on each cliff tile makes a ridge)
// tuft                  grass, flowers, pebbles, reeds, shrub (variants)
// arrow, javelin, bolt  fly (32 facings of 11.25 degrees x 5 pitches, from 50 degrees up to 50
//                       down; anchored at the missile itself)
// stone                 also fly (the missile; 1 facing, tumbling)
// rally_flag, fire      idle (looping; fire has 3 facings: small, middling, large)
// dust                  idle (played once, where a stone lands or a building falls)
//
// Icons are clips of one frame, kIconPixels square, anchored at their top left, on a clear ground.
// any unit, animal, building or deposit: icon (its portrait)
// icons, for resources     food, wood, gold, stone, person (population), age_1, age_2, age_3
//        for technologies  sword, spear, shield, helmet, bow, arrow, horseshoe, axe, pick, hammer,
//                          wheat, basket, wheel, gear, boot, eye, heart, book, tower, wall, flame,
//                          scales, crown, flag, target
//        for commands      move, swords (attack), attack_move, patrol, hand (stop), enter, leave,
//                          bell, skull (delete), repair, build_economy, build_military, buy, sell,
//                          back, idle_villager; flag is the rally point
//        for stances       sword, shield, stand_ground, peace

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "assets/sprites/image.hpp"

namespace cohort::sprites {

inline constexpr int kIconPixels = 64;

/// A layer as it is stored.
struct PackedImage {
    int left = 0;
    int top = 0;
    std::string png;
};

/// A frame as it is stored. Frames are unpacked one at a time, so that a sheet opens at once and
/// only what is drawn takes memory.
struct PackedFrame {
    PackedImage body;
    PackedImage shade;
    PackedImage shadow;
};

[[nodiscard]] PackedFrame pack(const Frame& frame);

/// One thing that a model does, seen from each of its facings.
struct Clip {
    std::string name;
    int facings = 1;
    int frames = 1;
    int duration_ms = 0; ///< The natural length of all the frames; 0 for stills and stages.
    int strike_frame = 0;
    std::vector<PackedFrame> packed; ///< Facing by facing.

    /// Unpacks a frame. Both numbers wrap around.
    [[nodiscard]] Frame frame(unsigned facing, unsigned index) const;
};

/// Every picture of one model.
struct Sheet {
    int height_pixels = 0; ///< From the anchor to the top of the head or roof, for health bars.
    std::vector<Clip> clips;

    /// Null if there is no such clip.
    [[nodiscard]] const Clip* find(std::string_view clip_name) const;
};

[[nodiscard]] std::string encode_sheet(const Sheet& sheet);

/// The error says what is wrong with the bytes.
[[nodiscard]] tl::expected<Sheet, std::string> decode_sheet(std::string_view bytes);

[[nodiscard]] std::filesystem::path sheet_path(const std::filesystem::path& folder,
                                               std::string_view model);

/// Reads a model's sheet from a folder of baked sprites. The error names the file and the cause.
[[nodiscard]] tl::expected<Sheet, std::string> load_sheet(const std::filesystem::path& folder,
                                                          std::string_view model);

} // namespace cohort::sprites
