#include "game/ui/widgets/icon_button.hpp"

#include <string>

#include <imgui.h>

#include "game/platform/blend.hpp"
#include "game/platform/window_probe.hpp"

namespace cohort::game::ui {
namespace {

constexpr float kRim = 2;

void draw_icon_marks(Rect face, const IconButton& button) {
    const float line = px(13);
    float bottom = face.y + face.height;
    if (button.bar >= 0) {
        bottom -= px(5);
        draw_bar({face.x, bottom, face.width, px(5)}, button.bar, button.bar_colour);
    }
    for (int pip = 0; pip < button.pips; ++pip) {
        const float side = px(10);
        draw_glyph({face.x + (side - 2) * static_cast<float>(pip), bottom - side, side, side},
                   "stud");
    }
    if (!button.key.empty()) {
        const float width = std::min(face.width, text_width(button.key, Font::Small) + px(5));
        const Rect tab{face.x, face.y, width, line + 1};
        fill(tab, faded(kShadow, 0.72F));
        draw_text(tab, button.key,
                  {.font = Font::Small,
                   .colour = button.locked ? kFaint : kGold,
                   .align = Align::Centre});
    }
    if (button.count > 0) {
        draw_text({face.x - kRim, bottom - line - 1, face.width, line},
                  std::to_string(button.count),
                  {.font = Font::Bold, .align = Align::Right, .outlined = true});
    }
}

} // namespace

int picture_side(Rect button) {
    return static_cast<int>(inset(button, kRim).width);
}

void draw_icon(Rect rect, const IconButton& button, bool lit) {
    note_caption(button.name.empty() ? button.glyph : button.name, rect,
                 WindowProbe::Caption::Unwritten);
    const Rect face = inset(rect, kRim);
    const Pixel ground = button.locked ? 0xFF3A3632 : button.wanting ? 0xFF7A2A20 : button.ground;
    fill_shaded(face, mixed(ground, kText, lit ? kFullWeight / 4 : kFullWeight / 12),
                mixed(ground, kShadow, kFullWeight / 2));
    const Pixel tint = button.locked ? 0xD0989490 : button.wanting ? 0xFFE0A89C : 0xFFFFFFFF;
    if (button.picture != nullptr) {
        draw_texture(face, *button.picture, tint);
    } else {
        draw_glyph(inset(face, std::floor(face.width / 12)), button.glyph, tint);
    }
    outline(rect, button.chosen ? kGold : kShadow);
    outline(inset(rect, 1), button.chosen || lit ? kGold : button.locked ? kDarkTrim : kTrim);
    draw_icon_marks(face, button);
}

bool pointed_at(Rect rect) {
    const ImVec2 mouse = ImGui::GetMousePos();
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
           rect.contains({mouse.x, mouse.y});
}

IconTouch icon_button(Rect rect, const IconButton& button) {
    const bool hovered = pointed_at(rect);
    draw_icon(rect, button, hovered && !ImGui::IsMouseDown(ImGuiMouseButton_Left));
    return {.hovered = hovered,
            .clicked = hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
            .right_clicked = hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)};
}

} // namespace cohort::game::ui
