#pragma once

#include <array>

#include "engine/core/seat.hpp"
#include "game/base/text/text.hpp"
#include "game/platform/image.hpp"

namespace cohort::engine {
struct View;
}

namespace cohort::game {

/// A colour that a player can wear.
struct PlayerColour {
    const char* name; ///< In English: pass it to `tr`.
    Pixel pixel;      ///< `imgui_colour` converts it.
};

/// They differ in lightness as well as hue, so every pair stays apart for each kind of colour
/// blindness.
inline constexpr std::array<PlayerColour, 8> kPlayerColours{{
    {tr_noop("Blue"), 0xff2c68f4},
    {tr_noop("Red"), 0xffe02820},
    {tr_noop("Yellow"), 0xfffce428},
    {tr_noop("White"), 0xfff6f6f6},
    {tr_noop("Teal"), 0xff1cb4a0},
    {tr_noop("Orange"), 0xfff89420},
    {tr_noop("Purple"), 0xff642484},
    {tr_noop("Black"), 0xff2c2c2c},
}};

inline constexpr Pixel kNatureColour = 0xffb8a888;

/// The colour with this index, which wraps around.
[[nodiscard]] constexpr Pixel player_colour(unsigned index) {
    return kPlayerColours[index % kPlayerColours.size()].pixel;
}

/// The colour that a seat wears in a match.
[[nodiscard]] Pixel seat_colour(const engine::View& view, engine::Seat seat);

} // namespace cohort::game
