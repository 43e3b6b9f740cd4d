#include "game/ui/widgets/controls.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/core.h>
#include <imgui.h>

#include "game/audio/audio_device.hpp"
#include "game/base/text/utf8.hpp"
#include "game/platform/blend.hpp"
#include "game/platform/event_pump.hpp"
#include "game/platform/imgui_state.hpp"
#include "game/platform/input_method.hpp"
#include "game/platform/layers.hpp"
#include "game/platform/window_probe.hpp"
#include "game/ui/widgets/ime_composition.hpp"

namespace cohort::game::ui {
namespace {

float row_width(float units) {
    return units > 0 ? px(units) : std::max(1.F, ImGui::GetContentRegionAvail().x);
}

Rect next_rect(float width_px, float height_px) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    return {corner.x, corner.y, width_px, height_px};
}

/// An invisible button whose identity comes from `text`, whatever that holds.
bool pressable(std::string_view text, Rect rect) {
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(text)));
    const bool pressed = ImGui::InvisibleButton("pressable", {rect.width, rect.height});
    ImGui::PopID();
    if (pressed) {
        play_sound({Sound::Click});
    }
    return pressed;
}

void draw_button_face(Rect rect, const ButtonStyle& style, bool lit, bool held) {
    Pixel leather = style.primary || style.chosen ? 0xFF9A2F22 : 0xFF63452A;
    if (!style.enabled) {
        leather = 0xFF3D342C;
    } else if (lit) {
        leather = mixed(leather, kGold, kFullWeight / 6);
    }
    const Pixel dark = mixed(leather, kShadow, kFullWeight * 9 / 20);
    fill_shaded(inset(rect, 2), held ? dark : leather, held ? leather : dark);
    outline(rect, kShadow);
    outline(inset(rect, 1), !style.enabled ? kDarkTrim : lit || style.chosen ? kGold : kTrim);
    fill({rect.x + 2, rect.y + 2, rect.width - 4, 1}, held ? 0x40000000 : 0x30FFFFFF);
}

bool keyboard_is_free() {
    return !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !EventPump::skipping() &&
           !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

/// Asks for the keyboard for the field that was just drawn. ImGui hands it over in the next frame
/// and drops what is typed in that one, so the player's input waits for it.
void focus_last_field(Rect field) {
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere(-1);
    EventPump::skip_next_frame();
    type_at(field);
}

} // namespace

Rect reserve(float width_px, float height_px) {
    const Rect rect = next_rect(width_px > 0 ? width_px : row_width(0), height_px);
    ImGui::Dummy({rect.width, rect.height});
    return rect;
}

void gap(float units) {
    ImGui::Dummy({1, px(units)});
}

void label(std::string_view text, const TextStyle& style) {
    float width = style.align == Align::Left ? std::max(1.F, text_width(text, style.font)) : 0;
    if (!imgui::in_tooltip()) {
        width = std::min(width, row_width(0));
    }
    // Beside a framed widget, text sits level with the widget's.
    const float lift = imgui::text_baseline_offset();
    draw_text(reserve(width, font(style.font)->FontSize + 2 * lift), text, style);
}

void paragraph(std::string_view text, const TextStyle& style) {
    if (text.empty()) {
        return;
    }
    if (style.align != Align::Left && text_width(text, style.font) <= row_width(0)) {
        label(text, style);
        return;
    }
    ImGui::PushFont(font(style.font));
    ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(style.colour));
    const std::string lines = wrap_text(text, font(style.font), imgui::wrap_width());
    ImGui::PushTextWrapPos(-1);
    ImGui::TextUnformatted(lines.data(), lines.data() + lines.size());
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    note_caption(text, {corner.x, corner.y, size.x, size.y});
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void heading(std::string_view text) {
    label(text, {.font = Font::Heading, .colour = kGold, .align = Align::Centre});
    rule();
}

void rule() {
    const Rect rect = reserve(0, px(9));
    const float middle = std::floor(rect.centre().y);
    fill({rect.x, middle, rect.width, 1}, kTrim);
    fill({rect.x, middle + 1, rect.width, 1}, kShadow);
    draw_glyph(inset(rect, -1), "stud");
}

