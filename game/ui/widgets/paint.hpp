#pragma once

#include <string_view>

#include "game/platform/fonts.hpp"
#include "game/platform/geometry.hpp"
#include "game/ui/widgets/theme.hpp"

// Drawing at a given place in the present panel. Nothing here takes input or moves ImGui's cursor.

namespace cohort::game::ui {

enum class Align { Left, Centre, Right };

/// How a piece of text looks.
struct TextStyle {
    Font font = Font::Body;
    Pixel colour = kText;
    Align align = Align::Left;
    bool outlined = false; ///< For text over pictures and over the world.
    bool shadowed = true;
};

/// What lies behind a panel's contents.
enum class Backing {
    Oak,   ///< Planks in a brass frame.
    Well,  ///< A dark hollow in the oak.
    Smoke, ///< The world shows through.
    None,
};

[[nodiscard]] Rect inset(Rect rect, float pixels);
[[nodiscard]] float text_width(std::string_view text, Font face = Font::Body);

void fill(Rect rect, Pixel colour);
void outline(Rect rect, Pixel colour, float thickness_px = 1);
/// Shades from the top down.
void fill_shaded(Rect rect, Pixel top, Pixel bottom);
void draw_backing(Rect rect, Backing backing);

/// One line, centred on `rect` from top to bottom. Text that is too long ends in an ellipsis.
void draw_text(Rect rect, std::string_view text, const TextStyle& style = {});

/// The largest square that fits in `rect`, centred. See glyphs.hpp.
void draw_glyph(Rect rect, std::string_view name, Pixel tint = 0xFFFFFFFF);
void draw_texture(Rect rect, const Texture& texture, Pixel tint = 0xFFFFFFFF);

/// A bar filled from the left, by a `fraction` from 0 to 1.
void draw_bar(Rect rect, float fraction, Pixel colour);

} // namespace cohort::game::ui
