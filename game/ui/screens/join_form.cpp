#include "game/ui/screens/join_form.hpp"

#include <algorithm>
#include <utility>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/screens/game_list.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {
namespace {

constexpr float kPasteWidth = 90;
constexpr std::size_t kLongestPasteBytes = 200;

std::string why_no_games(const OnlineOptions& online) {
    if (online.server.empty()) {
        return online.local ? tr("With --local, games on your network are not looked for.")
                            : tr("Looking for games on your network…");
    }
    return online.local ? tr("Looking for games on the server…")
                        : tr("Looking for games on your network and on the server…");
}

/// A dialog spends its first frame unseen, being measured.
bool focus_now(bool& wanted) {
    return !ImGui::IsWindowAppearing() && std::exchange(wanted, false);
}

} // namespace

FormChoice JoinForm::draw(OnlineOptions& online, Joining& joining) {
    const ui::Dialog dialog{"join form", tr("Join a match"), {.width = 700}};
    bool entered = draw_games(online, joining);
    entered |= draw_target(joining);
    name_field(online.name, entered);
    password_field(online.password, tr("If the match has one"), entered,
                   focus_now(focus_password_));
    entered |= draw_server(online);
    ui::caption("", kFormCaptionWidth);
    watching_by_pick_ &= !ui::checkbox(tr("Only watch"), joining.spectate);
    const bool server_fails = problem_.empty() && !findings_.server_trouble.empty();
    // Always a line, so that the list does not move from under the pointer.
    ui::paragraph(server_fails ? as_sentence(findings_.server_trouble)
                               : (problem_.empty() ? " " : problem_),
                  {.colour = ui::kBad});

    const FormChoice choice = form_buttons(joining.spectate ? tr("Watch") : tr("Join"), entered);
    const Result<> settled = choice == FormChoice::Proceed ? settle(online, joining) : Result<>{};
    if (!settled) {
        problem_ = as_sentence(settled.error().message);
        return FormChoice::Stay;
    }
    if (choice != FormChoice::Stay) {
        browser_.reset();
    }
    return choice;
}

bool JoinForm::draw_games(const OnlineOptions& online, Joining& joining) {
    if (!browser_) {
        browser_.emplace(online);
        browsed_server_ = online.server;
    }
    findings_ = browser_->findings();
    const auto picked = draw_game_list(findings_.games, joining.target, why_no_games(online));
    if (picked) {
        pick(picked->game, joining);
    }
    return picked && picked->twice;
}

void JoinForm::pick(const FoundGame& game, Joining& joining) {
    // A field that is being typed in would put its own text back.
    ImGui::SetWindowFocus(nullptr);
    joining.target = game.invite;
    if (game.listing.started != joining.spectate && (game.listing.started || watching_by_pick_)) {
        joining.spectate = watching_by_pick_ = game.listing.started;
    }
    problem_.clear();
}

bool JoinForm::draw_target(Joining& joining) {
    ui::caption(tr("Host"), kFormCaptionWidth);
    const std::string before = joining.target;
    const bool entered = ui::text_field(
        "target", joining.target,
        {.width = ui::share_of_row(1) - kPasteWidth,
         .placeholder = tr("Pick a game above, or give an invite code or an address"),
         .take_focus = focus_now(focus_target_)});
    ImGui::SameLine();
    const bool pasted =
        ui::button(tr("Paste"), {.height = ImGui::GetFrameHeight() / ui::px(100) * 100});
    if (pasted) {
        const char* copied = ImGui::GetClipboardText();
        joining.target = net::tidy_text(copied != nullptr ? copied : "", kLongestPasteBytes);
    }
    if (joining.target != before) {
        const Result<> legible = pasted ? check_target(joining.target) : Result<>{};
        problem_ = legible ? "" : as_sentence(legible.error().message);
    }
    return entered;
}

bool JoinForm::draw_server(OnlineOptions& online) {
    ui::caption(tr("Server"), kFormCaptionWidth);
    const bool entered =
        ui::text_field("server", online.server,
                       {.placeholder = tr("If you know one, its public games are listed too")});
    // Not with each letter, which would call every address on the way to the right one.
    if (online.server == browsed_server_ || (ImGui::IsItemActive() && !entered)) {
        return entered;
    }
    const Result<> legible = online.server.empty() ? Result<>{} : check_server(online.server);
    problem_ = legible ? "" : as_sentence(legible.error().message);
    browser_.reset();
    return false;
}

Result<> JoinForm::settle(const OnlineOptions& online, Joining& joining) {
    joining.target = net::tidy_text(joining.target, kLongestPasteBytes);
    if (joining.target.empty() && findings_.games.size() == 1) {
        pick(findings_.games.front(), joining);
    }
    Result<> legible = joining.target.empty()
                           ? fail(tr("pick a game, or give the host's invite code or address"))
                           : check_target(joining.target);
    focus_target_ = !legible;
    const auto game = std::ranges::find(findings_.games, joining.target, &FoundGame::invite);
    const bool asked = game != findings_.games.end() && game->listing.password &&
                       (joining.spectate || !game->listing.started);
    if (asked && online.password.empty()) {
        focus_password_ = true;
        return fail(tr("the match needs a password"));
    }
    return legible;
}

} // namespace cohort::game
