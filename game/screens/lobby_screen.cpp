#include "game/screens/lobby_screen.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/online/gathering.hpp"
#include "game/support/text.hpp"
#include "game/widgets/controls.hpp"
#include "game/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kConnectionWidth = 424;
constexpr float kLobbyCaptionWidth = 62;

enum PaceKind : int { kAutoPace, kClassicKind, kPinnedPace };

int whole_ms(net::Duration duration) {
    return static_cast<int>(std::lround(net::to_ms(duration)));
}

std::string patience_in_words(int ms) {
    return ms == 0 ? tr("Until a vote") : tr("{:g} s for a lost player", ms / 1000.0);
}

} // namespace

bool LobbyScreen::draw(Gathering& gathering, const LobbyView& view) {
    // Escape only closes lists here: a slip of the finger must not end everyone's lobby.
    std::ignore = escape_pressed();
    focus_chat_ |= enter_pressed();
    const TableWishes wishes = page_.draw(tr("{}'s lobby", ui::one_line(view.people.front().name)),
                                          {*view.plan, view.people, view.you, view.hosting, true});
    if (wishes.own_seat) {
        gathering.choose(*wishes.own_seat);
    }
    if (wishes.kick) {
        gathering.kick(*wishes.kick);
    }
    if (wishes.change && view.hosting) {
        note(gathering.edit([&](Plan& plan, net::MatchOptions&) { wishes.change(plan.setup); }));
    }
    const Rect room = SetupPage::spare_room();
    const float split = ui::px(kConnectionWidth);
    const float seam = ui::px(4);
    draw_connection({room.x, room.y, split, room.height}, gathering, view);
    draw_chat({room.x + split + seam, room.y, room.width - split - seam, room.height}, gathering,
              view);
    return draw_footer(gathering, view);
}

void LobbyScreen::note(const Result<>& edit) {
    refusal_ = edit ? "" : edit.error().message;
}

void LobbyScreen::draw_chat(Rect place, Gathering& gathering, const LobbyView& view) {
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
                        .take_focus = std::exchange(focus_chat_, false)}) &&
        !draft_.empty()) {
        gathering.say(std::exchange(draft_, {}));
        ImGui::SetKeyboardFocusHere(-1);
    }
}

void LobbyScreen::draw_copyable(const char* caption, const std::string& text) {
    constexpr float kCopyWidth = 66;
    ImGui::PushID(caption);
    ui::caption(caption, kLobbyCaptionWidth);
    const float room =
        ImGui::GetContentRegionAvail().x - ui::px(kCopyWidth) - ImGui::GetStyle().ItemSpacing.x;
    ui::draw_text(ui::reserve(room, ImGui::GetFrameHeight()), ui::one_line(text),
                  {.font = Font::Mono, .colour = ui::kGold});
    ui::hint(text);
    ImGui::SameLine();
    if (ui::button(copied_ == text ? tr("Copied") : tr("Copy"),
                   {.height = 30, .font = Font::Small})) {
        ImGui::SetClipboardText(text.c_str());
        copied_ = text;
    }
    ImGui::PopID();
}

void LobbyScreen::draw_connection(Rect place, Gathering& gathering, const LobbyView& view) {
    const ui::Panel panel{"connection", place, {.padding = 14}};
    if (!view.invite.empty()) {
        draw_copyable(tr("Invite"), view.invite);
    }
    draw_copyable(tr("Address"), view.address);
    ImGui::BeginDisabled(!view.hosting);
    std::optional<net::MatchOptions> wanted = draw_pace(view.options);
    ui::caption(tr("Wait"), kLobbyCaptionWidth);
    if (const auto ms = pick("patience", {0, 5'000, 10'000, 20'000, 30'000, 60'000, 120'000},
                             whole_ms(view.options.kick_after), patience_in_words)) {
        wanted = view.options;
        wanted->kick_after = net::from_ms(*ms);
    }
    ImGui::EndDisabled();
    ui::hint(tr("How long the match waits for a silent player before it goes on without them. "
                "They can always rejoin."));
    if (wanted) {
        note(gathering.edit([&](Plan&, net::MatchOptions& options) { options = *wanted; }));
    }
}

std::optional<net::MatchOptions> LobbyScreen::draw_pace(const net::MatchOptions& present) {
    const bool classic = present.pace == net::kClassicPace && !pinning_;
    const int kind = !present.pinned ? kAutoPace : classic ? kClassicKind : kPinnedPace;
    const std::array kinds{tr("Auto"), tr("Classic"), tr("Pinned")};
    net::MatchOptions wanted = present;
    ui::caption(tr("Pace"), kLobbyCaptionWidth);
    if (const auto chosen = pick("pace", counting(0, kinds.size()), kind,
                                 [&](int at) { return std::string{kinds[at]}; })) {
        wanted.pinned = *chosen != kAutoPace;
        pinning_ = *chosen == kPinnedPace;
        if (!pinning_) {
            wanted.pace = wanted.pinned ? net::kClassicPace : net::Pace{};
        }
    }
    ui::hint(tr("Auto is as quick as the links allow. Classic has turns of 200 ms, and orders take "
                "effect two turns later. Pinned is as you set it."));
    if (kind == kPinnedPace) {
        ui::caption("", kLobbyCaptionWidth);
        if (const auto ms = pick(
                "turn", {50, 100, 150, 200, 300, 500}, whole_ms(present.pace.turn),
                [](int turn) { return tr("{} ms turns", turn); }, 156)) {
            wanted.pace.turn = net::from_ms(*ms);
        }
        ImGui::SameLine();
        if (const auto turns = pick("delay", counting(1, net::kMaxDelay), present.pace.delay,
                                    [](int delay) { return tr("Delay {}", delay); })) {
            wanted.pace.delay = static_cast<std::uint8_t>(*turns);
        }
    }
    if (wanted.pinned == present.pinned && wanted.pace == present.pace) {
        return std::nullopt;
    }
    return wanted;
}

bool LobbyScreen::draw_footer(Gathering& gathering, const LobbyView& view) const {
    const auto you = std::ranges::find(view.people, view.you, &net::Person::id);
    const bool seated = you != view.people.end() && you->seat != net::Seat::None;
    const bool ready = seated && you->ready;
    Footer footer{.back = tr("Leave"), .remark = tr("Waiting for the host to start.")};
    if (view.hosting) {
        footer = {.back = tr("Close the lobby"),
                  .proceed = tr("Start"),
                  .can_proceed = view.obstacle.empty(),
                  .remark = refusal_.empty() ? view.obstacle : refusal_,
                  .alarming = !refusal_.empty()};
    } else if (ready) {
        footer.proceed = tr("Not ready");
        footer.urge = false;
    } else if (seated) {
        footer.proceed = tr("Ready");
        footer.remark = tr("Choose your civilisation, and say when you are ready.");
    }
    const FormChoice choice = SetupPage::draw_footer(footer);
    if (choice == FormChoice::Proceed) {
        view.hosting ? gathering.start() : gathering.set_ready(!ready);
    }
    return choice != FormChoice::Back;
}

} // namespace cohort::game
