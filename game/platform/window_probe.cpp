#include "game/platform/window_probe.hpp"

#include "game/platform/frame_state.hpp"

namespace cohort::game {

void note_caption(std::string_view text, Rect place, WindowProbe::Caption caption) {
    if (WindowProbe* probe = frame_state().probe) {
        probe->read(text, place, caption);
    }
}

} // namespace cohort::game
