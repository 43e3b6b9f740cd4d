#include "game/ui/screens/connection_panel.hpp"

#include <array>
#include <cmath>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"
#include "net/wire/serial.hpp"

namespace cohort::game {
namespace {

constexpr float kLobbyCaptionWidth = 62;

enum PaceKind : int { kAutoPace, kClassicKind, kPinnedPace };
enum ShapeKind : int { kMeshShape, kStarShape, kServerShape };

int whole_ms(net::Duration duration) {
    return static_cast<int>(std::lround(net::to_ms(duration)));
}

std::string patience_in_words(int ms) {
    return ms == 0 ? tr("Until a vote") : tr("{:g} s for a lost player", ms / 1000.0);
}

/// A code that is too long for one line is broken between its groups.
std::string in_lines(std::string code) {
    constexpr std::size_t kLineLength = 35;
    for (std::size_t at = kLineLength; at + 1 < code.size(); at += kLineLength + 1) {
        code.insert(at, "\n");
    }
    return code;
}

const char* who_gets_in(LobbyView::AdmissionMode admission_mode) {
    switch (admission_mode) {
    case LobbyView::AdmissionMode::Code:
        return tr("From outside your network it takes this code, or your click.");
    case LobbyView::AdmissionMode::Open:
        return tr("The lobby is open: anyone who finds it can come in.");
    case LobbyView::AdmissionMode::Password:
        return tr("Everyone is asked for the password.");
    case LobbyView::AdmissionMode::PasswordForgotten:
        break;
    }
    return tr("The password was not kept. Until you type it, only the last match's people get in.");
}

void draw_patience(net::MatchOptions& options) {
    ui::caption(tr("Wait"), kLobbyCaptionWidth);
    if (const auto ms = pick("patience", {0, 5'000, 10'000, 20'000, 30'000, 60'000, 120'000},
                             whole_ms(options.kick_after), patience_in_words)) {
        options.kick_after = net::from_ms(*ms);
    }
    ui::hint(tr("How long the match waits for a silent player before it goes on without them. "
                "They can always rejoin."));
}

void draw_shape(net::MatchOptions& options, bool has_server) {
    const std::array shapes{tr("Mesh: everyone to everyone"), tr("Star: through the host"),
                            tr("Star: through the server")};
    const int shape = options.on_server ? kServerShape : options.star ? kStarShape : kMeshShape;
    ui::caption(tr("Links"), kLobbyCaptionWidth);
    if (const auto chosen = pick("shape", counting(0, shapes.size() - (has_server ? 0 : 1)), shape,
                                 [&](int at) { return std::string{shapes[at]}; })) {
        options.star = *chosen != kMeshShape;
        options.on_server = *chosen == kServerShape;
    }
    ui::hint(tr("A mesh is quickest while all links are good. In a star, one bad link stalls "
                "nobody else."));
}

} // namespace

ConnectionPanel::Requests ConnectionPanel::draw(Rect place, const LobbyView& view) {
    const ui::Panel panel{"connection", place, {.padding = 14}};
    ui::tabs(std::array<std::string, 2>{tr("Invitation"), tr("Network")}, tab_);
    if (tab_ == 0) {
        return draw_invitation(view);
    }
    net::MatchOptions wanted = view.options;
    ImGui::BeginDisabled(!view.hosting);
    draw_pace(wanted);
    draw_patience(wanted);
    draw_shape(wanted, view.has_server);
    ui::caption("", kLobbyCaptionWidth);
    ui::checkbox(tr("Let spectators in"), wanted.allow_spectators);
    ImGui::EndDisabled();
    return net::encode(wanted) == net::encode(view.options) ? Requests{} : Requests{wanted};
}

void ConnectionPanel::draw_copy_button(const char* label, const std::string& text, float width) {
    ImGui::PushID(label);
    if (ui::button(!text.empty() && copied_ == text ? tr("Copied") : label,
                   {.width = width, .height = 28, .enabled = !text.empty(), .font = Font::Small})) {
        ImGui::SetClipboardText(text.c_str());
        copied_ = text;
    }
    ImGui::PopID();
    ui::hint(text);
}

ConnectionPanel::Requests ConnectionPanel::draw_invitation(const LobbyView& view) {
    Requests requests;
    {
        const ui::Scroller card{"invitation", ImGui::GetContentRegionAvail().y - ui::px(34)};
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui::px(2)});
        if (view.hosting) {
            ui::paragraph(
                view.invite.empty() ? tr("Making the code…") : in_lines(view.invite),
                {.font = Font::Bold, .colour = view.invite.empty() ? ui::kFaint : ui::kGold});
        }
        if (view.admission_mode == LobbyView::AdmissionMode::PasswordForgotten &&
            ui::text_field(
                "password", password_,
                {.placeholder = tr("Type the password again, and press Enter"), .secret = true})) {
            requests.password = std::exchange(password_, {});
        }
        const bool open = view.hosting && view.reachability == Reachability::Internet;
        ui::paragraph(view.reach_note,
                      {.font = Font::Small, .colour = open ? ui::kGood : ui::kText});
        if (view.hosting) {
            ui::paragraph(who_gets_in(view.admission_mode),
                          {.font = Font::Small, .colour = ui::kFaint});
        }
        ImGui::PopStyleVar();
    }
    if (view.hosting) {
        const float third = ui::share_of_row(3);
        draw_copy_button(tr("Copy the code"), view.invite, third);
        ImGui::SameLine();
        requests.new_code = ui::button(
            tr("New code"),
            {.width = third, .height = 28, .enabled = !view.invite.empty(), .font = Font::Small});
        ui::hint(tr("The old code then admits nobody. Those who are here stay."));
        ImGui::SameLine();
    }
    draw_copy_button(tr("Copy the address"), view.address, 0);
    return requests;
}

void ConnectionPanel::draw_pace(net::MatchOptions& options) {
    const bool classic = options.pace == net::kClassicPace && !pinning_;
    const int kind = !options.pinned ? kAutoPace : classic ? kClassicKind : kPinnedPace;
    const std::array kinds{tr("Auto"), tr("Classic"), tr("Pinned")};
    ui::caption(tr("Pace"), kLobbyCaptionWidth);
    const float width = kind == kPinnedPace ? ui::share_of_row(3) : 0;
    if (const auto chosen = pick(
            "pace", counting(0, kinds.size()), kind, [&](int at) { return std::string{kinds[at]}; },
            width)) {
        options.pinned = *chosen != kAutoPace;
        pinning_ = *chosen == kPinnedPace;
        if (!pinning_) {
            options.pace = options.pinned ? net::kClassicPace : net::Pace{};
        }
    }
    ui::hint(tr("Auto is as quick as the links allow. Classic has turns of 200 ms, and orders take "
                "effect two turns later. Pinned is as you set it."));
    if (kind != kPinnedPace) {
        return;
    }
    ImGui::SameLine();
    if (const auto ms = pick(
            "turn", {50, 100, 150, 200, 300, 500}, whole_ms(options.pace.turn),
            [](int turn) { return tr("{} ms", turn); }, width)) {
        options.pace.turn = net::from_ms(*ms);
    }
    ui::hint(tr("The length of a turn."));
    ImGui::SameLine();
    if (const auto turns = pick("delay", counting(1, net::kMaxDelay), options.pace.delay,
                                [](int delay) { return tr("Delay {}", delay); })) {
        options.pace.delay = static_cast<std::uint8_t>(*turns);
    }
    ui::hint(tr("How many turns later an order takes effect."));
}

} // namespace cohort::game
