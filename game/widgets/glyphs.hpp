#pragma once

#include <string_view>
#include <vector>

#include "game/widgets/emboss.hpp"

namespace cohort::game::ui {

/// The name of every glyph: the small pictures for resources, orders and technologies.
[[nodiscard]] std::vector<std::string_view> glyph_names();

[[nodiscard]] bool is_glyph(std::string_view name);

/// Paints the glyph of that name on top of what `canvas` holds. An unknown name paints a star.
void paint_glyph(Emboss& canvas, std::string_view name);

} // namespace cohort::game::ui
