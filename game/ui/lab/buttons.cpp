#include "game/ui/lab/buttons.hpp"

#include <imgui.h>

#include "game/ui/widgets/controls.hpp"

namespace cohort::game {

bool small_button(std::string_view label, bool chosen) {
    constexpr float kSample = 1000;
    const float units_per_pixel = kSample / ui::px(kSample);
    const float width = ui::text_width(label, Font::Small) + 2 * ImGui::GetStyle().FramePadding.x;
    return ui::button(label, {.width = width * units_per_pixel,
                              .height = ImGui::GetFrameHeight() * units_per_pixel,
                              .chosen = chosen,
                              .font = Font::Small});
}

} // namespace cohort::game
