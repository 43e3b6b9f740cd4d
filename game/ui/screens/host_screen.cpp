#include "game/ui/screens/host_screen.hpp"

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/online/online_options.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"

namespace cohort::game {

FormChoice draw_host_form(OnlineOptions& online) {
    const ui::Dialog dialog{"host form", tr("Host a match"), {.width = 560}};
    bool entered = false;
    name_field(online.name, entered);
    password_field(online.password, tr("None: the invite code is enough"), entered);
    ui::caption(tr("Server"), kFormCaptionWidth);
    entered |= ui::text_field("server", online.server, {.placeholder = tr("None")});
    const Result<> legible = online.server.empty() ? Result<>{} : check_server(online.server);
    ui::caption("", kFormCaptionWidth);
    ImGui::BeginDisabled(online.server.empty());
    bool listed = online.listed && !online.server.empty();
    if (ui::checkbox(tr("List the match on the server, for anyone to join"), listed)) {
        online.listed = listed;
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
