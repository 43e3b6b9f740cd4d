#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// The font files that the game draws with.
enum class Typeface {
    Medium,
    Bold,
    Code,
    Serif, ///< Latin alone. The game does without it.
    Spare, ///< Has the symbols and rare kanji that the others lack. The game does without it.
};

/// A font file, from the game's own `fonts` folder or the system's. It is read once, and kept.
[[nodiscard]] Result<std::span<unsigned char>> typeface_bytes(Typeface typeface);

/// The picture of one character.
struct Letterform {
    int left = 0; ///< From the pen.
    int top = 0;  ///< From the baseline, downwards.
    int width = 0;
    int height = 0;
    float advance = 0;
    std::vector<std::uint8_t> coverage;
};

/// Draws from `typeface` at the size that makes a line that high, or else from the spare at the
/// same size. Nothing if neither has the character.
[[nodiscard]] std::optional<Letterform> draw_character(char32_t character, Typeface typeface,
                                                       float line_px);

} // namespace cohort::game
