#include "game/ui/widgets/graph.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <imgui.h>

#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/icon_button.hpp"

namespace cohort::game::ui {
namespace {

constexpr int kGridLines = 5;
constexpr TextStyle kAxis{.font = Font::Small, .colour = kFaint};

/// The least of 1, 2, 5, 10, 20 and so on that is at least `rough`.
float round_step(float rough) {
    const float power = std::pow(10.F, std::floor(std::log10(std::max(rough, 1.F))));
    const float digit = rough / power;
    return power * (digit <= 1 ? 1.F : digit <= 2 ? 2.F : digit <= 5 ? 5.F : 10.F);
}

/// Maps seconds and values into the plot.
struct Axes {
    Rect plot;
    Point most;

    [[nodiscard]] Point operator()(Point datum) const {
        return {plot.x + plot.width * datum.x / most.x,
                plot.y + plot.height * (1 - datum.y / most.y)};
    }
};

void draw_axes(const Axes& axes, float value_step) {
    constexpr float kMinute = 60;
    const float line = px(16);
    for (int mark = 0; static_cast<float>(mark) * value_step <= axes.most.y; ++mark) {
        const float value = static_cast<float>(mark) * value_step;
        const float y = std::floor(axes({0, value}).y);
        fill({axes.plot.x, y, axes.plot.width, 1}, faded(kTrim, mark == 0 ? 1 : 0.25F));
        draw_text({axes.plot.x - px(58), y - line / 2, px(52), line}, fmt::format("{:.0f}", value),
                  {kAxis.font, kAxis.colour, Align::Right});
    }
    const int time_step =
        static_cast<int>(kMinute * round_step(axes.most.x / kMinute / (2 * kGridLines)));
    for (int second = 0; static_cast<float>(second) <= axes.most.x; second += time_step) {
        const Point foot = axes({static_cast<float>(second), 0});
        draw_text({foot.x - px(30), foot.y + px(4), px(60), line}, clock_text(second),
                  {kAxis.font, kAxis.colour, Align::Centre});
    }
}

} // namespace

void draw_graph(Rect rect, std::span<const Series> lines) {
    draw_backing(rect, Backing::Well);
    Axes axes{{rect.x + px(64), rect.y + px(16), rect.width - px(270), rect.height - px(44)},
              {1, 1}};
    for (const Series& line : lines) {
        for (const Point datum : line.points) {
            axes.most = {std::max(axes.most.x, datum.x), std::max(axes.most.y, datum.y)};
        }
    }
    const float value_step = round_step(axes.most.y / kGridLines);
    axes.most.y = std::ceil(axes.most.y / value_step) * value_step;
    draw_axes(axes, value_step);

    float read_at = axes.most.x;
    if (pointed_at(axes.plot)) {
        read_at = axes.most.x * (ImGui::GetMousePos().x - axes.plot.x) / axes.plot.width;
        fill({std::floor(ImGui::GetMousePos().x), axes.plot.y, 1, axes.plot.height}, kFaint);
    }
    Rect legend{axes.plot.x + axes.plot.width + px(24), axes.plot.y, px(170), px(24)};
    draw_text(legend, clock_text(static_cast<int>(read_at)),
              {kAxis.font, kAxis.colour, Align::Right});
    for (const Series& line : lines) {
        float reading = 0;
        for (const Point datum : line.points) {
            ImGui::GetWindowDrawList()->PathLineTo({axes(datum).x, axes(datum).y});
            reading = datum.x <= read_at ? datum.y : reading;
        }
        ImGui::GetWindowDrawList()->PathStroke(imgui_colour(line.colour), 0, px(2));
        legend.y += legend.height;
        draw_text({legend.x, legend.y, legend.width - px(54), legend.height}, line.name,
                  {.colour = line.colour});
        draw_text(legend, fmt::format("{:.0f}", reading), {.align = Align::Right});
    }
}

} // namespace cohort::game::ui
