#include "game/ui/hud/panels/command_panel.hpp"

#include <cmath>

#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/common/tooltips.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr Pixel kBuyGround = 0xFF3F6B34;
constexpr Pixel kSellGround = 0xFF8A6A24;

ui::IconButton face_of(const Hud& hud, Rect rect, const GridButton& button) {
    const engine::Command& command = button.command;
    ui::IconButton face = is_purchase(command)
                              ? picture_of(hud, rect, command)
                              : ui::IconButton{.glyph = order_words(hud.view, button).glyph};
    face.count = button.queued;
    if (command.type == engine::CommandType::Buy) {
        face.ground = kBuyGround;
        face.count = buying_price(hud.view.market_prices, hud.view.me, command.resource);
    } else if (command.type == engine::CommandType::Sell) {
        face.ground = kSellGround;
        face.count =
            selling_price(*hud.view.rules, hud.view.market_prices, hud.view.me, command.resource);
    }
    face.wanting = button.refusal == engine::Refusal::NeedsResources;
    face.locked = button.refusal != engine::Refusal::None && !face.wanting;
    face.chosen = button.active || hud.commander.aim() == command;
    return face;
}

/// A small sign in the top right corner, for buttons whose picture alone would mislead.
std::string_view badge_of(const GridButton& button) {
    switch (button.command.type) {
    case engine::CommandType::Train:
        return button.active ? "repeat" : "";
    case engine::CommandType::Buy:
        return "up";
    case engine::CommandType::Sell:
        return "down";
    default:
        return {};
    }
}

} // namespace

Rect command_slot_rect(Rect panel, int slot) {
    const float pitch = ui::px(51);
    const float side = pitch - ui::px(3);
    const Point size{pitch * (kGridColumns - 1) + side, pitch * (engine::kGridRows - 1) + side};
    const Point corner = panel.centre() - size * 0.5F;
    const int row = slot / kGridColumns;
    return {std::floor(corner.x) + pitch * static_cast<float>(slot % kGridColumns),
            std::floor(corner.y) + pitch * static_cast<float>(row), side, side};
}

void draw_command_panel(const Hud& hud) {
    const ui::Panel panel{"commands", hud.layout.commands};
    const CommandGrid grid = hud.commander.grid(hud.view);
    for (int slot = 0; slot < kGridSlots; ++slot) {
        const Rect rect = command_slot_rect(hud.layout.commands, slot);
        const std::optional<GridButton>& button = grid.at(slot);
        if (!button) {
            ui::draw_backing(rect, ui::Backing::Well);
            continue;
        }
        const std::string key = chord_label(hud.preferences.keys.chord(KeyAction::Grid + slot));
        ui::IconButton face = face_of(hud, rect, *button);
        face.key = key;
        const ui::IconTouch touch = ui::icon_button(rect, face);
        if (const std::string_view badge = badge_of(*button); !badge.empty()) {
            const float side = ui::px(19);
            ui::draw_glyph({rect.x + rect.width - side - 2, rect.y + 2, side, side}, badge);
        }
        if (touch.hovered) {
            const ui::Tooltip tooltip{hud.layout.commands.top_left() +
                                      Point{ui::px(4), -ui::px(4)}};
            explain(hud, *button, key);
        }
        if (touch.clicked) {
            hud.commander.press(hud.view, slot, hud.held);
        } else if (touch.right_clicked) {
            hud.commander.toggle_repeat(hud.view, slot);
        }
    }
}

} // namespace cohort::game
