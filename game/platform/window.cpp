#include "game/platform/window.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <SDL.h>
#include <imgui.h>

#include "game/base/crash/out_of_memory.hpp"
#include "game/base/text/text.hpp"
#include "game/platform/display.hpp"
#include "game/platform/event_pump.hpp"
#include "game/platform/fonts.hpp"
#include "game/platform/frame_pace.hpp"
#include "game/platform/frame_state.hpp"
#include "game/platform/imgui_versions.hpp"
#include "game/platform/layers.hpp"
#include "game/platform/rasteriser.hpp"
#include "game/platform/window_probe.hpp"

namespace cohort::game {
namespace {

using FrameClock = std::chrono::steady_clock;

constexpr int kUsualDisplayRate = 60;
constexpr int kSmallestWidth = 1024;
constexpr int kSmallestHeight = 600;

#ifdef __linux__
bool is_set(const char* variable) {
    const char* value = SDL_getenv(variable);
    return value != nullptr && *value != '\0';
}

bool start_driver(const char* name) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, name, SDL_HINT_OVERRIDE);
    const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    return started;
}
#endif

Result<> start_video() {
    // The program handles signals itself, to write its report.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    // SDL otherwise asks the desktop to stop compositing, even for a small window.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
    // Left to choose, SDL makes Wayland's library print an error, and with no display falls back on
    // a driver that shows nothing.
    if (!is_set("SDL_VIDEODRIVER")) {
        const bool started = (is_set("DISPLAY") && start_driver("x11")) ||
                             (is_set("WAYLAND_DISPLAY") && start_driver("wayland"));
        if (!started) {
            return fail(
                tr("There is no display to open a window on: set DISPLAY, or use --headless."));
        }
        return {};
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return fail(tr("Cannot open a display: {}.", SDL_GetError()));
    }
    return {};
}

float scale_for(Rect window, float wanted) {
    constexpr float kLeast = 0.85f;
    constexpr float kMost = 3;
    // In steps, so that dragging the window's corner seldom makes the fonts anew.
    if (wanted > 0) {
        constexpr float kSteps = 20;
        const float room = std::min(window.width / 1200, window.height / 700);
        return std::clamp(wanted, 0.5f,
                          std::clamp(std::floor(room * kSteps) / kSteps, kLeast, kMost));
    }
    // A large window shows more of the world as well as larger text.
    const float room = std::min(window.width / 1280, window.height / 720);
    return room < 1 ? kLeast : std::min(1 + std::floor((room - 1) * 3) / 4, kMost);
}

/// Two thirds of a large desktop, and as much of 1280x720 as a small one holds.
std::pair<int, int> size_for_display() {
    SDL_Rect desktop{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const int height = std::max(720, std::min(desktop.h, desktop.w * 9 / 16) * 2 / 3);
    return {std::max(std::min(height * 16 / 9, desktop.w), kSmallestWidth),
            std::max(std::min(height, desktop.h), kSmallestHeight)};
}

bool is_input(const SDL_Event& event) {
    return event.type >= SDL_WINDOWEVENT && event.type <= SDL_MOUSEWHEEL;
}

int display_rate(SDL_Window* window) {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : kUsualDisplayRate;
}

/// ImGui uses what it gets unchecked.
void* allocate_for_imgui(std::size_t bytes, void* /*unused*/) {
    void* block = std::malloc(bytes);
    if (block == nullptr && bytes > 0) {
        end_for_lack_of_memory();
    }
    return block;
}

} // namespace

struct Window::Parts {
    SDL_Window* window = nullptr;
    std::unique_ptr<Display> display;
    bool accelerated = false;
    EventPump input;
    FrameState state;
    Texture glyphs;
    float ui_scale = 1;
    float wanted_scale = 0;
    float failed_scale = 0;
    bool close_requested = false;
    std::uint64_t frames = 0;
    float work_ms = 0;
    FrameClock::time_point began;
    FrameClock::time_point due;
    FrameClock::time_point touched = FrameClock::now();
    bool resting = false;
};

Window::Window() : parts_{std::make_unique<Parts>()} {}

Result<std::unique_ptr<Window>> Window::open(const WindowOptions& options) {
    if (auto started = start_video(); !started) {
        return tl::unexpected{started.error()};
    }
    // Nothing can be dropped on the game, and each such event holds text that would need freeing.
    SDL_EventState(SDL_DROPFILE, SDL_DISABLE);
    SDL_EventState(SDL_DROPTEXT, SDL_DISABLE);
    std::unique_ptr<Window> self{new Window};
    Parts& parts = *self->parts_;
    const auto [width, height] =
        options.width > 0 ? std::pair{options.width, options.height} : size_for_display();
    parts.window =
        SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (parts.window == nullptr) {
        return fail(tr("Cannot open a window: {}.", SDL_GetError()));
    }
    SDL_SetWindowMinimumSize(parts.window, std::min(width, kSmallestWidth),
                             std::min(height, kSmallestHeight));
    self->set_full_screen(options.full_screen);

    ImGui::SetAllocatorFunctions(allocate_for_imgui, [](void* block, void*) { std::free(block); });
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    parts.state.probe = options.probe;
    io.UserData = &parts.state;
    parts.display = gpu_display(parts.window);
    parts.accelerated = parts.display != nullptr;
    if (!parts.accelerated) {
        parts.display = cpu_display(parts.window);
    }
    imgui::start_input(parts.window);
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;

    parts.wanted_scale = options.ui_scale;
    parts.ui_scale = scale_for(self->area(), options.ui_scale * self->density());
    auto glyphs = load_fonts(parts.ui_scale);
    if (!glyphs) {
        return tl::unexpected{glyphs.error()};
    }
    parts.glyphs = *glyphs;
    return self;
}

