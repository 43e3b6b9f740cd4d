#pragma once

#include <memory>

#include <SDL_surface.h>

#include "game/platform/image.hpp"

namespace cohort::game {

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

/// Lends the pixels of `image` to SDL, so the image must outlive the result.
[[nodiscard]] inline SdlSurface surface_of(Image& image) {
    return {SDL_CreateRGBSurfaceWithFormatFrom(image.row(0), image.width(), image.height(), 32,
                                               image.width() * 4, SDL_PIXELFORMAT_ARGB8888),
            SDL_FreeSurface};
}

} // namespace cohort::game
