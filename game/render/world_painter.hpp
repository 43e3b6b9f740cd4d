#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "game/match/frame.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/render/scene/picked.hpp"

struct ImDrawList;

namespace cohort::game {

class Art;

/// Draws one seat's view of one match, and remembers what it drew where. Corpses, rubble, fading
/// fog and cached ground live here, so each picture of a world needs a painter of its own.
class WorldPainter {
public:
    /// The art must outlive the painter.
    explicit WorldPainter(Art& art);
    WorldPainter(WorldPainter&&) noexcept;
    WorldPainter& operator=(WorldPainter&&) noexcept;
    ~WorldPainter();

    /// Fills the camera's viewport. `list` is usually `*ImGui::GetBackgroundDrawList()`. Call it
    /// once for each frame, since deaths and the like come from its events.
    void paint(ImDrawList& list, const Camera& camera, const Frame& frame,
               const Decorations& decorations = {});

    /// By the shapes of the last picture. Units come before whatever hides them.
    [[nodiscard]] Picked pick(Point point) const;
    /// The units of every seat that reach into a box of the last picture.
    [[nodiscard]] std::vector<engine::UnitId> units_in(Rect box) const;
    /// Where a unit on screen stood in the last picture.
    [[nodiscard]] std::optional<WorldPoint> drawn_place(engine::UnitId unit) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace cohort::game
