#include <algorithm>
#include <cfloat>
#include <cmath>

#include <imgui.h>

#include "game/hud/news/crier.hpp"
#include "game/hud/panels/margins.hpp"
#include "game/match/match.hpp"
#include "game/platform/onlooker.hpp"
#include "game/support/text.hpp"
#include "game/widgets/controls.hpp"
#include "game/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr ui::PanelStyle kWriting{.backing = ui::Backing::None, .padding = 0, .takes_mouse = false};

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
    Onlooker::note(message.text, {room.x + pad + indent, room.y + 1, size.x, size.y});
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

struct Countdown {
    std::string what;
    engine::Tick ends;
    Pixel colour;
};

std::vector<Countdown> countdowns(const engine::View& view) {
    std::vector<Countdown> all{{tr("Treaty"), view.setup->treaty_ticks, ui::kGood},
                               {tr("Time left"), view.setup->time_limit_ticks, ui::kText}};
    for (const engine::WonderView& wonder : view.wonders) {
        all.push_back({tr("Wonder of {}", seat_name(view, wonder.owner)), wonder.wins_at,
                       ui::legible(seat_colour(view, wonder.owner))});
    }
    for (const engine::Seat seat : seats_by_team(view)) {
        if (view.seats[seat].standing == engine::Standing::Playing) {
            all.push_back({seat == view.seat ? tr("Rebuild, or you fall in")
                                             : tr("{} falls in", seat_name(view, seat)),
                           view.seats[seat].falls_at, ui::kBad});
        }
    }
    std::erase_if(all,
                  [&](const Countdown& c) { return c.ends <= view.tick || view.outcome.over(); });
    return all;
}

} // namespace

void draw_messages(const Hud& hud, const Crier& crier, bool chatting) {
    const float top = hud.layout.field.y + ui::px(52);
    Rect room{ui::px(8), top, ui::px(370), hud.layout.commands.y - top};
    {
        // Others play on while this player reads a dialog, so their news must show over it.
        const ui::Panel panel{"messages",
                              room,
                              {.backing = ui::Backing::None,
                               .takes_mouse = false,
                               .in_front = hud.match.networked()}};
        for (const Message& message : chatting ? crier.conversation() : crier.messages()) {
            draw_message(room, message);
        }
    }
    if (crier.complaint()) {
        draw_complaint(hud, *crier.complaint());
    }
}

void draw_timers(const Hud& hud) {
    const std::vector<Countdown> timers = countdowns(hud.view);
    if (timers.empty()) {
        return;
    }
    const float width = ui::px(340);
    Rect line{hud.layout.clear.width - width - ui::px(8), hud.layout.field.y + ui::px(6), width,
              ui::px(24)};
    const ui::Panel panel{"timers",
                          {line.x, line.y, width, line.height * static_cast<float>(timers.size())},
                          kWriting};
    for (const Countdown& timer : timers) {
        const int seconds =
            (timer.ends - hud.view.tick + engine::kTicksPerSecond - 1) / engine::kTicksPerSecond;
        const float clock = ui::px(68);
        const float words = std::min(ui::text_width(timer.what), width - clock - ui::px(8));
        const Rect used{line.x + width - clock - words - ui::px(8), line.y,
                        clock + words + ui::px(8), line.height - 1};
        ui::draw_backing(used, ui::Backing::Smoke);
        ui::draw_text({used.x + ui::px(8), used.y, words, used.height}, timer.what,
                      {.colour = timer.colour});
        ui::draw_text({used.x, used.y, used.width - ui::px(8), used.height},
                      ui::clock_text(seconds), {.font = Font::Bold, .align = ui::Align::Right});
        line.y += line.height;
    }
}

} // namespace cohort::game
