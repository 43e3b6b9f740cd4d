#include "game/ui/widgets/cursors.hpp"

#include <algorithm>
#include <utility>

#include <SDL_mouse.h>
#include <SDL_video.h>
#include <imgui.h>

#include "game/platform/blend.hpp"
#include "game/platform/sdl_surface.hpp"
#include "game/ui/widgets/glyphs.hpp"
#include "game/ui/widgets/theme.hpp"

namespace cohort::game::ui {
namespace {

void stamp_glyph(Image& cursor, std::string_view glyph, int offset, int side) {
    const Image& picture = glyph_texture(glyph, side).image();
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            Pixel& under = cursor.at(offset + x, offset + y);
            const Pixel over = picture.at(x, y);
            under = under >> 24 == 0 ? over : mixed(under, over | kOpaque, weight_of(over >> 24));
        }
    }
}

/// How much the desktop enlarges a cursor by itself.
float cursor_magnification() {
    SDL_Window* window = SDL_GetMouseFocus();
    if (window == nullptr || std::string_view{SDL_GetCurrentVideoDriver()} != "wayland") {
        return 1;
    }
    int width = 0;
    SDL_GetWindowSize(window, &width, nullptr);
    return std::max(ImGui::GetIO().DisplaySize.x / static_cast<float>(width), 1.F);
}

SDL_Cursor* make_cursor(std::string_view glyph, float scale) {
    const auto pixels = [&](float units) { return static_cast<int>(units * scale); };
    Image image{pixels(12) + pixels(30), pixels(12) + pixels(30)};
    if (!glyph.empty()) {
        stamp_glyph(image, glyph, pixels(12), pixels(30));
    }
    stamp_glyph(image, "pointer", 0, pixels(glyph.empty() ? 28 : 20));
    return SDL_CreateColorCursor(surface_of(image).get(), 1, 1);
}

} // namespace

Cursors::~Cursors() {
    ImGui::GetIO().ConfigFlags &= ~ImGuiConfigFlags_NoMouseCursorChange;
    forget();
}

void Cursors::forget() {
    for (const auto& [glyph, cursor] : made_) {
        SDL_FreeCursor(cursor);
    }
    made_.clear();
}

void Cursors::show(std::string_view glyph) {
    const float scale = px(100) / 100 / cursor_magnification();
    if (std::exchange(scale_, scale) != scale) {
        forget();
    }
    auto found = made_.find(glyph);
    if (found == made_.end()) {
        found = made_.emplace(glyph, make_cursor(glyph, scale)).first;
    }
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    // Some video drivers make no cursors, and then the system's own stays.
    if (found->second != nullptr && found->second != SDL_GetCursor()) {
        SDL_SetCursor(found->second);
    }
}

} // namespace cohort::game::ui
