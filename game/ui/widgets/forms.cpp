#include "game/ui/widgets/forms.hpp"

#include <algorithm>
#include <numeric>

#include <imgui.h>

#include "engine/rules/setup.hpp"
#include "game/base/text/text.hpp"
#include "game/platform/imgui_versions.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "net/lobby/people.hpp"

namespace cohort::game {
namespace {

bool key_pressed(ImGuiKey key) {
    return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

bool list_is_open() {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

} // namespace

bool enter_pressed() {
    return !list_is_open() && !ImGui::GetIO().KeyAlt &&
           (key_pressed(ImGuiKey_Enter) || key_pressed(imgui::kKeypadEnter));
}

bool escape_pressed() {
    if (!key_pressed(ImGuiKey_Escape)) {
        return false;
    }
    if (list_is_open()) {
        // A list closes when it loses the focus.
        ImGui::SetWindowFocus(nullptr);
        return false;
    }
    return true;
}

std::vector<std::string> map_titles() {
    const std::array titles{tr("Plains"), tr("Forest"), tr("River"), tr("Highlands"), tr("Arena")};
    static_assert(std::tuple_size_v<decltype(titles)> == engine::kMapTypeIds.size());
    return {titles.begin(), titles.end()};
}

std::optional<int> pick(const char* id, std::vector<int> values, int present,
                        const std::function<std::string(int)>& words, float width) {
    if (std::ranges::find(values, present) == values.end()) {
        values.insert(std::ranges::lower_bound(values, present), present);
    }
    std::vector<std::string> options(values.size());
    std::ranges::transform(values, options.begin(), words);
    int chosen = static_cast<int>(std::ranges::find(values, present) - values.begin());
    if (ui::combo(id, options, chosen, width)) {
        return values[chosen];
    }
    return std::nullopt;
}

std::vector<int> counting(int first, std::size_t count) {
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

void name_field(std::string& name, bool& entered) {
    ui::caption(tr("Your name"), kFormCaptionWidth);
    entered |= ui::text_field("name", name,
                              {.max_bytes = net::kMaxNameBytes, .placeholder = tr("Player")});
}

void password_field(std::string& password, const char* placeholder, bool& entered,
                    bool take_focus) {
    ui::caption(tr("Password"), kFormCaptionWidth);
    entered |=
        ui::text_field("password", password,
                       {.placeholder = placeholder, .secret = true, .take_focus = take_focus});
}

FormChoice form_buttons(std::string_view proceed, bool entered) {
    ui::gap();
    const bool back = ui::button(tr("Back"), {.width = ui::share_of_row(2)});
    ImGui::SameLine();
    if (ui::button(proceed, {.primary = true}) || entered || enter_pressed()) {
        return FormChoice::Proceed;
    }
    return back || escape_pressed() ? FormChoice::Back : FormChoice::Stay;
}

} // namespace cohort::game
