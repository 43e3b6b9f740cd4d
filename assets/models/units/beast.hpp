#pragma once

#include "assets/models/palette.hpp"
#include "assets/models/units/animation.hpp"

namespace cohort::baker {

/// How a four-legged animal stands. Angles are in degrees.
struct Gait {
    std::array<Leg, 4> legs{{{3, 0}, {-3, 0}, {-12, -16}, {-4, -12}}}; ///< Fore, then hind.
    double rock = 0;                                                   ///< Nose down.
    double nod = 0;
    double lift = 0;
};

/// The build of a four-legged animal.
struct Beast {
    Material coat;
    Vec3 barrel;     ///< The radii of the body.
    double leg_bone; ///< Half the length of a leg.
    double leg_radius;

    /// The neck and head, from the shoulders.
    void (*head)(Mesh&, const Material& coat);

    /// The tail and any marks, from the middle of the body.
    void (*trim)(Mesh&, const Material& coat);
};

/// Builds what an animal carries, from the middle of its body.
using Burden = std::function<void()>;

[[nodiscard]] Gait resting(double phase);
[[nodiscard]] Gait galloping(double phase);

void build_beast(Mesh& mesh, const Beast& beast, const Gait& gait, const Burden& burden = {});

/// The animal sinks and rolls onto its side as `progress` goes from 0 to 1.
void build_dying_beast(Mesh& mesh, const Beast& beast, double progress, const Burden& burden = {});

[[nodiscard]] Beast horse(std::uint32_t coat);
[[nodiscard]] Beast camel();

} // namespace cohort::baker
