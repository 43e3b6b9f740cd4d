#include "assets/models/units/animation.hpp"

namespace cohort::baker {

ClipPlan unit_clip(std::string name, Timing timing, Act act) {
    constexpr int kFacings = 8;
    const auto build = [act = std::move(act)](Mesh& mesh, const Shot& shot) {
        mesh.with(turn(shot.facing * 360.0 / kFacings), [&] { act(mesh, shot); });
    };
    return {std::move(name),    build, kUnitLook, kFacings, timing.frames, timing.duration_ms,
            timing.strike_frame};
}

ClipPlan unit_portrait(Act act, Focus focus, double heading) {
    const auto build = [act = std::move(act), heading](Mesh& mesh, const Shot& shot) {
        // Leaning back brings the face out from under the hat.
        mesh.with(turn(45) * pitch(-16) * turn(heading), [&] { act(mesh, shot); });
    };
    Look look = kPortraitLook;
    look.grounded = false;
    return {.name = "icon", .build = build, .look = look, .icon = focus};
}

} // namespace cohort::baker
