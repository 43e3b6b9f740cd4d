#include "game/ui/hud/dialogs/players_dialog.hpp"

#include <array>
#include <optional>

#include <fmt/ranges.h>
#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/hud/panels/banners.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/icon_button.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kSeatRowUnits = 30;
constexpr std::int32_t kTributeLot = 100;

const char* standing_text(const Hud& hud, engine::Seat seat) {
    switch (hud.view.seats[seat].standing) {
    case engine::Standing::Defeated:
        return tr("Defeated");
    case engine::Standing::Resigned:
        return tr("Resigned");
    default:
        if (is_away(hud, seat)) {
            return tr("Away");
        }
        if (seat == hud.own_seat) {
            return tr("You");
        }
        return hud.view.is_enemy(seat)  ? tr("Enemy")
               : hud.view.is_ally(seat) ? tr("Ally")
                                        : tr("Playing");
    }
}

void offer_tribute(const Hud& hud, engine::Seat seat) {
    const std::int32_t amount = kTributeLot * (hud.held.shift ? 5 : 1);
    const std::int32_t cost = tribute_cost(hud.view.me, amount);
    const bool market = has_market(*hud.view.rules, hud.view.me);
    for (const engine::Resource resource : engine::kResources) {
        const bool affordable = hud.view.me.stock[resource] >= cost;
        const ui::IconTouch touch = ui::icon_button(
            ui::reserve(ui::px(kSeatRowUnits), ui::px(kSeatRowUnits)),
            {.glyph = glyph_of(resource), .locked = !market, .wanting = !affordable});
        ui::hint(market ? tr("Send {} {}. With the fee it costs you {}.", amount, name_of(resource),
                             cost)
                        : tr("You need a market first."));
        if (touch.clicked && market && affordable) {
            hud.commander.give({.type = engine::CommandType::Tribute,
                                .resource = resource,
                                .recipient = seat,
                                .amount = amount});
        }
        ImGui::SameLine(0, ui::px(3));
    }
}

void show_player_row(const Hud& hud, engine::Seat seat, bool voting) {
    const engine::SeatSetup& setup = hud.view.setup_of(seat);
    const engine::SeatView& known = hud.view.seats[seat];
    const std::int32_t share = hud.view.setup->units_per_seat();
    ImGui::TableNextColumn();
    show_seat(hud, seat, ui::px(kSeatRowUnits));
    for (const std::string& cell : std::array<std::string, 5>{
             setup.civilisation ? name_of((*hud.view.rules)[setup.civilisation]) : "–",
             setup.team != 0 ? std::to_string(setup.team) : "–",
             fmt::format("{}%", setup.handicap_percent),
             known.player ? tr("{} of {}", known.player->population, share) : tr("up to {}", share),
             standing_text(hud, seat)}) {
        ImGui::TableNextColumn();
        ui::draw_text(ui::reserve(0, ui::px(kSeatRowUnits)), cell);
    }
    ImGui::TableNextColumn();
    if (hud.playing() && seat != hud.own_seat && known.standing == engine::Standing::Playing) {
        offer_tribute(hud, seat);
    }
    if (voting && ImGui::TableNextColumn() && seat != hud.own_seat &&
        hud.status.members.contains(to_net(seat))) {
        vote_button(hud, seat);
    }
}

void list_spectators(const std::vector<std::string>& names) {
    constexpr std::size_t kMostBytesUnscrolled = 200;
    const std::string list = fmt::format("{}", fmt::join(names, ", "));
    std::optional<ui::Scroller> scroller;
    if (list.size() > kMostBytesUnscrolled) {
        scroller.emplace("spectators", ui::px(2 * kSeatRowUnits));
    }
    ui::paragraph(tr("Spectators, who see the whole map: {}", list));
}

const char* victory_text(engine::Victory victory) {
    switch (victory) {
    case engine::Victory::None:
        return tr("Nobody can win this match.");
    case engine::Victory::Wonder:
        return tr("Win by conquest, or by building a wonder and keeping it standing.");
    case engine::Victory::Regicide:
        return tr("Win by killing every enemy king. Keep your own alive.");
    case engine::Victory::Score:
        return tr("Win by conquest, or by having the best score when time runs out.");
    default:
        return tr("Win by conquest.");
    }
}

} // namespace

void show_seat(const Hud& hud, engine::Seat seat, float height_px) {
    const Rect cell = ui::reserve(0, height_px);
    const float side = ui::px(14);
    const Rect badge{cell.x, std::floor(cell.centre().y - side / 2), side, side};
    ui::fill(badge, seat_colour(hud.view, seat));
    ui::outline(badge, ui::kDarkTrim);
    ui::draw_text({cell.x + ui::px(22), cell.y, cell.width - ui::px(22), cell.height},
                  seat_name(hud.view, seat),
                  {.font = Font::Bold, .colour = ui::legible(seat_colour(hud.view, seat))});
}

bool draw_players_dialog(const Hud& hud) {
    const bool voting = hud.match.networked() && may_vote(hud);
    const ui::Dialog dialog{"players", tr("Players"), {.width = voting ? 1040.F : 880.F}};
    ui::paragraph(victory_text(hud.view.setup->victory), {.align = ui::Align::Centre});
    const std::array<std::pair<const char*, float>, 8> columns{{{tr("Player"), 170},
                                                                {tr("Civilisation"), 105},
                                                                {tr("Team"), 48},
                                                                {tr("Handicap"), 75},
                                                                {tr("Units"), 95},
                                                                {tr("Standing"), 85},
                                                                {tr("Tribute"), 135},
                                                                {"", 145}}};
    const std::span shown = std::span{columns}.first(columns.size() - (voting ? 0 : 1));
    if (ImGui::BeginTable("seats", static_cast<int>(shown.size()),
                          ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) {
        for (const auto& [title, width] : shown) {
            ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, width);
        }
        for (const auto& [title, width] : shown) {
            ImGui::TableNextColumn();
            ui::label(title, {.font = Font::Small, .colour = ui::kFaint});
        }
        for (const engine::Seat seat : seats_by_team(hud.view)) {
            show_player_row(hud, seat, voting);
        }
        ImGui::EndTable();
    }
    if (!hud.status.spectators.empty()) {
        list_spectators(hud.status.spectators);
    }
    ui::paragraph(
        tr("A handicap scales gathering, building, training and research. A click sends {} "
           "in tribute, or with Shift five times that.",
           kTributeLot),
        {.font = Font::Small, .colour = ui::kFaint});
    return ui::button(tr("Close"), {.primary = true});
}

} // namespace cohort::game
