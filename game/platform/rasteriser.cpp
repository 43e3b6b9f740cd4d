#include "game/platform/rasteriser.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <imgui.h>

#include "game/platform/blend.hpp"
#include "game/platform/imgui_versions.hpp"
#include "game/platform/texture.hpp"

namespace cohort::game {
namespace {

constexpr Pixel kWhite = 0xffffffff;

/// Blue, green, red and alpha, from 0 to 255.
using Channels = float __attribute__((vector_size(16)));

struct Vertex {
    float x, y;
    float u, v; ///< In texels.
    Pixel colour;
};

Channels channels_of(Pixel p) {
    return __builtin_convertvector((FourPixels{p, p >> 8, p >> 16, p >> 24} & 0xff), Channels);
}

Pixel pixel_of(Channels channels) {
    using Whole = std::int32_t __attribute__((vector_size(16)));
    channels = channels < 0 ? Channels{} : channels;
    channels = channels > 255 ? Channels{} + 255 : channels;
    const auto c = std::bit_cast<FourPixels>(__builtin_convertvector(channels + 0.5f, Whole));
    return c[0] | c[1] << 8 | c[2] << 16 | c[3] << 24;
}

void blend_one(Pixel& to, Pixel colour) {
    to = mixed(to, colour, weight_of(colour >> 24));
}

/// The first pixel whose centre is at or beyond `edge`, kept within the limits.
int first_pixel(float edge, int low, int high) {
    const float from = edge - 0.5f;
    if (!(from > static_cast<float>(low))) {
        return low;
    }
    if (from >= static_cast<float>(high)) {
        return high;
    }
    const int whole = static_cast<int>(from);
    return whole + (static_cast<float>(whole) < from ? 1 : 0);
}

/// Draws the shapes of one ImGui command: they share a texture and a clipping rectangle.
class Brush {
public:
    Brush(const RenderTarget& surface, const ImDrawCmd& command, ImVec2 scale)
        : surface_{surface}, texture_{*static_cast<const Texture::Content*>(command.TextureId)},
          scale_{scale}, solid_{texture_.alpha == Texture::Alpha::Ignored ? kOpaque : 0},
          left_{first_pixel(command.ClipRect.x * scale.x, 0, surface.width)},
          top_{first_pixel(command.ClipRect.y * scale.y, 0, surface.height)},
          right_{first_pixel(command.ClipRect.z * scale.x, left_, surface.width)},
          bottom_{first_pixel(command.ClipRect.w * scale.y, top_, surface.height)} {}

    void draw(const ImDrawVert* vertices, std::span<const ImDrawIdx> indices) const {
        for (std::size_t i = 0; i + 3 <= indices.size() && !texture_.image.empty(); i += 3) {
            const Vertex a = place(vertices[indices[i]]);
            const Vertex b = place(vertices[indices[i + 1]]);
            const Vertex c = place(vertices[indices[i + 2]]);
            if (i + 6 <= indices.size() && indices[i + 3] == indices[i] &&
                indices[i + 4] == indices[i + 2] &&
                is_upright_box(a, b, c, place(vertices[indices[i + 5]]))) {
                box(a, c);
                i += 3;
            } else {
                triangle({a, b, c});
            }
        }
    }

    /// The rows that two triangles fill with opaque pixels from side to side.
    [[nodiscard]] Rows rows_covered(const ImDrawVert* vertices, const ImDrawIdx* indices) const {
        const Vertex a = place(vertices[indices[0]]);
        const Vertex c = place(vertices[indices[2]]);
        const bool covers =
            solid_ != 0 && a.colour == kWhite && !texture_.image.empty() &&
            is_upright_box(a, place(vertices[indices[1]]), c, place(vertices[indices[5]])) &&
            first_pixel(a.x, left_, right_) == 0 &&
            first_pixel(c.x, left_, right_) == surface_.width;
        return covers ? Rows{first_pixel(a.y, top_, bottom_), first_pixel(c.y, top_, bottom_)}
                      : Rows{};
    }

private:
    [[nodiscard]] Vertex place(const ImDrawVert& v) const {
        return {v.pos.x * scale_.x, v.pos.y * scale_.y,
                v.uv.x * static_cast<float>(texture_.image.width()),
                v.uv.y * static_cast<float>(texture_.image.height()), imgui_colour(v.col)};
    }

