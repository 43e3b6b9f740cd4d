#include "game/ui/widgets/theme.hpp"

#include <cmath>
#include <utility>

#include <imgui.h>

#include "game/platform/blend.hpp"
#include "game/platform/fonts.hpp"

namespace cohort::game::ui {
namespace {

constexpr float kBodyLine = 20;

void set_sizes(ImGuiStyle& style) {
    style.WindowPadding = {px(12), px(10)};
    style.FramePadding = {px(10), px(5)};
    style.ItemSpacing = {px(8), px(6)};
    style.ItemInnerSpacing = {px(8), px(4)};
    style.CellPadding = {px(8), px(4)};
    style.ScrollbarSize = px(12);
    style.ScrollbarRounding = 0;
    style.GrabMinSize = px(14);
    style.FrameBorderSize = 1;
    style.WindowMinSize = {1, 1};
}

void set_colours(ImGuiStyle& style) {
    constexpr Pixel kLit = 0xFF4A3520;
    constexpr Pixel kChosen = 0xFF6B4A22;
    constexpr std::pair<ImGuiCol, Pixel> kColours[] = {
        {ImGuiCol_Text, kText},
        {ImGuiCol_TextDisabled, kFaint},
        {ImGuiCol_WindowBg, kWell},
        {ImGuiCol_PopupBg, kWell},
        {ImGuiCol_Border, kDarkTrim},
        {ImGuiCol_FrameBg, kWell},
        {ImGuiCol_FrameBgHovered, 0xFF2C2015},
        {ImGuiCol_FrameBgActive, 0xFF2C2015},
        {ImGuiCol_ScrollbarBg, faded(kShadow, 0.5F)},
        {ImGuiCol_ScrollbarGrab, kDarkTrim},
        {ImGuiCol_ScrollbarGrabHovered, kTrim},
        {ImGuiCol_ScrollbarGrabActive, kGold},
        {ImGuiCol_CheckMark, kGold},
        {ImGuiCol_SliderGrab, kTrim},
        {ImGuiCol_SliderGrabActive, kGold},
        {ImGuiCol_Button, kLit},
        {ImGuiCol_ButtonHovered, kChosen},
        {ImGuiCol_ButtonActive, kTrim},
        {ImGuiCol_Header, kLit},
        {ImGuiCol_HeaderHovered, kChosen},
        {ImGuiCol_HeaderActive, kTrim},
        {ImGuiCol_Separator, kDarkTrim},
        {ImGuiCol_TableHeaderBg, kWell},
        {ImGuiCol_TableBorderStrong, kDarkTrim},
        {ImGuiCol_TableBorderLight, kDarkTrim},
        {ImGuiCol_TableRowBg, faded(kShadow, 0.45F)},
        {ImGuiCol_TableRowBgAlt, faded(kShadow, 0.25F)},
        {ImGuiCol_TextSelectedBg, kChosen},
        {ImGuiCol_NavHighlight, 0},
        {ImGuiCol_ModalWindowDimBg, faded(kShadow, 0.5F)},
    };
    for (const auto& [which, colour] : kColours) {
        style.Colors[which] = ImGui::ColorConvertU32ToFloat4(imgui_colour(colour));
    }
}

} // namespace

void apply_theme() {
    set_sizes(ImGui::GetStyle());
    set_colours(ImGui::GetStyle());
}

float px(float units) {
    return std::round(units * font(Font::Body)->FontSize / kBodyLine);
}

Pixel legible(Pixel colour) {
    constexpr Pixel kLeastLuma = 160;
    const Pixel luma =
        (3 * (colour >> 16 & 0xFF) + 6 * (colour >> 8 & 0xFF) + (colour & 0xFF)) / 10;
    if (luma >= kLeastLuma) {
        return colour;
    }
    return mixed(colour, 0xFFFFFFFF, kFullWeight * (kLeastLuma - luma) / (255 - luma));
}

} // namespace cohort::game::ui
