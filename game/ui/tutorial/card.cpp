#include "game/ui/tutorial/card.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include <imgui.h>

#include "game/platform/window_probe.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/ui/hud/panels/command_panel.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game::tutorial {
namespace {

constexpr float kCardWidth = 400;
constexpr float kCardPadding = 14;

/// Wrapped text in which keys are drawn as caps.
class KeyedText {
public:
    KeyedText(const std::string& text, const ui::TextStyle& style, float width_px) : style_{style} {
        std::istringstream wrapped{wrap_text(text, font(style.font), width_px)};
        for (std::string line; std::getline(wrapped, line);) {
            lines_.push_back(std::move(line));
        }
        plain_ = text;
        std::ranges::replace(plain_, kKeyOpens, '[');
        std::ranges::replace(plain_, kKeyCloses, ']');
    }

    [[nodiscard]] float height() const { return pitch() * static_cast<float>(lines_.size()); }

    void draw() const {
        const Rect whole = ui::reserve(0, height());
        note_caption(plain_, whole);
        float y = whole.y;
        for (const std::string& line : lines_) {
            draw_line(line, {whole.x, y});
            y += pitch();
        }
    }

private:
    [[nodiscard]] float pitch() const { return font(style_.font)->FontSize + ui::px(2); }

    void draw_line(std::string_view line, Point pen) const {
        // The marks have no glyphs, so each was measured as the font's stand-in for one.
        const float margin = font(style_.font)->FallbackAdvanceX;
        for (bool in_key = false; !line.empty(); in_key = !in_key) {
            const std::string_view part =
                line.substr(0, line.find(in_key ? kKeyCloses : kKeyOpens));
            Rect place{pen.x, pen.y, ui::text_width(part, style_.font), pitch()};
            ui::TextStyle style = style_;
            if (in_key) {
                place.width += 2 * margin;
                ui::fill_shaded(ui::inset(place, 1), ui::kText, ui::kFaint);
                ui::outline(ui::inset(place, 1), ui::kShadow);
                style = {style_.font, ui::kShadow, ui::Align::Centre, false, false};
            }
            ui::draw_text(place, part, style);
            pen.x += place.width;
            line.remove_prefix(std::min(line.size(), part.size() + 1));
        }
    }

    ui::TextStyle style_;
    std::vector<std::string> lines_;
    std::string plain_;
};

float bobbing(const Hud& hud) {
    return ui::px(5) * (1 + std::sin(6 * hud.now_s));
}

void draw_arrow(Point tip, Point along) {
    const Point across{-along.y, along.x};
    const auto corner = [&](float back, float side) {
        const Point point = tip - along * ui::px(back) + across * ui::px(side);
        return ImVec2{point.x, point.y};
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::array rim{corner(0, 0),   corner(20, 16), corner(20, 7),  corner(42, 7),
                         corner(42, -7), corner(20, -7), corner(20, -16)};
    list.AddTriangleFilled(rim[6], rim[1], rim[0], imgui_colour(ui::kGold));
    list.AddQuadFilled(corner(19, -7), rim[4], rim[3], corner(19, 7), imgui_colour(ui::kGold));
    list.AddPolyline(rim.data(), rim.size(), imgui_colour(ui::kShadow), ImDrawFlags_Closed,
                     ui::px(2));
}

/// The arrow hangs over a place that is in the clear, and otherwise points the way to it.
void point_at(const Hud& hud, engine::Vec place, Rect card) {
    const float bob = bobbing(hud);
    const Point target = hud.camera.to_screen(world_point(place));
    const Rect clear = Rect::between(hud.layout.viewport.top_left() + Point{ui::px(16), ui::px(16)},
                                     {hud.layout.window.width - ui::px(16), hud.layout.minimap.y});
    const auto is_clear = [&](Point point) {
        return clear.contains(point) && !card.contains(point);
    };
    if (is_clear(target - Point{0, ui::px(30)})) {
        note_caption("arrow", {target.x, target.y, 0, 0}, WindowProbe::Caption::Unwritten);
        const bool over_heads =
            std::ranges::any_of(hud.view.units, [&](const engine::UnitView& unit) {
                return within(unit.position, place, engine::kOneTile);
            });
        draw_arrow(target - Point{0, (over_heads ? 56 : 20) * hud.camera.zoom() + bob}, {0, 1});
        return;
    }
    const Point from = clear.centre();
    const Point along = (target - from) * (1 / std::max(1.F, length(target - from)));
    Point tip = from;
    for (const Point stride = along * 4; length(stride) > 1 && is_clear(tip + stride);) {
        tip = tip + stride;
    }
    draw_arrow(tip - along * bob, along);
}

void draw_pointers(const Hud& hud, const Step& step, Rect card) {
    const ui::Panel panel{"tutorial pointers",
                          hud.layout.window,
                          {.backing = ui::Backing::None, .takes_mouse = false, .in_front = true}};
    if (step.place) {
        point_at(hud, *step.place, card);
    }
    if (step.slot) {
        const Rect button = command_slot_rect(hud.layout.commands, *step.slot);
        note_caption("lit button", button, WindowProbe::Caption::Unwritten);
        ui::outline(ui::inset(button, -ui::px(3)),
                    ui::faded(ui::kGold, 0.85F + 0.15F * std::sin(6 * hud.now_s)), ui::px(4));
        draw_arrow({button.centre().x, button.y - bobbing(hud)}, {0, 1});
    }
}

} // namespace

const char* draw_card(const Hud& hud, const Card& card) {
    constexpr float kButtonHeight = 26;
    const float inner = ui::px(kCardWidth) - 2 * ui::px(kCardPadding);
    const float indent = ui::px(24);
    const KeyedText about{card.about, {}, inner};
    const Pixel colour = card.achieved ? ui::kGood : card.step.hopeless ? ui::kBad : ui::kGold;
    const KeyedText prompt{
        card.step.prompt, {.font = Font::Bold, .colour = colour}, inner - indent};
    const float heading = font(Font::Heading)->FontSize;
    const float height = 2 * ui::px(kCardPadding) + heading + about.height() + prompt.height() +
                         ui::px(kButtonHeight) + 3 * ImGui::GetStyle().ItemSpacing.y;
    const Rect rect{hud.layout.window.width - ui::px(kCardWidth + 6),
                    hud.layout.viewport.y + ui::px(6), ui::px(kCardWidth), height};
    draw_pointers(hud, card.step, rect);

    const ui::Panel panel{"tutorial", rect, {.padding = kCardPadding, .in_front = true}};
    const Rect top = ui::reserve(0, heading);
    ui::draw_text(top, card.title, {.font = Font::Heading, .colour = ui::kGold});
    ui::draw_text(top, card.count, {.colour = ui::kFaint, .align = ui::Align::Right});
    about.draw();
    const Rect bullet = ui::reserve(indent, prompt.height());
    ui::draw_glyph({bullet.x, bullet.y + 1, ui::px(19), ui::px(19)},
                   card.achieved ? "check" : "forward");
    ImGui::SameLine(0, 0);
    prompt.draw();
    const float width = ui::share_of_row(std::max<int>(2, card.buttons.size()));
    const char* pressed = nullptr;
    for (const char* button : card.buttons) {
        if (ui::button(button, {.width = width, .height = kButtonHeight, .font = Font::Small})) {
            pressed = button;
        }
        ImGui::SameLine();
    }
    return pressed;
}

} // namespace cohort::game::tutorial