    static bool is_upright_box(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
        return a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x && a.x < c.x && a.y < c.y &&
               a.v == b.v && b.u == c.u && c.v == d.v && d.u == a.u && a.colour == b.colour &&
               a.colour == c.colour && a.colour == d.colour;
    }

    [[nodiscard]] Pixel* row(int y) const { return surface_.pixels + y * surface_.stride; }

    [[nodiscard]] Pixel texel(const Vertex& v) const {
        return texture_.image.nearest(static_cast<int>(v.u), static_cast<int>(v.v)) | solid_;
    }

    [[nodiscard]] Pixel sample(float u, float v) const {
        const int fine_x = static_cast<int>(u * 256) - 128;
        const int fine_y = static_cast<int>(v * 256) - 128;
        const auto along = [&](int y) {
            return mixed(texture_.image.nearest(fine_x >> 8, y),
                         texture_.image.nearest((fine_x >> 8) + 1, y), fine_x & 0xff);
        };
        return mixed(along(fine_y >> 8), along((fine_y >> 8) + 1), fine_y & 0xff) | solid_;
    }

    void copy_run(Pixel* to, const Pixel* from, int count, Pixel tint) const {
        if (solid_ != 0 && tint == kWhite) {
            std::copy_n(from, count, to);
            return;
        }
        int x = 0;
        for (; x + kPixelsAtOnce <= count; x += kPixelsAtOnce) {
            const FourPixels colours = multiplied(load_pixels(from + x) | solid_, four_of(tint));
            const FourPixels weights = weight_of(colours >> 24);
            store_pixels(to + x, scaled(load_pixels(to + x), kFullWeight - weights) +
                                     scaled(colours, weights));
        }
        for (; x < count; ++x) {
            blend_one(to[x], multiplied(from[x] | solid_, tint));
        }
    }

    void box(const Vertex& a, const Vertex& c) const {
        const int x0 = first_pixel(a.x, left_, right_);
        const int y0 = first_pixel(a.y, top_, bottom_);
        const int width = first_pixel(c.x, left_, right_) - x0;
        const int height = first_pixel(c.y, top_, bottom_) - y0;
        if (a.u == c.u && a.v == c.v) {
            const Pixel colour = multiplied(texel(a), a.colour);
            for (int y = 0; y < height; ++y) {
                blend_run(row(y0 + y) + x0, width, colour);
            }
            return;
        }
        const float du = (c.u - a.u) / (c.x - a.x);
        const float dv = (c.v - a.v) / (c.y - a.y);
        const float u0 = a.u + (static_cast<float>(x0) + 0.5f - a.x) * du;
        const float v0 = a.v + (static_cast<float>(y0) + 0.5f - a.y) * dv;
        const int column = static_cast<int>(u0);
        const int line = static_cast<int>(v0);
        constexpr float kSlack = 1e-3f;
        const bool one_to_one = std::abs(du - 1) < kSlack && std::abs(dv - 1) < kSlack &&
                                texture_.image.contains(column, line) &&
                                texture_.image.contains(column + width - 1, line + height - 1);
        for (int y = 0; y < height; ++y) {
            Pixel* to = row(y0 + y) + x0;
            if (one_to_one) {
                copy_run(to, texture_.image.row(line + y) + column, width, a.colour);
                continue;
            }
            for (int x = 0; x < width; ++x) {
                const Pixel colour = sample(u0 + du * x, v0 + dv * y);
                blend_one(to[x], a.colour == kWhite ? colour : multiplied(colour, a.colour));
            }
        }
    }

    /// Calls `run(y, first x, end x)` for each row of a triangle whose corners are sorted by y.
    template <class Run>
    void scan(const Vertex& a, const Vertex& b, const Vertex& c, Run run) const {
        const auto cross = [](const Vertex& from, const Vertex& to, float y) {
            return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        };
        const int end = first_pixel(c.y, top_, bottom_);
        for (int y = first_pixel(a.y, top_, bottom_); y < end; ++y) {
            const float centre = static_cast<float>(y) + 0.5f;
            const float one = cross(a, c, centre);
            const float other = centre < b.y ? cross(a, b, centre) : cross(b, c, centre);
            const int x0 = first_pixel(std::min(one, other), left_, right_);
            const int x1 = first_pixel(std::max(one, other), left_, right_);
            if (x0 < x1) {
                run(y, x0, x1);
            }
        }
    }

