#include "game/ui/screens/setup/setup_page.hpp"

#include <imgui.h>

#include "game/base/files/path_text.hpp"
#include "game/ui/screens/setup/seat_list.hpp"
#include "game/ui/screens/setup/setup_edits.hpp"
#include "game/ui/settings/last_setup.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"

namespace cohort::game {
namespace {

// In units, from the page's corner. The page fits the smallest window.
constexpr Point kPageSize{1180, 684};
constexpr Rect kSeatsPlace{0, 0, 722, 392};
constexpr Rect kSparePlace{0, 396, 722, 222};
constexpr Rect kOptionsPlace{726, 0, 454, 618};
constexpr Rect kFooterPlace{0, 622, 1180, 62};
constexpr float kPreviewHeight = 214;
constexpr float kFooterButtonWidth = 200;
constexpr float kRemedyWidth = 150;
constexpr ui::PanelStyle kPagePanel{.padding = 14};

Rect on_page(Rect place) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    return {std::floor((window.x - ui::px(kPageSize.x)) / 2) + ui::px(place.x),
            std::floor((window.y - ui::px(kPageSize.y)) / 2) + ui::px(place.y), ui::px(place.width),
            ui::px(place.height)};
}

/// Dims the town, and hides it in the seams between the panels.
void shade_the_backdrop() {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Rect page = on_page({0, 0, kPageSize.x, kPageSize.y});
    list.AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize,
                       imgui_colour(ui::faded(ui::kShadow, 0.5F)));
    list.AddRectFilled({page.x, page.y}, {page.x + page.width, page.y + page.height},
                       imgui_colour(ui::kShadow));
}

} // namespace

SetupRequests SetupPage::draw(std::string_view title, SetupView view) {
    SetupRequests requests;
    view.scripts = scripts_;
    shade_the_backdrop();
    {
        const ui::Panel panel{"seats", on_page(kSeatsPlace), kPagePanel};
        ui::heading(title);
        draw_seat_list(view, requests);
    }
    {
        const ui::Panel panel{"options", on_page(kOptionsPlace), kPagePanel};
        preview_.draw(ui::reserve(0, ui::px(kPreviewHeight)), view.plan);
        options_.draw(view, requests);
    }
    pick_script(requests);
    return requests;
}

void SetupPage::pick_script(SetupRequests& requests) {
    FormChoice choice = FormChoice::Stay;
    if (const std::optional<ScriptRequest>& request = requests.script) {
        const std::filesystem::path known =
            to_path(request->path.empty() && !scripts_.empty() ? scripts_.front() : request->path);
        picking_for_ = request->colour;
        picker_.emplace(known.parent_path());
        // A script that has gone since it was last used leaves the picker open, to say so.
        choice = !request->path.empty() && picker_->open(to_path(request->path))
                     ? FormChoice::Proceed
                     : choice;
    } else if (picker_) {
        choice = picker_->draw();
    }
    if (choice == FormChoice::Proceed) {
        remember_script(scripts_, picker_->path());
        requests.change = [colour = picking_for_, script = picker_->script()](
                              engine::MatchSetup& setup) { set_bot(setup, colour, script); };
    }
    if (choice != FormChoice::Stay) {
        picker_.reset();
    }
}

Rect SetupPage::spare_room() {
    return on_page(kSparePlace);
}

FormChoice SetupPage::draw_footer(const Footer& footer, bool* remedy_pressed) {
    const ui::Panel panel{"footer", on_page(kFooterPlace), kPagePanel};
    const bool back = ui::button(footer.back, {.width = kFooterButtonWidth});
    const float height = ImGui::GetItemRectSize().y;
    ImGui::SameLine();
    if (!footer.remedy.empty()) {
        *remedy_pressed = ui::button(footer.remedy, {.width = kRemedyWidth});
        ImGui::SameLine();
    }
    const float room = ImGui::GetContentRegionAvail().x - ui::px(kFooterButtonWidth) -
                       ImGui::GetStyle().ItemSpacing.x;
    ui::draw_text(ui::reserve(room, height), as_sentence(footer.remark),
                  {.colour = footer.alarming ? ui::kBad : ui::kFaint, .align = ui::Align::Centre});
    ImGui::SameLine();
    if (!footer.proceed.empty() &&
        ui::button(footer.proceed, {.primary = footer.urge, .enabled = footer.can_proceed})) {
        return FormChoice::Proceed;
    }
    return back ? FormChoice::Back : FormChoice::Stay;
}

} // namespace cohort::game
