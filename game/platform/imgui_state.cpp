#include "game/platform/imgui_state.hpp"

#include <algorithm>

#include <imgui.h>
#include <imgui_internal.h>

namespace cohort::game::imgui {
namespace {

const ImGuiContext& context() {
    return *ImGui::GetCurrentContext();
}

const ImGuiWindow& present_window() {
    return *context().CurrentWindow;
}

} // namespace

bool in_disabled_block() {
    return (context().CurrentItemFlags & ImGuiItemFlags_Disabled) != 0;
}

bool in_tooltip() {
    return (present_window().Flags & ImGuiWindowFlags_Tooltip) != 0;
}

float text_baseline_offset() {
    return present_window().DC.CurrLineTextBaseOffset;
}

float wrap_width() {
    const ImGuiWindow& window = present_window();
    const float edge = window.DC.TextWrapPos > 0
                           ? window.DC.TextWrapPos + window.Pos.x - window.Scroll.x
                           : window.WorkRect.Max.x;
    return std::max(edge - ImGui::GetCursorScreenPos().x, 1.F);
}

float caret_x() {
#if IMGUI_VERSION_NUM >= 19000
    return context().PlatformImeData.InputPos.x;
#else
    return context().PlatformImePos.x;
#endif
}

} // namespace cohort::game::imgui
