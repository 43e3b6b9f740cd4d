#include "game/ui/viewer/time_bar.hpp"

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/platform/window_probe.hpp"
#include "game/render/drawing/camera.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kBarUnits = 36;
constexpr float kTrackUnits = 12;
constexpr float kSignUnits = 18;
/// A click on a mark goes this far before it, to see it coming.
constexpr engine::Tick kRunUpTicks = 5 * engine::kTicksPerSecond;
constexpr Pixel kBattleRed = 0xFFD2402F;

std::string_view glyph_for(TimelineMark::Kind kind) {
    switch (kind) {
    case TimelineMark::Kind::Battle:
        return "attack_move";
    case TimelineMark::Kind::Absence:
        return "hourglass";
    case TimelineMark::Kind::Age:
        return "up";
    case TimelineMark::Kind::Kick:
        return "warning";
    case TimelineMark::Kind::Fall:
        return "cancel";
    case TimelineMark::Kind::Wonder:
        break;
    }
    return "star";
}

} // namespace

TimeBar::TimeBar(const MatchFile& file)
    : marks_{find_marks(file)}, start_{file.start()}, end_{file.length()} {
    std::erase_if(marks_, [&](const TimelineMark& mark) { return mark.tick > end_; });
}

float TimeBar::x_of(engine::Tick tick) const {
    return std::round(track_.x + track_.width * static_cast<float>(std::min(tick, end_) - start_) /
                                     static_cast<float>(std::max(end_ - start_, 1)));
}

Rect TimeBar::sign_of(const TimelineMark& mark) const {
    const float side = ui::px(kSignUnits);
    return {std::floor(x_of(mark.tick) - side / 2), track_.y - side - ui::px(3), side, side};
}

const TimelineMark* TimeBar::mark_at(Point mouse) const {
    const auto distance = [&](const TimelineMark& mark) {
        return std::abs(x_of(mark.tick) - mouse.x);
    };
    const auto nearest = std::ranges::min_element(marks_, {}, distance);
    return nearest != marks_.end() && sign_of(*nearest).contains(mouse) ? &*nearest : nullptr;
}

void TimeBar::draw_marks(const Hud& hud) const {
    // Battles are many, so they lie behind the rest.
    for (const bool lasting : {true, false}) {
        for (const TimelineMark& mark : marks_) {
            if ((mark.seat == engine::kNature) != lasting) {
                continue;
            }
            const float x = x_of(mark.tick);
            if (lasting) {
                ui::fill({x, track_.y + ui::px(3), std::max(x_of(mark.until) - x, ui::px(2)),
                          track_.height - 2 * ui::px(3)},
                         mark.kind == TimelineMark::Kind::Battle ? kBattleRed : ui::kFaint);
            } else {
                ui::fill({x - 1, track_.y - ui::px(3), ui::px(3), track_.height + ui::px(3)},
                         ui::legible(seat_colour(hud.view, mark.seat)));
            }
            ui::draw_glyph(sign_of(mark), glyph_for(mark.kind));
        }
    }
}

std::optional<engine::Tick> TimeBar::draw(const Hud& hud, engine::Tick now) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Rect bar{corner.x, corner.y, ImGui::GetContentRegionAvail().x, ui::px(kBarUnits)};
    ImGui::InvisibleButton("timeline", {bar.width, bar.height});
    const float margin = ui::px(kSignUnits / 2);
    track_ = {bar.x + margin, bar.y + bar.height - ui::px(kTrackUnits + 2), bar.width - 2 * margin,
              ui::px(kTrackUnits)};
    ui::draw_backing(track_, ui::Backing::Well);
    ui::fill(ui::inset({track_.x, track_.y, std::max(x_of(now) - track_.x, 2.F), track_.height}, 1),
             ui::kTrim);
    draw_marks(hud);
    const float knob = ui::px(18);
    ui::draw_glyph({x_of(now) - knob / 2, track_.centre().y - knob / 2, knob, knob}, "stud");
    note_caption("timeline", track_, WindowProbe::Caption::Unwritten);

    const Point mouse{ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
    const float share = std::clamp((mouse.x - track_.x) / track_.width, 0.F, 1.F);
    const engine::Tick pointed =
        start_ + static_cast<engine::Tick>(std::llround(double{share} * (end_ - start_)));
    const bool held = ImGui::IsItemActive();
    const bool pressed = ImGui::IsItemActivated();
    const TimelineMark* mark = mark_at(mouse);
    if (ImGui::IsItemHovered() && !held) {
        const ui::Tooltip tooltip{Point{mouse.x, bar.y - ui::px(12)}};
        ui::label(
            ui::clock_text((mark != nullptr ? mark->tick : pointed) / engine::kTicksPerSecond),
            {.font = Font::Bold, .colour = ui::kGold});
        if (mark != nullptr) {
            ui::label(ui::one_line(mark->text), {.font = Font::Small});
        }
    }
    if (pressed && mark != nullptr) {
        if (mark->place) {
            hud.camera.look_at(world_point(engine::centre_of(*mark->place)));
        }
        dragged_to_.reset();
        return mark->tick - kRunUpTicks;
    }
    if (pressed || (held && dragged_to_ && *dragged_to_ != mouse.x)) {
        dragged_to_ = mouse.x;
        return pointed;
    }
    return std::nullopt;
}

} // namespace cohort::game