    void triangle(std::array<Vertex, 3> corners) const {
        std::ranges::sort(corners, {}, &Vertex::y);
        const Vertex& a = corners[0];
        const Vertex& b = corners[1];
        const Vertex& c = corners[2];
        const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (!(std::abs(area) > 1e-4f)) {
            return;
        }
        const auto across = [&](auto p, auto q, auto r) {
            return ((q - p) * (c.y - a.y) - (r - p) * (b.y - a.y)) / area;
        };
        const auto down = [&](auto p, auto q, auto r) {
            return ((r - p) * (b.x - a.x) - (q - p) * (c.x - a.x)) / area;
        };
        const bool plain = a.u == b.u && a.u == c.u && a.v == b.v && a.v == c.v;
        const Pixel base = plain ? texel(a) : kWhite;
        const Channels ca = channels_of(multiplied(a.colour, base));
        const Channels cb = channels_of(multiplied(b.colour, base));
        const Channels cc = channels_of(multiplied(c.colour, base));
        const Channels step = across(ca, cb, cc);
        const Channels fall = down(ca, cb, cc);
        const bool level = step[0] == 0 && step[1] == 0 && step[2] == 0 && step[3] == 0;
        const ImVec2 uv_step{across(a.u, b.u, c.u), across(a.v, b.v, c.v)};
        const ImVec2 uv_fall{down(a.u, b.u, c.u), down(a.v, b.v, c.v)};

        scan(a, b, c, [&](int y, int x0, int x1) {
            float dx = static_cast<float>(x0) + 0.5f - a.x;
            const float dy = static_cast<float>(y) + 0.5f - a.y;
            Channels shade = ca + step * dx + fall * dy;
            if (plain && level) {
                blend_run(row(y) + x0, x1 - x0, pixel_of(shade));
                return;
            }
            for (int x = x0; x < x1; ++x, shade += step, dx += 1) {
                Pixel colour = pixel_of(shade);
                if (!plain) {
                    colour = multiplied(colour, sample(a.u + uv_step.x * dx + uv_fall.x * dy,
                                                       a.v + uv_step.y * dx + uv_fall.y * dy));
                }
                blend_one(row(y)[x], colour);
            }
        });
    }

    RenderTarget surface_;
    const Texture::Content& texture_;
    ImVec2 scale_;
    Pixel solid_;
    int left_, top_, right_, bottom_;
};

/// The rows that the frame's first shape paints over from side to side, as the world's picture
/// does.
Rows rows_covered_first(const ImDrawData& frame, const RenderTarget& surface, ImVec2 scale) {
    constexpr unsigned kBoxIndices = 6;
    if (frame.CmdListsCount == 0) {
        return {};
    }
    const ImDrawList& list = *frame.CmdLists[0];
    const auto first = std::ranges::find_if(list.CmdBuffer, &ImDrawCmd::ElemCount);
    if (first == list.CmdBuffer.end() || first->ElemCount != kBoxIndices) {
        return {};
    }
    return Brush{surface, *first, scale}.rows_covered(list.VtxBuffer.Data + first->VtxOffset,
                                                      list.IdxBuffer.Data + first->IdxOffset);
}

} // namespace

void rasterise(const ImDrawData& frame, const RenderTarget& surface) {
    const ImVec2 scale{static_cast<float>(surface.width) / frame.DisplaySize.x,
                       static_cast<float>(surface.height) / frame.DisplaySize.y};
    const Rows covered = rows_covered_first(frame, surface, scale);
    std::fill_n(surface.pixels, surface.stride * covered.top, 0);
    std::fill_n(surface.pixels + surface.stride * covered.bottom,
                surface.stride * (surface.height - covered.bottom), 0);
    for (const ImDrawList* list : imgui::lists_of(frame)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            if (command.ElemCount > 0) {
                Brush{surface, command, scale}.draw(
                    list->VtxBuffer.Data + command.VtxOffset,
                    {list->IdxBuffer.Data + command.IdxOffset, command.ElemCount});
            }
        }
    }
}

} // namespace cohort::game