void glyph_label(std::string_view glyph, std::string_view text, const TextStyle& style) {
    const float line = font(style.font)->FontSize;
    const float indent = line + px(4);
    const Rect rect = reserve(indent + text_width(text, style.font), line);
    draw_glyph({rect.x, rect.y, line, line}, glyph);
    draw_text({rect.x + indent, rect.y, rect.width - indent, line}, text, style);
}

void caption(std::string_view text, float width) {
    draw_text(reserve(px(width), ImGui::GetFrameHeight()), text, {.colour = kFaint});
    ImGui::SameLine();
}

bool button(std::string_view text, const ButtonStyle& style) {
    ButtonStyle shown = style;
    shown.enabled = style.enabled && !imgui::in_disabled_block();
    const Rect rect = next_rect(row_width(style.width), px(style.height));
    const bool pressed = pressable(text, rect);
    const bool held = shown.enabled && ImGui::IsItemActive();
    draw_button_face(rect, shown, shown.enabled && ImGui::IsItemHovered(), held);
    draw_text(
        {rect.x + px(4), rect.y + (held ? 1.F : 0.F), rect.width - px(8), rect.height}, text,
        {.font = style.font, .colour = shown.enabled ? kText : 0xFF8A7F6E, .align = Align::Centre});
    return pressed && shown.enabled;
}

bool list_row(std::string_view text, const TextStyle& style) {
    const Rect rect = next_rect(row_width(0), font(style.font)->FontSize + px(2));
    const bool pressed = pressable(text, rect);
    if (ImGui::IsItemHovered()) {
        fill(rect, faded(kTrim, 0.35F));
    }
    draw_text({rect.x + px(4), rect.y, rect.width - px(8), rect.height}, text, style);
    return pressed;
}

float share_of_row(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    constexpr float kSample = 1000;
    return std::floor((row_width(0) - gaps) / static_cast<float>(count)) * kSample / px(kSample);
}

bool tabs(std::span<const std::string> titles, int& chosen) {
    const int before = chosen;
    const int count = static_cast<int>(titles.size());
    const float width = share_of_row(count);
    for (int index = 0; index < count; ++index) {
        if (index > 0) {
            ImGui::SameLine();
        }
        if (button(titles[index], {.width = width, .height = 30, .chosen = index == before})) {
            chosen = index;
        }
    }
    return chosen != before;
}

bool checkbox(std::string_view text, bool& value) {
    const float side = px(22);
    const float indent = side + px(8);
    const Rect rect = next_rect(indent + text_width(text), ImGui::GetFrameHeight());
    const bool pressed = pressable(text, rect);
    value = value != pressed;
    const Rect box{rect.x, std::floor(rect.centre().y - side / 2), side, side};
    fill(box, kWell);
    outline(box, ImGui::IsItemHovered() ? kGold : kTrim);
    if (value) {
        draw_glyph(inset(box, 1), "check");
    }
    draw_text({rect.x + indent, rect.y, rect.width - indent, rect.height}, text,
              {.colour = imgui::in_disabled_block() ? kFaint : kText});
    return pressed;
}

