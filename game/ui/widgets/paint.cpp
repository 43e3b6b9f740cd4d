#include "game/ui/widgets/paint.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <string>
#include <utility>

#include <imgui.h>
#include <stb_perlin.h>

#include "game/platform/blend.hpp"
#include "game/platform/window_probe.hpp"
#include "game/ui/widgets/glyphs.hpp"

namespace cohort::game::ui {
namespace {

constexpr int kOakWidth = 512;
constexpr int kOakHeight = 256;
constexpr int kPlankHeight = 64;

ImVec2 imgui_point(Point point) {
    return {point.x, point.y};
}

Pixel oak_at(int x, int y) {
    const int plank = y / kPlankHeight;
    // Whole periods of noise across the picture make it tile.
    const auto noise = [&](int periods, float per_row, float bend) {
        return stb_perlin_noise3(static_cast<float>(x * periods) / kOakWidth,
                                 static_cast<float>(y) * per_row + bend,
                                 static_cast<float>(plank) * 7.3F + 0.5F, periods, 0, 0);
    };
    const float bend = 2.5F * noise(4, 0.03F, 0);
    float light = 0.5F + 0.3F * noise(2, 0.02F, 0) + 0.28F * noise(4, 0.3F, bend) +
                  0.2F * noise(32, 0.9F, bend);
    if (y % kPlankHeight == kPlankHeight - 1) {
        light -= 0.35F;
    }
    return mixed(0xFF20140C, 0xFF4B3220,
                 static_cast<std::uint32_t>(std::clamp(light, 0.F, 1.F) * kFullWeight));
}

const Texture& oak() {
    static const Texture texture = [] {
        Image image{kOakWidth, kOakHeight};
        for (int y = 0; y < kOakHeight; ++y) {
            for (int x = 0; x < kOakWidth; ++x) {
                image.at(x, y) = oak_at(x, y);
            }
        }
        return Texture{std::move(image), Texture::Alpha::Ignored};
    }();
    return texture;
}

void draw_planks(Rect rect) {
    for (int y = 0; y < static_cast<int>(rect.height); y += kOakHeight) {
        for (int x = 0; x < static_cast<int>(rect.width); x += kOakWidth) {
            const Point corner =
                rect.top_left() + Point{static_cast<float>(x), static_cast<float>(y)};
            const Point left = rect.bottom_right() - corner;
            const Point size{std::min<float>(kOakWidth, left.x),
                             std::min<float>(kOakHeight, left.y)};
            ImGui::GetWindowDrawList()->AddImage(oak().id(), imgui_point(corner),
                                                 imgui_point(corner + size), {0, 0},
                                                 {size.x / kOakWidth, size.y / kOakHeight});
        }
    }
}

void draw_brass_frame(Rect rect) {
    const float band = std::max(2.F, px(3));
    outline(rect, kShadow);
    const Rect brass = inset(rect, 1);
    outline(brass, kTrim, band);
    fill({brass.x, brass.y, brass.width, 1}, 0xFFE6C679);
    fill({brass.x, brass.y, 1, brass.height}, 0xFFC9A558);
    fill({brass.x, brass.y + brass.height - 1, brass.width, 1}, kDarkTrim);
    fill({brass.x + brass.width - 1, brass.y, 1, brass.height}, kDarkTrim);
    outline(inset(brass, band), kShadow);
    outline(inset(brass, band + 1), faded(kShadow, 0.35F), px(2));
    const float stud = px(13);
    for (const float x : {rect.x - 1, rect.x + rect.width - stud + 1}) {
        for (const float y : {rect.y - 1, rect.y + rect.height - stud + 1}) {
            draw_glyph({x, y, stud, stud}, "stud");
        }
    }
}

std::string shortened(std::string_view text, Font face, float width) {
    constexpr std::string_view kEllipsis = "…";
    const char* end = nullptr;
    font(face)->CalcTextSizeA(font(face)->FontSize, width - text_width(kEllipsis, face), 0,
                              text.data(), text.data() + text.size(), &end);
    return std::string{text.substr(0, static_cast<std::size_t>(end - text.data()))}.append(
        kEllipsis);
}

} // namespace

Rect inset(Rect rect, float pixels) {
    return {rect.x + pixels, rect.y + pixels, rect.width - 2 * pixels, rect.height - 2 * pixels};
}

float text_width(std::string_view text, Font face) {
    if (text.empty()) {
        return 0;
    }
    prepare_glyphs(text, font(face));
    return font(face)
        ->CalcTextSizeA(font(face)->FontSize, FLT_MAX, 0, text.data(), text.data() + text.size())
        .x;
}

void fill(Rect rect, Pixel colour) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        imgui_point(rect.top_left()), imgui_point(rect.bottom_right()), imgui_colour(colour));
}

