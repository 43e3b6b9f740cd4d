#include "game/ui/screens/cards/script_question.hpp"

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/script_consent.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {

void ScriptQuestion::draw(ScriptConsent& consent) {
    // So that a click meant for the field, or for the last question, runs nothing.
    constexpr double kArmedAfterSeconds = 0.6;
    const auto script = consent.question();
    if (!script) {
        return;
    }
    if (shown_.lock() != script) {
        shown_ = script;
        shown_since_s_ = ImGui::GetTime();
    }
    const bool armed = ImGui::GetTime() - shown_since_s_ >= kArmedAfterSeconds;
    const ui::Dialog dialog{"script question",
                            tr("Run someone else's script?"),
                            {.width = 420, .modal = false, .top = 220, .right = 8}};
    ui::paragraph(tr("A bot in this match is the script {}, which is not one of yours. A script "
                     "is a program, and a hostile one could harm your computer. Unless you run "
                     "it, normal plays in its place.",
                     ui::one_line(script->name)));
    ui::gap();
    if (ui::button(tr("Run it"), {.width = ui::share_of_row(2), .enabled = armed})) {
        consent.answer(*script, true);
    }
    ImGui::SameLine();
    if (ui::button(tr("Keep normal"), {.primary = true})) {
        consent.answer(*script, false);
    }
}

} // namespace cohort::game
