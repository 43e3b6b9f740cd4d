#pragma once

#include <span>
#include <string_view>

#include <imgui.h>

#include "game/platform/image.hpp"
#include "net/virtual/faults.hpp"

/// The small instruments that the overlay and the lab are made of.
namespace cohort::game::readout {

inline constexpr Pixel kGood = 0xff48b890;
inline constexpr Pixel kLate = 0xfff0b840;
inline constexpr Pixel kBad = 0xffff6050;
inline constexpr Pixel kPlain = 0xffe8ecf0;
inline constexpr Pixel kFaint = 0xff98a2b0;
inline constexpr Pixel kRule = 0xff3c4654;
inline constexpr Pixel kWell = 0xff0e1218;
inline constexpr Pixel kAccent = 0xff78b8ff;

/// While it lives, ImGui has a compact dark style and the small font, whatever the game's theme.
class Style {
public:
    Style();
    Style(const Style&) = delete;
    Style& operator=(const Style&) = delete;
    ~Style();

private:
    ImGuiStyle theme_;
};

/// A length that is `pixels` when the UI's scale is 1.
[[nodiscard]] float px(float pixels);

void text(std::string_view words, Pixel colour = kPlain);
void wrapped(std::string_view words, Pixel colour = kPlain);
void text_at(ImVec2 place, std::string_view words, Pixel colour);
[[nodiscard]] float width_of(std::string_view words);

/// Explains the last item while the mouse is on it.
void explain(std::string_view explanation);
void tooltip(std::string_view words);
/// A caption that explains its section.
void heading(std::string_view title, std::string_view explanation);

struct Curve {
    std::span<const float> values; ///< Oldest first; the newest is at the right edge.
    Pixel colour;
};

/// A graph from zero up, with room for `kSamples` values.
struct Graph {
    static constexpr std::size_t kSamples = 120;

    std::string_view title;
    std::string_view reading; ///< The present value, in words.
    std::string_view explanation;
    float least_top = 1; ///< The scale never ends below this.
    std::span<const Curve> curves;
    std::size_t least_samples = kSamples; ///< So many fill the width.
};

void graph(const Graph& graph, float width);

/// The least of 1, 2 or 5 times a power of ten that is at least `value`, which is above zero.
[[nodiscard]] float round_top(float value);

/// Sliders for delay, jitter and loss, in a row. Returns whether one moved.
bool fault_sliders(net::Faults& faults, float slider_width);

} // namespace cohort::game::readout
