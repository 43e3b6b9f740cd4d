#include "game/ui/overlay/readouts.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/platform/fonts.hpp"

namespace cohort::game::readout {
namespace {

constexpr float kSmallFontPx = 17;

bool slider(const char* label, float& value, float most, const char* format, float width) {
    ImGui::AlignTextToFramePadding();
    text(label, kFaint);
    ImGui::SameLine();
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(width);
    const bool moved = ImGui::SliderFloat("##slider", &value, 0, most, format,
                                          ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoInput);
    ImGui::PopID();
    return moved;
}

} // namespace

Style::Style() : theme_{ImGui::GetStyle()} {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {8, 6};
    style.FramePadding = {6, 1};
    style.ItemSpacing = {8, 3};
    style.CellPadding = {4, 0};
    style.ScrollbarSize = 10;
    style.ScrollbarRounding = style.TabRounding = 0;
    style.WindowMinSize = {8, 8};
    style.ScaleAllSizes(px(1));
    style.Colors[ImGuiCol_WindowBg] = ImColor{22, 27, 35, 240};
    style.Colors[ImGuiCol_PopupBg] = ImColor{34, 41, 52};
    style.Colors[ImGuiCol_Text] = ImColor{imgui_colour(kPlain)};
    style.Colors[ImGuiCol_Border] = style.Colors[ImGuiCol_Separator] = ImColor{imgui_colour(kRule)};
    ImGui::GetStyle() = style;
    ImGui::PushFont(font(Font::Small));
}

Style::~Style() {
    ImGui::PopFont();
    ImGui::GetStyle() = theme_;
}

float px(float pixels) {
    return pixels * font(Font::Small)->FontSize / kSmallFontPx;
}

void text(std::string_view words, Pixel colour) {
    prepare_glyphs(words, ImGui::GetFont());
    ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(colour));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void wrapped(std::string_view words, Pixel colour) {
    text(wrap_text(words, ImGui::GetFont(), ImGui::GetContentRegionAvail().x), colour);
}

void text_at(ImVec2 place, std::string_view words, Pixel colour) {
    prepare_glyphs(words, ImGui::GetFont());
    ImGui::GetWindowDrawList()->AddText(place, imgui_colour(colour), words.data(),
                                        words.data() + words.size());
}

float width_of(std::string_view words) {
    prepare_glyphs(words, ImGui::GetFont());
    return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void tooltip(std::string_view words) {
    ImGui::BeginTooltip();
    text(wrap_text(words, ImGui::GetFont(), px(340)));
    ImGui::EndTooltip();
}

void explain(std::string_view explanation) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        tooltip(explanation);
    }
}

void heading(std::string_view title, std::string_view explanation) {
    text(title, kAccent);
    explain(explanation);
}

float round_top(float value) {
    const float power = std::pow(10.0f, std::floor(std::log10(value)));
    for (const float step : {1.0f, 2.0f, 5.0f}) {
        if (step * power * 1.0001f >= value) {
            return step * power;
        }
    }
    return 10 * power;
}

void graph(const Graph& graph, float width) {
    ImGui::BeginGroup();
    text(graph.title, kAccent);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high{low.x + width, low.y + px(46)};
    ImGui::Dummy({width, high.y - low.y});
    ImGui::EndGroup();
    explain(graph.explanation);

    float top = graph.least_top;
    for (const Curve& curve : graph.curves) {
        for (const float value : curve.values) {
            top = std::max(top, value * 1.05f);
        }
    }
    top = round_top(top);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, imgui_colour(kWell));
    const float middle = std::round((low.y + high.y) / 2);
    list.AddRectFilled({low.x, middle}, {high.x, middle + 1}, imgui_colour(kRule) & 0x80ffffff);
    text_at({low.x + px(3), low.y - px(1)}, fmt::format("{:g}", top), 0xff687484);
    text_at({high.x - width_of(graph.reading), ImGui::GetItemRectMin().y}, graph.reading, kPlain);

    std::vector<ImVec2> points;
    for (const Curve& curve : graph.curves) {
        points.clear();
        const auto values = curve.values.last(std::min(curve.values.size(), Graph::kSamples));
        const auto steps = static_cast<float>(std::max(values.size(), graph.least_samples) - 1);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const float age = static_cast<float>(values.size() - 1 - i) / steps;
            points.emplace_back(high.x - 1 - age * (width - 2),
                                high.y - 1.5f - values[i] / top * (high.y - low.y - 3));
        }
        list.AddPolyline(points.data(), static_cast<int>(points.size()), imgui_colour(curve.colour),
                         0, 1);
    }
}

bool fault_sliders(net::Faults& faults, float slider_width) {
    auto delay_ms = static_cast<float>(net::to_ms(faults.delay));
    auto jitter_ms = static_cast<float>(net::to_ms(faults.jitter));
    auto loss_percent = static_cast<float>(faults.loss * 100);
    bool moved = slider(tr("Delay"), delay_ms, 500, "%.0f ms", slider_width);
    explain(tr("How long each datagram takes, one way."));
    ImGui::SameLine();
    moved |= slider(tr("Jitter"), jitter_ms, 200, "%.0f ms", slider_width);
    explain(tr("How much sooner or later one may come, so that they overtake each other."));
    ImGui::SameLine();
    moved |= slider(tr("Loss"), loss_percent, 100, "%.0f%%", slider_width);
    explain(tr("The share of datagrams that never arrives."));
    if (moved) {
        faults.delay = net::from_ms(delay_ms);
        faults.jitter = net::from_ms(jitter_ms);
        faults.loss = loss_percent / 100.0;
    }
    return moved;
}

} // namespace cohort::game::readout
