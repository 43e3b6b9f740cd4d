#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/ui/widgets/paint.hpp"

namespace cohort::game::ui {

/// One line of a graph. Its points are seconds and values, in order of time.
struct Series {
    std::string name;
    Pixel colour = kText;
    std::vector<Point> points;
};

/// Lines over time, from zero up, with a legend that reads their values under the mouse.
void draw_graph(Rect rect, std::span<const Series> lines);

} // namespace cohort::game::ui
