#pragma once

#include <string>
#include <string_view>

#include "game/base/errors/result.hpp"
#include "game/platform/texture.hpp"

struct ImFont;

namespace cohort::game {

/// The faces, with the height of a line in pixels at scale 1.
enum class Font {
    Body,    ///< 20; ImGui's default.
    Small,   ///< 17.
    Bold,    ///< 20.
    Heading, ///< 28, a bold serif.
    Title,   ///< 60, a bold serif.
    Mono,    ///< 16, for figures.
};

/// For `ImGui::PushFont`. Ask in each frame: a change of scale makes the fonts anew.
[[nodiscard]] ImFont* font(Font which);

/// Gives a font the glyphs for `text` that it lacks. The theme's widgets call it. ImGui's own need
/// it only for users' text: `Body`, `Small` and `Mono` hold all of the present language.
void prepare_glyphs(std::string_view text, ImFont* face);

/// `text` with line ends put in to fit `width_px`, and its glyphs prepared. See `break_lines`.
[[nodiscard]] std::string wrap_text(std::string_view text, ImFont* face, float width_px);

/// Fills ImGui's font atlas, and returns its picture. The window calls this between frames.
[[nodiscard]] Result<Texture> load_fonts(float scale);

/// Whether the language has changed since `load_fonts`, or the atlas has filled up.
[[nodiscard]] bool fonts_outgrown();

} // namespace cohort::game
