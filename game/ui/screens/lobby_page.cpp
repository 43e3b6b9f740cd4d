#include "game/ui/screens/lobby_page.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/online/lobby/lobby_job.hpp"
#include "game/records/match_file.hpp"
#include "game/records/resume_point.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kConnectionWidth = 424;

} // namespace

bool LobbyPage::draw(LobbyJob& lobby, const LobbyView& view) {
    // Escape only closes lists here: a slip of the finger must not end everyone's lobby.
    if (!page_.covered()) {
        std::ignore = escape_pressed();
        focus_chat_ |= enter_pressed();
    }
    const SetupRequests requests =
        page_.draw(tr("{}'s lobby", ui::one_line(view.people.front().name)),
                   {*view.plan, view.people, view.you, view.hosting, true});
    if (requests.own_seat) {
        lobby.choose(*requests.own_seat);
    }
    if (requests.kick) {
        lobby.kick(*requests.kick);
    }
    if (requests.change && view.hosting) {
        note(lobby.edit([&](Plan& plan, net::MatchOptions&) { requests.change(plan.setup); }));
    }
    const Rect room = SetupPage::spare_room();
    const float split = ui::px(kConnectionWidth);
    const float seam = ui::px(4);
    const ConnectionPanel::Requests wanted =
        connection_.draw({room.x, room.y, split, room.height}, view);
    if (wanted.options) {
        note(lobby.edit([&](Plan&, net::MatchOptions& options) { options = *wanted.options; }));
    }
    if (wanted.new_code) {
        lobby.renew_code();
    }
    if (!wanted.password.empty()) {
        lobby.set_password(wanted.password);
    }
    draw_chat({room.x + split + seam, room.y, room.width - split - seam, room.height}, lobby, view);
    const bool staying = draw_footer(lobby, view);
    if (const auto answer = page_.covered() ? std::nullopt : caller_card_.draw(view.callers, 8)) {
        lobby.answer(answer->caller, answer->admit);
    }
    return staying;
}

void LobbyPage::note(const Result<>& edit) {
    refusal_ = edit ? "" : edit.error().message;
}

void LobbyPage::draw_chat(Rect place, LobbyJob& lobby, const LobbyView& view) {
    const ui::Panel panel{"lobby chat", place, {.padding = 14}};
    {
        const ui::Scroller lines{"lines", ImGui::GetContentRegionAvail().y -
                                              ImGui::GetFrameHeightWithSpacing()};
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui::px(2)});
        for (const LobbyLine& line : view.chat) {
            const bool news = line.speaker.empty();
            ui::paragraph(ui::one_line(news ? line.text : tr("{}: {}", line.speaker, line.text)),
                          {.font = Font::Small, .colour = news ? ui::kFaint : ui::kText});
            if (line.number > last_line_seen_) {
                last_line_seen_ = line.number;
                ImGui::SetScrollHereY(1);
            }
        }
        ImGui::PopStyleVar();
    }
    if (ui::text_field("say", draft_,
                       {.placeholder = tr("Press Enter to chat"),
                        .take_focus = std::exchange(focus_chat_, false),
                        .line_by_line = true}) &&
        !draft_.empty()) {
        lobby.say(std::exchange(draft_, {}));
    }
}

bool LobbyPage::draw_footer(LobbyJob& lobby, const LobbyView& view) {
    const auto you = std::ranges::find(view.people, view.you, &net::Person::id);
    const bool seated = you != view.people.end() && you->seat != net::Seat::None;
    const bool ready = seated && you->ready;
    std::string saved_remark;
    Footer footer{.back = tr("Leave"), .remark = tr("Waiting for the host to start.")};
    if (view.hosting) {
        footer = {.back = tr("Close the lobby"),
                  .proceed = tr("Start"),
                  .can_proceed = view.obstacle.empty(),
                  .remark = !refusal_.empty()       ? refusal_
                            : view.obstacle.empty() ? view.advice
                                                    : view.obstacle,
                  .alarming = !refusal_.empty()};
        if (!view.advice.empty()) {
            footer.remedy = tr("Use a star");
        }
        if (footer.remark.empty() && view.plan->resumed) {
            saved_remark = tr("The match goes on from {}. A caretaker minds any empty seat.",
                              match_time(view.plan->resumed->tick));
            footer.remark = saved_remark;
        }
    } else if (ready) {
        footer.proceed = tr("Not ready");
        footer.urge = false;
    } else if (seated) {
        footer.proceed = tr("Ready");
        footer.remark = view.plan->resumed
                            ? tr("This is a saved match. Say when you are ready.")
                            : tr("Choose your civilisation, and say when you are ready.");
    }
    bool remedied = false;
    const FormChoice choice = SetupPage::draw_footer(footer, &remedied);
    if (remedied) {
        note(lobby.edit([](Plan&, net::MatchOptions& options) { options.star = true; }));
    }
    if (choice == FormChoice::Proceed) {
        view.hosting ? lobby.start() : lobby.set_ready(!ready);
    }
    return choice != FormChoice::Back;
}

} // namespace cohort::game
