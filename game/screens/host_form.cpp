#include "game/screens/host_form.hpp"

#include <imgui.h>

#include "game/online/ways_in.hpp"
#include "game/support/text.hpp"
#include "game/widgets/controls.hpp"
#include "game/widgets/panels.hpp"
#include "game/widgets/sentence.hpp"

namespace cohort::game {

FormChoice draw_host_form(Visitor& visitor) {
    const ui::Dialog dialog{"host form", tr("Host a match"), {.width = 560}};
    bool entered = false;
    name_field(visitor.name, entered);
    password_field(visitor.password, tr("None: the invite code is enough"), entered);
    ui::caption(tr("Server"), kFormCaptionWidth);
    entered |= ui::text_field("server", visitor.server, {.placeholder = tr("None")});
    const Result<> legible = visitor.server.empty() ? Result<>{} : check_server(visitor.server);
    ui::caption("", kFormCaptionWidth);
    ImGui::BeginDisabled(visitor.server.empty());
    bool listed = visitor.listed && !visitor.server.empty();
    if (ui::checkbox(tr("List the match on the server, for anyone to join"), listed)) {
        visitor.listed = listed;
    }
    ImGui::EndDisabled();
    ui::paragraph(
        tr("Friends on your network will see the match by themselves, and others join with "
           "its invite code. A server, which anyone can run, is needed only "
           "if your router will not let them in."),
        {.font = Font::Small, .colour = ui::kFaint});
    const FormChoice choice = form_buttons(tr("Open the lobby"), entered);
    if (legible) {
        return choice;
    }
    // A half-typed address is no mistake yet.
    if (!ImGui::IsAnyItemActive()) {
        ui::paragraph(as_sentence(legible.error().message), {.colour = ui::kBad});
    }
    return choice == FormChoice::Proceed ? FormChoice::Stay : choice;
}

} // namespace cohort::game
