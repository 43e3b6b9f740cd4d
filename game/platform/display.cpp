#include "game/platform/display.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <span>
#include <string_view>

#include <SDL.h>
#include <imgui.h>

#include "game/base/files/path_text.hpp"
#include "game/platform/imgui_versions.hpp"
#include "game/platform/rasteriser.hpp"

namespace cohort::game {
namespace {

class CpuDisplay final : public Display {
public:
    explicit CpuDisplay(SDL_Window* window) : window_{window} {}

    void show(ImDrawData& frame, const Texture::InUse& /*textures*/) override {
        SDL_Surface* surface = SDL_GetWindowSurface(window_);
        if (surface == nullptr) {
            return;
        }
        if (surface->format->format == SDL_PIXELFORMAT_RGB888) {
            rasterise(frame, {static_cast<Pixel*>(surface->pixels), surface->w, surface->h,
                              surface->pitch / kPixelBytes});
        } else {
            spare_.reset(surface->w, surface->h);
            rasterise(frame, {spare_.row(0), surface->w, surface->h, surface->w});
            SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGB888, spare_.row(0),
                              surface->w * kPixelBytes, surface->format->format, surface->pixels,
                              surface->pitch);
        }
        SDL_UpdateWindowSurface(window_);
    }

private:
    SDL_Window* window_;
    Image spare_;
};

/// Draws on the CPU, and hands the pixels to a renderer. Unlike a window's own surface, a
/// renderer's has the display's real pixels where the desktop scales windows.
class StreamingDisplay final : public Display {
public:
    explicit StreamingDisplay(SDL_Renderer* renderer) : renderer_{renderer, SDL_DestroyRenderer} {}

    void show(ImDrawData& frame, const Texture::InUse& /*textures*/) override {
        const auto width = static_cast<int>(frame.DisplaySize.x);
        const auto height = static_cast<int>(frame.DisplaySize.y);
        if (width != image_.width() || height != image_.height()) {
            image_.reset(width, height);
            texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STREAMING, width, height));
        }
        rasterise(frame, {image_.row(0), width, height, width});
        SDL_UpdateTexture(texture_.get(), nullptr, image_.row(0), width * kPixelBytes);
        SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
        SDL_RenderPresent(renderer_.get());
    }
    void forget_textures() override { image_ = {}; }

private:
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_;
    std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_{nullptr, SDL_DestroyTexture};
    Image image_;
};

class GpuDisplay final : public Display {
public:
    explicit GpuDisplay(SDL_Renderer* renderer) : renderer_{renderer} {
        // The back end's own font texture is never made: the atlas is a texture like any other.
        imgui::start_renderer(renderer_);
    }
    GpuDisplay(const GpuDisplay&) = delete;
    GpuDisplay& operator=(const GpuDisplay&) = delete;
    ~GpuDisplay() override {
        uploads_.clear();
        imgui::stop_renderer();
        SDL_DestroyRenderer(renderer_);
    }

    void show(ImDrawData& frame, const Texture::InUse& textures) override {
        std::erase_if(uploads_, [](const auto& entry) { return entry.second.source.expired(); });
        for (const auto& content : textures) {
            upload(content);
        }
        // The back end wants SDL's textures; a screenshot of this frame wants ours back.
        std::vector<std::pair<ImDrawCmd*, ImTextureID>> swapped;
        for (ImDrawList* list : imgui::lists_of(frame)) {
            for (ImDrawCmd& command : list->CmdBuffer) {
                swapped.emplace_back(&command, command.TextureId);
                command.TextureId = uploads_[command.TextureId].texture.get();
            }
        }
        SDL_RenderSetScale(renderer_, frame.FramebufferScale.x, frame.FramebufferScale.y);
        SDL_RenderClear(renderer_);
        imgui::render(&frame);
        SDL_RenderPresent(renderer_);
        for (const auto& [command, id] : swapped) {
            command->TextureId = id;
        }
    }
    void forget_textures() override { uploads_.clear(); }

private:
    struct Upload {
        std::weak_ptr<const Texture::Content> source;
        std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture{nullptr, SDL_DestroyTexture};
        std::pair<int, int> size;
        std::uint64_t edition = 0;
    };

    void upload(const std::shared_ptr<const Texture::Content>& content) {
        Upload& upload = uploads_[content.get()];
        const Image& image = content->image;
        const std::pair size{image.width(), image.height()};
        if (!upload.texture || upload.size != size) {
            const bool opaque = content->alpha == Texture::Alpha::Ignored;
            upload.texture.reset(SDL_CreateTexture(
                renderer_, opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
                SDL_TEXTUREACCESS_STATIC, size.first, size.second));
            SDL_SetTextureBlendMode(upload.texture.get(),
                                    opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
            SDL_SetTextureScaleMode(upload.texture.get(), SDL_ScaleModeLinear);
        } else if (upload.edition == content->edition) {
            return;
        }
        SDL_UpdateTexture(upload.texture.get(), nullptr, image.row(0), size.first * kPixelBytes);
        upload.source = content;
        upload.size = size;
        upload.edition = content->edition;
    }

    SDL_Renderer* renderer_;
    std::map<const void*, Upload> uploads_;
};

// Asked before OpenGL is, since merely loading its emulator costs a hundred megabytes.
bool has_graphics_device() {
#ifdef __linux__
    return std::ranges::any_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"},
                               [](const char* device) {
                                   std::error_code ignored;
                                   return std::filesystem::exists(to_path(device), ignored);
                               });
#else
    return true;
#endif
}

bool opengl_is_emulated() {
    constexpr unsigned kGlRenderer = 0x1f01;
    if (SDL_GL_GetCurrentContext() == nullptr) {
        return false;
    }
    const auto get_string =
        reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const char* name = get_string != nullptr ? get_string(kGlRenderer) : nullptr;
    return name != nullptr &&
           std::ranges::any_of(std::array{"llvmpipe", "softpipe", "Software", "SwiftShader"},
                               [&](const char* word) { return SDL_strstr(name, word) != nullptr; });
}

} // namespace

std::unique_ptr<Display> gpu_display(SDL_Window* window) {
    const char* variable = SDL_getenv("COHORT_RENDERER");
    const std::string_view request = variable != nullptr ? variable : "";
    if (request == "software" || (request != "gpu" && !has_graphics_device())) {
        return nullptr;
    }
    SDL_Renderer* renderer =
        SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    if (renderer == nullptr) {
        return nullptr;
    }
    if (request != "gpu" && opengl_is_emulated()) {
        SDL_DestroyRenderer(renderer);
        return nullptr;
    }
    return std::make_unique<GpuDisplay>(renderer);
}

std::unique_ptr<Display> cpu_display(SDL_Window* window) {
    // Left alone, SDL sends the pixels through OpenGL. Only Wayland has no other way.
    if (std::string_view{SDL_GetCurrentVideoDriver()} != "wayland") {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    } else if (SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED)) {
        return std::make_unique<StreamingDisplay>(renderer);
    }
    return std::make_unique<CpuDisplay>(window);
}

} // namespace cohort::game
