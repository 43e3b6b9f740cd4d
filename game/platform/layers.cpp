#include "game/platform/layers.hpp"

#include <map>

#include <imgui.h>

namespace cohort::game {
namespace {

std::map<const ImDrawList*, PaintLayer> layers_of_frame;

} // namespace

void paint_in(PaintLayer layer) {
    layers_of_frame[ImGui::GetWindowDrawList()] = layer;
}

void sort_by_layer(ImDrawData& frame) {
    std::multimap<PaintLayer, ImDrawList*> sorted;
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        sorted.emplace(layers_of_frame[frame.CmdLists[index]], frame.CmdLists[index]);
    }
    for (int index = 0; const auto& [layer, list] : sorted) {
        frame.CmdLists[index++] = list;
    }
    layers_of_frame.clear();
}

} // namespace cohort::game
