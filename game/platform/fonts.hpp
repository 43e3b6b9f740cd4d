#pragma once

#include "game/platform/texture.hpp"
#include "game/support/result.hpp"

struct ImFont;

namespace cohort::game {

/// The faces, with the height of a line in pixels at scale 1.
enum class Font {
    Body,    ///< 20; ImGui's default.
    Small,   ///< 17.
    Bold,    ///< 20.
    Heading, ///< 28, a bold serif.
    Title,   ///< 60, a bold serif. Latin and kana, but no kanji.
    Mono,    ///< 16, for figures. Latin alone.
};

/// For `ImGui::PushFont`. Ask in each frame: a change of scale makes the fonts anew.
[[nodiscard]] ImFont* font(Font which);

/// Fills ImGui's font atlas, and returns its picture. The window calls this between frames.
[[nodiscard]] Result<Texture> load_fonts(float scale);

} // namespace cohort::game
