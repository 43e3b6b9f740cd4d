#pragma once

#include <memory>

#include "game/platform/texture.hpp"

struct ImDrawData;
struct SDL_Window;

namespace cohort::game {

/// Puts ImGui's draw lists on a window.
class Display {
public:
    virtual ~Display() = default;
    virtual void show(ImDrawData& frame, const Texture::InUse& textures) = 0;
    /// The graphics device was lost, and they with it. The next `show` makes them anew.
    virtual void forget_textures() {}
};

/// SDL's accelerated renderer, or null where there is no real GPU: one that is emulated is
/// slower than `cpu_display`. COHORT_RENDERER=gpu or =software overrides the choice.
[[nodiscard]] std::unique_ptr<Display> gpu_display(SDL_Window* window);

/// Draws straight into the window's own pixels.
[[nodiscard]] std::unique_ptr<Display> cpu_display(SDL_Window* window);

} // namespace cohort::game
