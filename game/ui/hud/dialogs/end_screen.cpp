#include "game/ui/hud/dialogs/end_screen.hpp"

#include <algorithm>
#include <array>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/ui/hud/common/alerts.hpp"
#include "game/ui/hud/dialogs/players_dialog.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/graph.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kSheetUnits = 330;

/// A column of the table: its title, and each seat's number.
struct Tallied {
    const char* title;
    std::int64_t (*of)(const engine::Score& score, const engine::Tally& tally);
    bool more_is_better = true;
};

std::vector<Tallied> columns_of(int tab) {
    using engine::Resource;
    using S = const engine::Score&;
    using T = const engine::Tally&;
    using Number = std::int64_t;
    if (tab == 0) {
        return {{tr("Economy"), [](S s, T) -> Number { return s.economy; }},
                {tr("Military"), [](S s, T) -> Number { return s.military; }},
                {tr("Technology"), [](S s, T) -> Number { return s.technology; }},
                {tr("Exploration"), [](S s, T) -> Number { return s.exploration; }},
                {tr("Total"), [](S s, T) -> Number { return s.total(); }}};
    }
    if (tab == 1) {
        return {{tr("Food"), [](S, T t) -> Number { return t.gathered[Resource::Food]; }},
                {tr("Wood"), [](S, T t) -> Number { return t.gathered[Resource::Wood]; }},
                {tr("Gold"), [](S, T t) -> Number { return t.gathered[Resource::Gold]; }},
                {tr("Stone"), [](S, T t) -> Number { return t.gathered[Resource::Stone]; }},
                {tr("Tribute sent"), [](S, T t) { return t.sent.total(); }}};
    }
    return {{tr("Units trained"), [](S, T t) -> Number { return t.units_trained; }},
            {tr("Units killed"), [](S, T t) -> Number { return t.units_killed; }},
            {tr("Units lost"), [](S, T t) -> Number { return t.units_lost; }, false},
            {tr("Buildings razed"), [](S, T t) -> Number { return t.buildings_razed; }},
            {tr("Buildings lost"), [](S, T t) -> Number { return t.buildings_lost; }, false}};
}

void show_tallies(const Hud& hud, const std::vector<Tallied>& columns) {
    const ui::Scroller sheet{"tallies", ui::px(kSheetUnits)};
    if (!ImGui::BeginTable("table", static_cast<int>(columns.size()) + 2,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame |
                               ImGuiTableFlags_PadOuterX)) {
        return;
    }
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui::px(22));
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui::px(180));
    ImGui::TableNextColumn();
    ImGui::TableNextColumn();
    for (const Tallied& column : columns) {
        ImGui::TableNextColumn();
        ui::label(column.title,
                  {.font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Right});
    }
    const std::vector<engine::Seat> seats = seats_by_team(hud.view);
    const float height = ui::px(26);
    for (const engine::Seat seat : seats) {
        ImGui::TableNextColumn();
        if (hud.view.outcome.winners.contains(seat)) {
            ui::draw_glyph(ui::reserve(0, height), "crown");
        }
        ImGui::TableNextColumn();
        show_seat(hud, seat, height);
        for (const Tallied& column : columns) {
            const auto number = [&](engine::Seat of) {
                const engine::SeatView& known = hud.view.seats[of];
                return column.of(known.score.value_or(engine::Score{}),
                                 known.player ? known.player->tally : engine::Tally{});
            };
            const bool best = column.more_is_better && number(seat) > 0 &&
                              number(seat) == number(std::ranges::max(seats, {}, number));
            ImGui::TableNextColumn();
            ui::draw_text(ui::reserve(0, height), std::to_string(number(seat)),
                          {.font = best ? Font::Bold : Font::Body,
                           .colour = best ? ui::kGold : ui::kText,
                           .align = ui::Align::Right});
        }
    }
    ImGui::EndTable();
}

void show_graphs(const Hud& hud, const std::vector<GraphSample>& graph_samples, int& chosen) {
    using SeatStats = GraphSample::SeatStats;
    constexpr std::array kMeasures{&SeatStats::score, &SeatStats::gathered, &SeatStats::villagers,
                                   &SeatStats::army};
    const std::array<std::string, kMeasures.size()> titles{tr("Score"), tr("Resources gathered"),
                                                           tr("Villagers"), tr("Army")};
    const float top = ImGui::GetCursorPosY();
    ui::tabs(titles, chosen);
    std::vector<ui::Series> lines;
    for (const engine::Seat seat : seats_by_team(hud.view)) {
        ui::Series& line = lines.emplace_back(
            ui::Series{seat_name(hud.view, seat), ui::legible(seat_colour(hud.view, seat))});
        for (const GraphSample& sample : graph_samples) {
            line.points.push_back({static_cast<float>(sample.tick) / engine::kTicksPerSecond,
                                   static_cast<float>(sample.seats[seat].*kMeasures.at(chosen))});
        }
    }
    ui::draw_graph(ui::reserve(0, ui::px(kSheetUnits) - (ImGui::GetCursorPosY() - top)), lines);
}

