#pragma once

#include <imgui.h>

#include "game/platform/texture.hpp"

namespace cohort::game {

class WindowProbe;

/// What the window shares with all that draws in it, through its ImGui context's user data.
struct FrameState {
    Texture::InUse textures;
    bool seen = true; ///< If nobody will see this frame, costly pictures may be left unpainted.
    WindowProbe* probe = nullptr;
};

/// That of the open window.
[[nodiscard]] inline FrameState& frame_state() {
    return *static_cast<FrameState*>(ImGui::GetIO().UserData);
}

} // namespace cohort::game
