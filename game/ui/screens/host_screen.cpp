#include "game/ui/screens/host_screen.hpp"

#include <utility>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/screens/lobby_screen.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/screens/setup/setup_edits.hpp"
#include "game/ui/settings/last_online.hpp"
#include "game/ui/settings/last_setup.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"

namespace cohort::game {
namespace {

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

class HostScreen final : public Screen {
public:
    HostScreen(ScreenContext& context, Plan plan, OnlineOptions& online)
        : context_{context}, plan_{std::move(plan)}, online_{online}, typed_{online} {
        // One's name goes from form to form, but a password belongs to one match.
        typed_.password.clear();
    }

    Transition frame() override {
        const FormChoice choice = draw_host_form(typed_);
        if (choice != FormChoice::Proceed) {
            return choice == FormChoice::Back ? Transition::pop() : Transition::stay();
        }
        remember_name_and_server(context_.settings, online_, typed_);
        online_.name = typed_.name;
        context_.settings.listed = typed_.listed;
        const auto open = [online = typed_, hosting = hosting()] {
            return LobbyJob::host(online, hosting);
        };
        return Transition::replace(make_lobby_screen(
            context_, {.open = open, .hosting = true, .remembers_setup = !plan_.resumed}));
    }

private:
    [[nodiscard]] Hosting hosting() const {
        const Settings& settings = context_.settings;
        Plan plan = plan_;
        if (!plan.resumed) {
            plan.setup.seats.resize(1);
            plan.setup.seed = fresh_seed();
            if (settings.last_hosted) {
                plan = recall_setup(std::move(plan), *settings.last_hosted, settings.scripts);
            }
        }
        return {.plan = std::move(plan), .options = recall_lobby(settings.last_lobby)};
    }

    ScreenContext& context_;
    Plan plan_;
    OnlineOptions& online_;
    OnlineOptions typed_;
};

} // namespace

std::unique_ptr<Screen> make_host_screen(ScreenContext& context, Plan plan, OnlineOptions& online) {
    return std::make_unique<HostScreen>(context, std::move(plan), online);
}

} // namespace cohort::game
