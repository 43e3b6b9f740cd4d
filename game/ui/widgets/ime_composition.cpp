#include "game/ui/widgets/ime_composition.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/base/text/utf8.hpp"
#include "game/platform/imgui_state.hpp"
#include "game/platform/input_method.hpp"
#include "game/ui/widgets/paint.hpp"

namespace cohort::game::ui {
namespace {

float width_of_first(std::string_view text, int characters) {
    std::string_view rest = text;
    for (; characters > 0 && !rest.empty(); --characters) {
        static_cast<void>(take_character(rest));
    }
    return text_width(text.substr(0, text.size() - rest.size()));
}

} // namespace

void show_composition() {
    if (!ImGui::IsItemActive()) {
        return;
    }
    const ImVec2 first = ImGui::GetItemRectMin();
    const ImVec2 last = ImGui::GetItemRectMax();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const Composition& draft = composition();
    const float width = text_width(draft.text);
    const float mark = width_of_first(draft.text, draft.mark);
    const float mark_end = width_of_first(draft.text, draft.mark + draft.marked);
    // A long draft slides left, as far as keeps the part being worked on in the field.
    const float start = first.x + padding.x;
    const float end = last.x - padding.x;
    const float left =
        std::min({std::max(imgui::caret_x() + 1, start), std::max(end - width, start - mark),
                  std::max(start, end) - mark_end});
    type_at({left + mark, first.y, std::max(1.F, mark_end - mark), last.y - first.y});
    if (draft.text.empty()) {
        return;
    }
    const Rect line{left, first.y + padding.y, width, font(Font::Body)->FontSize};
    const float under = line.y + line.height;
    ImGui::PushClipRect({first.x + 1, first.y + 1}, {last.x - 1, last.y - 1}, true);
    // It covers the rest of the field, where a placeholder may still stand.
    fill({left - 1, first.y, last.x - left, last.y - first.y}, kWell);
    fill({left + mark, line.y, mark_end - mark, line.height}, kDarkTrim);
    draw_text(line, draft.text);
    fill({left, under, width, 1}, kText);
    fill(mark_end > mark ? Rect{left + mark, under, mark_end - mark, px(2)}
                         : Rect{left + mark, line.y, 1, line.height},
         kGold);
    ImGui::PopClipRect();
}

} // namespace cohort::game::ui
