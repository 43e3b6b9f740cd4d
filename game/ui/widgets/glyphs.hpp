#pragma once

#include <string_view>

#include "game/platform/texture.hpp"

// Glyphs are the small pictures of resources, orders, technologies and signs. Most are the clips of
// the baked sheet "icons"; the flat signs are listed in glyphs.cpp.

namespace cohort::game::ui {

[[nodiscard]] bool is_glyph(std::string_view name);

/// Made once at each size, so that drawing it is a plain copy. An unknown name gives a star.
[[nodiscard]] const Texture& glyph_texture(std::string_view name, int side_px);

} // namespace cohort::game::ui
