#include "game/ui/screens/game_list.hpp"

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/online/lobby/endpoint.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kGameListHeight = 190;
constexpr float kGameRowHeight = 28;
constexpr Pixel kChosenGame = 0x50E8C060;
constexpr Pixel kHoveredGame = 0x20FFFFFF;

using GameCells = std::array<std::string, 5>;

/// A generated map is listed by its id, so that each player reads it in their own language.
std::string listed_map(const std::string& map) {
    const auto* const id = std::ranges::find(engine::kMapTypeIds, map);
    return id != engine::kMapTypeIds.end() ? map_titles()[id - engine::kMapTypeIds.begin()] : map;
}

std::string listed_state(const net::server::Listing& listing) {
    if (listing.release != release_number()) {
        return listing.release > release_number() ? tr("Newer version") : tr("Older version");
    }
    if (listing.started) {
        return tr("Under way");
    }
    if (listing.players >= listing.seats) {
        return tr_in("lobby", "Full");
    }
    return listing.password ? tr("Password") : tr_in("lobby", "Open");
}

void draw_game_cells(Rect row, const GameCells& cells, const ui::TextStyle& style) {
    constexpr std::array kShares{0.29F, 0.18F, 0.15F, 0.22F, 0.16F};
    float x = row.x;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const float width = row.width * kShares[column];
        ui::draw_text({x + ui::px(6), row.y, width - ui::px(8), row.height}, cells[column], style);
        x += width;
    }
}

bool draw_game_row(const FoundGame& game, bool chosen) {
    const net::server::Listing& listing = game.listing;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Rect row{corner.x, corner.y, ImGui::GetContentRegionAvail().x, ui::px(kGameRowHeight)};
    ImGui::PushID(game.invite.c_str());
    ImGui::InvisibleButton("game", {row.width, row.height});
    ImGui::PopID();
    if (chosen || ImGui::IsItemHovered()) {
        ui::fill(row, chosen ? kChosenGame : kHoveredGame);
    }
    const bool open =
        !listing.started && listing.players < listing.seats && listing.release == release_number();
    draw_game_cells(row,
                    {listing.name, listed_map(listing.map),
                     listing.seats > 0 ? fmt::format("{}/{}", listing.players, listing.seats) : "",
                     listed_state(listing), game.nearby ? tr("LAN") : tr("Server")},
                    {.colour = open ? ui::kText : ui::kFaint});
    return ImGui::IsItemClicked();
}

} // namespace

std::optional<GamePick> draw_game_list(std::span<const FoundGame> games, std::string_view chosen,
                                       std::string_view when_empty) {
    const Rect head = ui::reserve(0, ui::px(18));
    const float padding = ImGui::GetStyle().WindowPadding.x;
    draw_game_cells({head.x + padding, head.y, head.width - 2 * padding, head.height},
                    {tr("Hosted by"), tr("Map"), tr("Players"), tr("State"), tr("Found on")},
                    {.font = Font::Small, .colour = ui::kGold});
    const ui::Scroller list{"games", ui::px(kGameListHeight)};
    if (games.empty()) {
        ui::gap(kGameListHeight / 3);
        ui::paragraph(when_empty, {.colour = ui::kFaint, .align = ui::Align::Centre});
    }
    std::optional<GamePick> pick;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const FoundGame& game : games) {
        if (draw_game_row(game, game.invite == chosen)) {
            pick = {game, ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)};
        }
    }
    ImGui::PopStyleVar();
    return pick;
}

} // namespace cohort::game