bool combo(const char* id, std::span<const std::string> options, int& chosen, float width) {
    const int before = chosen;
    const int count = static_cast<int>(options.size());
    const Rect rect = next_rect(row_width(width), ImGui::GetFrameHeight());
    note_caption(id, rect, WindowProbe::Caption::Unwritten);
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(rect.width);
    if (ImGui::BeginCombo("##combo", "",
                          ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        paint_in(PaintLayer::Popups);
        for (int index = 0; index < count; ++index) {
            const Rect row = next_rect(text_width(options[index]), ImGui::GetTextLineHeight());
            ImGui::PushID(index);
            if (ImGui::Selectable("##option", index == before, 0,
                                  {std::max(row.width, row_width(0)), 0})) {
                chosen = index;
            }
            ImGui::PopID();
            draw_text(row, options[index]);
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    const bool enabled = !imgui::in_disabled_block();
    if (chosen >= 0 && chosen < count) {
        draw_text({rect.x + px(9), rect.y, rect.width - px(enabled ? 30 : 12), rect.height},
                  options[chosen], {.colour = enabled ? kText : kFaint});
    }
    if (enabled) {
        draw_glyph({rect.x + rect.width - px(21), rect.y, px(15), rect.height}, "unfold");
    }
    return chosen != before;
}

bool slider(const char* id, float& value, float least, float most, std::string_view reading,
            float width) {
    const Rect rect = next_rect(row_width(width), ImGui::GetFrameHeight());
    const float knob = px(20);
    const float room = px(62);
    const Rect track{rect.x + knob / 2, std::floor(rect.centre().y - px(4)),
                     rect.width - room - knob, px(8)};
    const float before = value;
    note_caption(id, track, WindowProbe::Caption::Unwritten);
    ImGui::InvisibleButton(id, {rect.width, rect.height});
    if (ImGui::IsItemActive()) {
        value = std::lerp(least, most,
                          std::clamp((ImGui::GetMousePos().x - track.x) / track.width, 0.F, 1.F));
    }
    const float fraction = std::clamp((value - least) / (most - least), 0.F, 1.F);
    draw_bar(track, fraction, kGold);
    draw_glyph({rect.x + track.width * fraction, rect.y, knob, rect.height}, "stud");
    draw_text({rect.x + rect.width - room, rect.y, room, rect.height}, reading,
              {.align = Align::Right});
    return value != before;
}

bool text_field(const char* id, std::string& text, const FieldStyle& style) {
    std::string buffer = text;
    buffer.resize(std::max(style.max_bytes, text.size()) + 1);
    const Rect rect = next_rect(row_width(style.width), ImGui::GetFrameHeight());
    note_caption(id, rect, WindowProbe::Caption::Unwritten);
    ImGui::PushID(id);
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const ImGuiID selecting_frame = ImGui::GetID("selecting frame");
    const bool selecting = memory.GetInt(selecting_frame) == ImGui::GetFrameCount();
    ImGui::SetNextItemWidth(rect.width);
    prepare_glyphs(text, ImGui::GetFont());
    // ImGui 1.86 keeps its record of edits when the caller changes the text, and undoing one of
    // those writes outside its buffer.
    const bool entered = ImGui::InputTextWithHint(
        "##field", style.placeholder, buffer.data(), buffer.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_NoUndoRedo |
            (style.secret ? ImGuiInputTextFlags_Password : 0) |
            (selecting ? ImGuiInputTextFlags_AutoSelectAll : 0));
    if (style.take_focus && !ImGui::IsItemActive()) {
        focus_last_field(rect);
        memory.SetInt(selecting_frame, ImGui::GetFrameCount() + 1);
    } else if (entered ? style.line_by_line : style.keep_focus && keyboard_is_free()) {
        focus_last_field(rect);
    }
    show_composition();
    ImGui::PopID();
    // With EnterReturnsTrue, ImGui still writes each edit back to the buffer.
    text.assign(buffer, 0, buffer.find('\0'));
    return entered;
}

void progress_bar(float fraction, std::string_view reading) {
    const Rect rect = reserve(0, px(22));
    draw_bar(rect, fraction, kGold);
    outline(rect, kDarkTrim);
    draw_text(rect, reading, {.font = Font::Small, .align = Align::Centre, .outlined = true});
}

std::string one_line(std::string_view text) {
    constexpr unsigned kDelete = 0x7F;
    std::string line;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t code = take_character(text);
        if (code == kBrokenCharacter) {
            line += '?';
        } else if (code < ' ' || code == kDelete) {
            line += ' ';
        } else {
            line += before.substr(0, before.size() - text.size());
        }
    }
    return line;
}

std::string clock_text(int seconds) {
    const int minutes = seconds / 60;
    if (minutes >= 60) {
        return fmt::format("{}:{:02}:{:02}", minutes / 60, minutes % 60, seconds % 60);
    }
    return fmt::format("{}:{:02}", minutes, seconds % 60);
}

} // namespace cohort::game::ui
