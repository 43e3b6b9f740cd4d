#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "game/ui/widgets/paint.hpp"

// Widgets that flow down a panel as ImGui's do, and mix with its SameLine, tables and
// BeginDisabled. Any text shown may be a user's: it is never read as a format or as an ImGui label.
// An `id` is a constant of the program. Widths are in units (see `px`); 0 takes the rest of the
// row.

namespace cohort::game::ui {

/// Takes the next space in the panel, in pixels, to draw in.
Rect reserve(float width_px, float height_px);
void gap(float units = 6);

/// One line. A left-aligned one takes only its own width.
void label(std::string_view text, const TextStyle& style = {});
/// Wraps at the edge of the panel.
void paragraph(std::string_view text, const TextStyle& style = {});
/// A centred title over an ornamental rule.
void heading(std::string_view text);
void rule();
/// A glyph as high as a line, with text after it.
void glyph_label(std::string_view glyph, std::string_view text, const TextStyle& style = {});
/// Puts a caption in a column `width` wide, to the left of the next widget.
void caption(std::string_view text, float width);

/// How a button looks.
struct ButtonStyle {
    float width = 0;
    float height = 34;
    bool primary = false; ///< The choice that most players want.
    bool chosen = false;  ///< Stays lit, as the open tab does.
    bool enabled = true;
    Font font = Font::Bold;
};

/// Buttons with equal text in one panel need an `ImGui::PushID` each.
bool button(std::string_view text, const ButtonStyle& style = {});

/// One line of a list, which lights up under the mouse. Returns whether it was clicked.
bool list_row(std::string_view text, const TextStyle& style = {});

/// The width, in units, of each of `count` widgets that share the rest of the row.
[[nodiscard]] float share_of_row(int count);

// Each of these returns whether the player changed the value.
bool tabs(std::span<const std::string> titles, int& chosen);
bool checkbox(std::string_view text, bool& value);
bool combo(const char* id, std::span<const std::string> options, int& chosen, float width = 0);
bool slider(const char* id, float& value, float least, float most, std::string_view reading,
            float width = 0);

/// How a text field behaves.
struct FieldStyle {
    float width = 0;
    std::size_t max_bytes = 200;
    const char* placeholder = "";
    bool secret = false;
    bool take_focus = false;   ///< For one frame: it takes the keyboard, and selects its text.
    bool keep_focus = false;   ///< It takes the keyboard whenever nothing else has it.
    bool line_by_line = false; ///< After Enter it keeps the keyboard. The caller empties the text.
};

/// Keeps `text` up to date as it is typed. Returns whether Enter was pressed.
bool text_field(const char* id, std::string& text, const FieldStyle& style = {});

void progress_bar(float fraction, std::string_view reading = {});

/// Text from another player, made safe to show on one line: no control characters, no broken UTF-8.
[[nodiscard]] std::string one_line(std::string_view text);

/// Such as "7:05" or "1:02:03".
[[nodiscard]] std::string clock_text(int seconds);

} // namespace cohort::game::ui
