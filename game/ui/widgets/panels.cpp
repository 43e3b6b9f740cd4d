#include "game/ui/widgets/panels.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/platform/event_pump.hpp"
#include "game/platform/layers.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game::ui {
namespace {

constexpr ImGuiWindowFlags kBareWindow =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
    ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing;
constexpr float kTooltipWidth = 340;

Rect window_rect() {
    const ImVec2 corner = ImGui::GetWindowPos();
    return {corner.x, corner.y, ImGui::GetWindowWidth(), ImGui::GetWindowHeight()};
}

/// Begins a window that may be drawn on right up to its edges.
void begin_bare(const char* id, float padding, ImGuiWindowFlags flags) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(padding), px(padding)});
    ImGui::Begin(id, nullptr, kBareWindow | flags);
    ImGui::PopStyleVar();
    const Rect rect = window_rect();
    ImGui::PushClipRect({rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}, false);
}

void end_bare() {
    ImGui::PopClipRect();
    ImGui::End();
}

/// Whether the present dialog must take the focus, which is what brings a window to the front.
/// Once there, it leaves the focus to its own lists, and to a line of chat that is being typed.
bool must_come_forward() {
    return ImGui::IsWindowAppearing() ||
           !(ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows) ||
             ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || ImGui::GetIO().WantTextInput ||
             EventPump::skipping());
}

/// Puts a veil right behind the present dialog.
void veil_the_rest() {
    const bool forward = must_come_forward();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    // A click on the veil must not bring it before its dialog.
    begin_bare("veil", 0, forward ? 0 : ImGuiWindowFlags_NoBringToFrontOnFocus);
    if (forward) {
        ImGui::SetWindowFocus();
    }
    fill(window_rect(), faded(kShadow, 0.5F));
    end_bare();
    if (forward) {
        ImGui::SetWindowFocus();
    }
}

} // namespace

Panel::Panel(const char* id, Rect rect, const PanelStyle& style) {
    ImGui::SetNextWindowPos({rect.x, rect.y});
    ImGui::SetNextWindowSize({rect.width, rect.height});
    // ImGui makes a window behind all the others if it has this flag, and else before them.
    begin_bare(id, style.padding,
               (style.in_front ? 0 : ImGuiWindowFlags_NoBringToFrontOnFocus) |
                   (style.takes_mouse ? 0 : ImGuiWindowFlags_NoInputs));
    if (style.in_front && !style.takes_mouse) {
        paint_in(PaintLayer::Notices);
    }
    draw_backing(window_rect(), style.backing);
}

Panel::~Panel() {
    end_bare();
}

Dialog::Dialog(const char* id, std::string_view title, const DialogStyle& style) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float pivot = style.bottom >= 0 ? 1 : style.top >= 0 ? 0 : 0.5F;
    const float margin = style.bottom >= 0 ? -px(style.bottom) : px(std::max(style.top, 0.F));
    const float x = style.right >= 0 ? screen.x - px(style.right + style.width / 2) : screen.x / 2;
    ImGui::SetNextWindowPos({x, screen.y * pivot + margin}, ImGuiCond_Always, {0.5F, pivot});
    ImGui::SetNextWindowSize({px(style.width), 0});
    begin_bare(id, 20, ImGuiWindowFlags_AlwaysAutoResize);
    if (style.modal) {
        veil_the_rest();
    }
    draw_backing(window_rect(), Backing::Oak);
    if (!title.empty()) {
        ImGui::SetCursorPosY(px(14));
        heading(title);
    }
}

Dialog::~Dialog() {
    end_bare();
}

Scroller::Scroller(const char* id, float height_px) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    draw_backing({corner.x, corner.y, ImGui::GetContentRegionAvail().x, height_px}, Backing::Well);
    ImGui::BeginChild(id, {0, height_px}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
}

Scroller::~Scroller() {
    ImGui::EndChild();
}

Tooltip::Tooltip(std::optional<Point> bottom_left) {
    if (bottom_left) {
        ImGui::SetNextWindowPos({bottom_left->x, bottom_left->y}, ImGuiCond_Always, {0, 1});
    }
    ImGui::PushStyleColor(ImGuiCol_Border, imgui_colour(kTrim));
    ImGui::BeginTooltip();
    paint_in(PaintLayer::Popups);
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(px(kTooltipWidth));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
}

Tooltip::~Tooltip() {
    ImGui::PopStyleVar();
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void hint(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        const Tooltip tooltip;
        paragraph(text, {.font = Font::Small});
    }
}

} // namespace cohort::game::ui
