#pragma once

// What differs between Dear ImGui 1.86, in Debian 12, and 1.90.1, in Debian 13. CMake refuses
// every other: see packaging/cmake/imgui_version.cmake.

#include <array>
#include <span>

#include <SDL_keycode.h>
#include <imgui.h>

#if IMGUI_VERSION_NUM >= 19000
#include <imgui_impl_sdl2.h>
#include <imgui_impl_sdlrenderer2.h>
#else
#include <imgui_impl_sdl.h>
#include <imgui_impl_sdlrenderer.h>
#endif

namespace cohort::game::imgui {

#if IMGUI_VERSION_NUM >= 19000

inline void start_input(SDL_Window* window) {
    ImGui_ImplSDL2_InitForOther(window);
    // The event pump deals out events over frames, and the text fields place the input method.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    ImGui::GetIO().SetPlatformImeDataFn = nullptr;
}

/// Buttons and modifiers have come with their events.
inline void set_devices(ImVec2 mouse, std::array<bool, 3> /*buttons*/, unsigned /*modifiers*/) {
    ImGui::GetIO().AddMousePosEvent(mouse.x, mouse.y);
}

inline constexpr auto& start_renderer = ImGui_ImplSDLRenderer2_Init;
inline constexpr auto& render = ImGui_ImplSDLRenderer2_RenderDrawData;
inline constexpr auto& stop_renderer = ImGui_ImplSDLRenderer2_Shutdown;
inline constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeypadEnter;

#else

inline void start_input(SDL_Window* window) {
    ImGui_ImplSDL2_InitForSDLRenderer(window);
}

inline void set_devices(ImVec2 mouse, std::array<bool, 3> buttons, unsigned modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = mouse;
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        io.MouseDown[i] = buttons[i];
    }
    io.KeyShift = (modifiers & KMOD_SHIFT) != 0;
    io.KeyCtrl = (modifiers & KMOD_CTRL) != 0;
    io.KeyAlt = (modifiers & KMOD_ALT) != 0;
}

inline constexpr auto& start_renderer = ImGui_ImplSDLRenderer_Init;
inline constexpr auto& render = ImGui_ImplSDLRenderer_RenderDrawData;
inline constexpr auto& stop_renderer = ImGui_ImplSDLRenderer_Shutdown;
inline constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeyPadEnter;

#endif

[[nodiscard]] inline std::span<ImDrawList* const> lists_of(const ImDrawData& frame) {
    if (frame.CmdListsCount == 0) {
        return {};
    }
    return {&frame.CmdLists[0], static_cast<std::size_t>(frame.CmdListsCount)};
}

} // namespace cohort::game::imgui