std::string how_it_ended(const Hud& hud) {
    const engine::Outcome& outcome = hud.view.outcome;
    std::string winners;
    for (const engine::Seat seat : seats_by_team(hud.view)) {
        if (outcome.winners.contains(seat)) {
            winners += (winners.empty() ? "" : tr(", ")) + seat_name(hud.view, seat);
        }
    }
    const std::string time = ui::clock_text(outcome.tick / engine::kTicksPerSecond);
    if (winners.empty()) {
        return tr("Nobody was left standing after {}.", time);
    }
    switch (outcome.cause) {
    case engine::Outcome::Cause::Wonder:
        return tr("{} won with a wonder after {}.", winners, time);
    case engine::Outcome::Cause::Regicide:
        return tr("{} won by regicide after {}.", winners, time);
    case engine::Outcome::Cause::Score:
        return tr("{} won on points after {}.", winners, time);
    default:
        return tr("{} won by conquest after {}.", winners, time);
    }
}

void show_verdict(const Hud& hud) {
    const engine::Outcome& outcome = hud.view.outcome;
    if (!outcome.over()) {
        ui::heading(tr("The match so far"));
        return;
    }
    const bool lost = hud.own_seat != engine::kNature && !outcome.winners.empty() &&
                      !outcome.winners.contains(hud.own_seat);
    const char* title = outcome.winners.contains(hud.own_seat) ? tr("Victory")
                        : lost                                 ? tr("Defeat")
                                                               : tr("Match over");
    ui::label(
        title,
        {.font = Font::Title, .colour = lost ? ui::kBad : ui::kGold, .align = ui::Align::Centre});
    ui::paragraph(how_it_ended(hud), {.align = ui::Align::Centre});
    if (hud.status.split) {
        ui::paragraph(tr("This is a split result: your side went on without the others."),
                      {.font = Font::Small, .colour = ui::kBad, .align = ui::Align::Centre});
    }
    ui::rule();
}

/// It is as high with none, so that no button moves under the mouse.
void show_newest(const std::deque<Message>& messages) {
    constexpr int kLines = 3;
    Rect line = ui::reserve(0, kLines * ui::px(20));
    line.height /= kLines;
    for (auto message = messages.end() - std::min<std::ptrdiff_t>(kLines, std::ssize(messages));
         message != messages.end(); ++message) {
        ui::draw_text(
            line, message->speaker.empty() ? message->text : message->speaker + " " + message->text,
            {.colour = message->colour});
        line.y += line.height;
    }
}

} // namespace

std::optional<MatchChoice> EndScreen::draw(const Hud& hud, const Alerts& alerts) {
    if (hud.now_s - graph_samples_read_s_ >= 1) {
        graph_samples_ = hud.match.graph_samples();
        graph_samples_read_s_ = hud.now_s;
    }
    const ui::Dialog dialog{"end", {}, {.width = 900}};
    show_verdict(hud);
    const std::array<std::string, 4> titles{tr("Points"), tr("Economy"), tr("Military"),
                                            tr("Graphs")};
    ui::tabs(titles, tab_);
    if (tab_ == kGraphsTab) {
        show_graphs(hud, graph_samples_, graph_);
    } else {
        show_tallies(hud, columns_of(tab_));
    }
    if (hud.match.networked()) {
        show_newest(alerts.messages());
    } else {
        ui::gap(2);
    }
    const bool rematch = offer_rematch_ && hud.view.outcome.over();
    const float width = ui::share_of_row(rematch ? 3 : 2);
    std::optional<MatchChoice> choice;
    if (ui::button(tr("Look at the map"), {.width = width})) {
        choice = MatchChoice::Stay;
    }
    ImGui::SameLine();
    if (rematch) {
        choice = ui::button(tr("Rematch"), {.width = width, .primary = true}) ? MatchChoice::Rematch
                                                                              : choice;
        ImGui::SameLine();
    }
    return ui::button(tr("Leave"), {.primary = !rematch}) ? MatchChoice::Leave : choice;
}

} // namespace cohort::game