Window::~Window() {
    if (parts_->window != nullptr) {
        parts_->display.reset();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_DestroyWindow(parts_->window);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

std::span<const SDL_Event> Window::begin_frame() {
    Parts& parts = *parts_;
    parts.began = FrameClock::now();
    const float scale = scale_for(area(), parts.wanted_scale * density());
    if ((scale != parts.ui_scale || fonts_outgrown()) && scale != parts.failed_scale) {
        if (const auto glyphs = load_fonts(scale)) {
            parts.glyphs = *glyphs;
            parts.ui_scale = scale;
        } else {
            parts.failed_scale = scale;
        }
    }
    parts.state.textures.clear();
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->SetTexID(parts.glyphs.id());

    const auto events = parts.input.pump(density());
    if (std::ranges::any_of(events, is_input)) {
        parts.touched = parts.began;
    }
    const auto came = [&](SDL_EventType type) {
        return std::ranges::any_of(events, [&](const SDL_Event& e) { return e.type == type; });
    };
    parts.close_requested = came(SDL_QUIT);
    if (came(SDL_RENDER_DEVICE_RESET)) {
        parts.display->forget_textures();
    }
    // The back end gives a minimised window no size, which no layout should have to expect.
    io.DisplaySize = {area().width, area().height};
    io.DisplayFramebufferScale = {1, 1};
    const WindowProbe* probe = parts.state.probe;
    parts.state.seen = probe != nullptr ? probe->wants_pixels() : !minimised();
    if (probe != nullptr) {
        io.DeltaTime = 1.0f / kUsualDisplayRate;
    }
    ImGui::NewFrame();
    return events;
}

void Window::end_frame() {
    Parts& parts = *parts_;
    ImGui::Render();
    sort_by_layer(*ImGui::GetDrawData());
    if (parts.state.seen) {
        parts.display->show(*ImGui::GetDrawData(), parts.state.textures);
    }
    ++parts.frames;
    parts.work_ms =
        std::chrono::duration<float, std::milli>{FrameClock::now() - parts.began}.count();
    if (parts.state.probe != nullptr) {
        parts.state.probe->frame_ended(*this);
    }
}

void Window::await_next_frame(int frames_per_second) {
    Parts& parts = *parts_;
    if (parts.state.probe != nullptr) {
        return;
    }
    const auto now = FrameClock::now();
    // A GPU waits for the display by itself, so there the cap is only a safety net.
    const FramePace pace{.cap = frames_per_second != kDisplayRate
                                    ? frames_per_second
                                    : display_rate(parts.window) + (parts.accelerated ? 2 : 0),
                         .minimised = minimised(),
                         .resting = std::exchange(parts.resting, false),
                         .untouched_for = now - parts.touched};
    constexpr FrameClock::duration kSecond = std::chrono::seconds{1};
    parts.due = std::max(parts.due + kSecond / pace.cap, now);
    std::this_thread::sleep_until(parts.due);
    if (pace.rate() < pace.cap) {
        const auto rest = parts.began + kSecond / pace.rate() - FrameClock::now();
        SDL_WaitEventTimeout(nullptr, static_cast<int>(std::max<std::int64_t>(
                                          rest / std::chrono::milliseconds{1}, 0)));
        parts.due = FrameClock::now();
    }
}

bool Window::close_requested() const {
    return parts_->close_requested;
}

bool Window::input_is_waiting() const {
    return parts_->input.has_waiting();
}

Rect Window::area() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(parts_->window, &width, &height);
    return {0, 0, static_cast<float>(width), static_cast<float>(height)};
}

std::pair<int, int> Window::size() const {
    std::pair<int, int> size;
    SDL_GetWindowSize(parts_->window, &size.first, &size.second);
    return size;
}

float Window::density() const {
    return std::max(area().width / static_cast<float>(std::max(size().first, 1)), 1.0f);
}

bool Window::minimised() const {
    return (SDL_GetWindowFlags(parts_->window) & SDL_WINDOW_MINIMIZED) != 0;
}

bool Window::accelerated() const {
    return parts_->accelerated;
}

std::uint64_t Window::frames() const {
    return parts_->frames;
}

float Window::frame_work_ms() const {
    return parts_->work_ms;
}

float Window::ui_scale() const {
    return parts_->ui_scale;
}

SDL_Window* Window::sdl() const {
    return parts_->window;
}

void Window::let_rest() {
    parts_->resting = true;
}

void Window::set_ui_scale(float scale) {
    parts_->wanted_scale = scale;
}

void Window::set_full_screen(bool on) {
    SDL_SetWindowFullscreen(parts_->window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::confine_cursor(bool on) {
    SDL_SetWindowMouseGrab(parts_->window, on ? SDL_TRUE : SDL_FALSE);
}

Image Window::picture() const {
    const ImDrawData* frame = ImGui::GetDrawData();
    if (frame == nullptr) {
        return {};
    }
    Image image{static_cast<int>(frame->DisplaySize.x), static_cast<int>(frame->DisplaySize.y)};
    rasterise(*frame, {image.row(0), image.width(), image.height(), image.width()});
    std::for_each(image.row(0), image.row(image.height()), [](Pixel& pixel) { pixel |= kOpaque; });
    return image;
}

Result<> Window::save_screenshot(const std::filesystem::path& path) const {
    return save_png(picture(), path);
}

} // namespace cohort::game