void outline(Rect rect, Pixel colour, float thickness_px) {
    const float side = rect.height - 2 * thickness_px;
    fill({rect.x, rect.y, rect.width, thickness_px}, colour);
    fill({rect.x, rect.y + rect.height - thickness_px, rect.width, thickness_px}, colour);
    fill({rect.x, rect.y + thickness_px, thickness_px, side}, colour);
    fill({rect.x + rect.width - thickness_px, rect.y + thickness_px, thickness_px, side}, colour);
}

void fill_shaded(Rect rect, Pixel top, Pixel bottom) {
    // Flat strips are far cheaper without a GPU than triangles with a colour at each corner.
    constexpr int kStrip = 2;
    const int rows = static_cast<int>(rect.height);
    for (int row = 0; row < rows; row += kStrip) {
        fill({rect.x, rect.y + static_cast<float>(row), rect.width,
              static_cast<float>(std::min(kStrip, rows - row))},
             mixed(top, bottom, kFullWeight * static_cast<std::uint32_t>(row) / rows));
    }
}

void draw_backing(Rect rect, Backing backing) {
    switch (backing) {
    case Backing::Oak:
        draw_planks(rect);
        draw_brass_frame(rect);
        break;
    case Backing::Well:
        fill(rect, faded(kShadow, 0.6F));
        outline(rect, kShadow);
        fill({rect.x, rect.y + rect.height - 1, rect.width, 1}, kDarkTrim);
        break;
    case Backing::Smoke:
        fill(rect, faded(kShadow, 0.76F));
        break;
    case Backing::None:
        break;
    }
}

void draw_text(Rect rect, std::string_view text, const TextStyle& style) {
    if (text.empty()) {
        return;
    }
    const std::string_view whole = text;
    std::string shorter;
    if (text_width(text, style.font) > rect.width + 1) {
        text = shorter = shortened(text, style.font, rect.width);
    }
    const ImFont* face = font(style.font);
    const float spare = rect.width - text_width(text, style.font);
    const Point at{std::round(rect.x + spare * static_cast<float>(style.align) / 2),
                   std::floor(rect.y + (rect.height - face->FontSize) / 2)};
    note_caption(whole, {at.x, at.y, rect.width - spare, face->FontSize},
                 shorter.empty() ? WindowProbe::Caption::Whole : WindowProbe::Caption::Shortened);
    const auto put = [&](Point offset, Pixel colour) {
        ImGui::GetWindowDrawList()->AddText(face, face->FontSize, imgui_point(at + offset),
                                            imgui_colour(colour), text.data(),
                                            text.data() + text.size());
    };
    const Pixel shadow = style.colour & kOpaque;
    if (style.shadowed) {
        put({1, 1}, shadow);
    }
    if (style.outlined) {
        for (const Point offset : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
            put(offset * std::max(1.F, px(0.9F)), shadow);
        }
    }
    put({}, style.colour);
}

void draw_texture(Rect rect, const Texture& texture, Pixel tint) {
    ImGui::GetWindowDrawList()->AddImage(texture.id(), imgui_point(rect.top_left()),
                                         imgui_point(rect.bottom_right()), {0, 0}, {1, 1},
                                         imgui_colour(tint));
}

void draw_glyph(Rect rect, std::string_view name, Pixel tint) {
    const float side = std::floor(std::min(rect.width, rect.height));
    if (side >= 1) {
        const Point corner = rect.centre() - Point{side, side} * 0.5F;
        draw_texture({std::floor(corner.x), std::floor(corner.y), side, side},
                     glyph_texture(name, static_cast<int>(side)), tint);
    }
}

void draw_bar(Rect rect, float fraction, Pixel colour) {
    fill(rect, kShadow);
    Rect full = inset(rect, 1);
    fill(full, 0xFF3A2C20);
    full.width = std::ceil(full.width * std::clamp(fraction, 0.F, 1.F));
    fill_shaded(full, colour, mixed(colour, kShadow, kFullWeight / 2));
}

} // namespace cohort::game::ui
