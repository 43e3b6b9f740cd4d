#include "game/ui/screens/cards/key_warning_card.hpp"

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/online/discovery/target.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {

void draw_key_warning(std::string& warning) {
    if (warning.empty()) {
        return;
    }
    const ui::Dialog card{
        "key warning", tr("Your seat cannot be saved"), {.width = 560, .modal = false, .top = 110}};
    ui::paragraph(warning);
    ui::gap();
    if (const auto code = seat_code_in(warning)) {
        if (ui::button(tr("Copy the seat code"), {.width = ui::share_of_row(2)})) {
            ImGui::SetClipboardText(write_seat_code(*code).c_str());
        }
        ImGui::SameLine();
    }
    if (ui::button(tr("OK"), {.primary = true})) {
        warning.clear();
    }
}

} // namespace cohort::game
