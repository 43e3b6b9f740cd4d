#include <algorithm>
#include <cfloat>
#include <cmath>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/platform/window_probe.hpp"
#include "game/ui/hud/common/alerts.hpp"
#include "game/ui/hud/panels/edge_panels.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

/// Draws a message at the top of `room`, wrapped, and takes its height off.
void draw_message(Rect& room, const Message& message) {
    const float pad = ui::px(6);
    const float indent =
        message.speaker.empty()
            ? 0
            : std::min(ui::text_width(message.speaker, Font::Bold), room.width / 2) + pad;
    const std::string text = wrap_text(
        message.times > 1 ? fmt::format("{} ×{}", message.text, message.times) : message.text,
        font(Font::Body), room.width - indent - 2 * pad);
    const ImFont& face = *font(Font::Body);
    const ImVec2 size = face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, text.c_str());
    ui::draw_backing({room.x, room.y, std::ceil(indent + size.x + 2 * pad), size.y + 2},
                     ui::Backing::Smoke);
    ui::draw_text({room.x + pad, room.y + 1, indent - pad, face.FontSize}, message.speaker,
                  {.font = Font::Bold, .colour = message.colour});
    ImGui::GetWindowDrawList()->AddText(
        &face, face.FontSize, {room.x + pad + indent, room.y + 1},
        imgui_colour(message.speaker.empty() ? message.colour : ui::kText), text.c_str());
    note_caption(message.text, {room.x + pad + indent, room.y + 1, size.x, size.y});
    room.y += size.y + 2 + ui::px(2);
}

void draw_complaint(const Hud& hud, const Message& complaint) {
    const float width =
        std::min(ui::text_width(complaint.text, Font::Bold) + ui::px(24), hud.layout.window.width);
    const Rect rect{std::floor(hud.layout.window.centre().x - width / 2),
                    hud.layout.commands.y - ui::px(76), width, ui::px(28)};
    const ui::Panel panel{"complaint", rect, {.backing = ui::Backing::Smoke, .takes_mouse = false}};
    ui::draw_text(rect, complaint.text,
                  {.font = Font::Bold, .colour = complaint.colour, .align = ui::Align::Centre});
}

} // namespace

void draw_messages(const Hud& hud, const Alerts& alerts, bool chatting) {
    const float top = hud.layout.viewport.y + ui::px(52);
    Rect room{ui::px(8), top, ui::px(370), hud.layout.commands.y - top};
    {
        // Others play on while this player reads a dialog, so their news must show over it.
        const ui::Panel panel{"messages",
                              room,
                              {.backing = ui::Backing::None,
                               .takes_mouse = false,
                               .in_front = hud.match.networked()}};
        for (const Message& message : chatting ? alerts.conversation() : alerts.messages()) {
            draw_message(room, message);
        }
    }
    if (alerts.complaint()) {
        draw_complaint(hud, *alerts.complaint());
    }
}

} // namespace cohort::game
