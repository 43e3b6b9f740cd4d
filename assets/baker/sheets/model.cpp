#include "assets/baker/sheets/model.hpp"

namespace cohort::baker {

Mesh ClipPlan::mesh(int facing, int frame) const {
    Mesh built;
    build(built, {facing, frame, 1.0 * frame / frames, 1.0 * frame / std::max(1, frames - 1)});
    return built;
}

sprites::Frame ClipPlan::picture(int facing, int frame) const {
    const Mesh built = mesh(facing, frame);
    return icon ? photograph_icon(built, look, *icon) : photograph(built, look);
}

} // namespace cohort::baker
