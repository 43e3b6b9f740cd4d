#pragma once

// The parts that buildings are made of. The camera sees two walls: the left one faces +y and is
// sunlit, the right one faces +x. Fittings are built on a wall at y = 0 that faces +y.

#include "assets/baker/sheets/model.hpp"
#include "assets/models/palette.hpp"

namespace cohort::baker {

/// An upright block: the middle of its floor, its plan, and its height.
struct Block {
    Vec3 base;
    Half half;
    double height = 0;

    [[nodiscard]] Vec3 top() const { return base + up(height); }
    [[nodiscard]] Transform left_wall() const { return at(base + Vec3{0, half.y, 0}); }
    [[nodiscard]] Transform right_wall() const { return at(base + Vec3{half.x, 0, 0}) * turn(-90); }

    /// The next storey, overhanging this one by `jetty`.
    [[nodiscard]] Block above(double storey, double jetty = 0) const {
        return {top(), {half.x + jetty, half.y + jetty}, storey};
    }
};

void solid(Mesh& mesh, const Block& block, const Material& material);

/// Plaster in a timber frame, with windows.
void timbered(Mesh& mesh, const Block& block);

/// Four corner posts and the beams on them.
void open_frame(Mesh& mesh, const Block& block);

/// A corbelled parapet with merlons, round a wooden floor.
void battlements(Mesh& mesh, const Block& block);

/// A round tower with a parapet. Gives the middle of its floor.
Vec3 round_tower(Mesh& mesh, Vec3 base, double radius, double height, const Material& material);

// Roofs. Each sits on `walls`.
/// The ridge runs along x.
void gable_roof(Mesh& mesh, const Block& walls, double rise, const Material& cover,
                const Material& gable);
/// The ridge runs along y.
void cross_roof(Mesh& mesh, const Block& walls, double rise, const Material& cover,
                const Material& gable);
/// With a `flat_top`, the roof stops at a platform of that half width.
void hip_roof(Mesh& mesh, const Block& walls, double rise, const Material& cover,
              double flat_top = 0.03);
void cone_roof(Mesh& mesh, Vec3 base, double radius, double rise, const Material& cover);
void dome(Mesh& mesh, Vec3 base, double radius, const Material& cover);

// Fittings.
void window(Mesh& mesh, double x, double z);
void arch(Mesh& mesh, Vec3 sill, double half_width, double height, const Material& filling);
void door(Mesh& mesh, double x, double half_width, double height);
void slit(Mesh& mesh, double x, double z);
void banner(Mesh& mesh, double x, double top, double drop);

/// A striped cloth that slopes down towards +y from its high edge, on two poles.
void awning(Mesh& mesh, Vec3 high_edge, Half half, const Material& stripe);

// Props, each standing on `base`.
void flag(Mesh& mesh, Vec3 base, double height, double ripple_phase = 0);
void chimney(Mesh& mesh, Vec3 base, double half_width, double height);
void barrel(Mesh& mesh, Vec3 base);
void crate(Mesh& mesh, Vec3 base);
void sacks(Mesh& mesh, Vec3 base);
void log_pile(Mesh& mesh, Vec3 base, int width, double half_length);
void haystack(Mesh& mesh, Vec3 base, double radius);
void anvil(Mesh& mesh, Vec3 base);
void target(Mesh& mesh, Vec3 base);
void fence(Mesh& mesh, Vec3 from, Vec3 to);
void stakes(Mesh& mesh, Vec3 from, Vec3 to, double height, double radius);

} // namespace cohort::baker
