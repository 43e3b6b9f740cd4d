#include "assets/models/buildings/flames.hpp"

#include "assets/baker/tracing/look.hpp"
#include "assets/models/palette.hpp"

namespace cohort::baker {

void flames(Mesh& mesh, double phase) {
    constexpr int kTonguesPerLayer = 14;
    constexpr std::array kOutsideIn{0xd83c0cU, 0xff8414U, 0xffd040U};
    Dice dice{1};
    double reach = 1;
    for (const std::uint32_t colour : kOutsideIn) {
        // Hotter layers are smaller and nearer to the eye. Each tongue rises and thins through the
        // loop, out of step with the others.
        for (int i = 0; i < kTonguesPerLayer; ++i) {
            const double age = std::fmod(phase + 1.0 * i / kTonguesPerLayer, 1);
            const double across =
                dice.spread(0.2) * (1 - age * 0.55) + 0.025 * sin_degrees(age * 500 + i * 70);
            const Vec3 spot =
                (kScreenRight * across + up(0.1 + age * 0.62)) * reach + kToEye * (1 - reach);
            const double width =
                0.1 * smoothstep(-0.1, 0.12, age) * (1.08 - age) * std::sqrt(reach);
            mesh.egg(spot, {width, width, width * 2 + 0.035}, glow(colour, 1.2));
        }
        reach *= 0.7;
    }
}

void smoke(Mesh& mesh, double phase) {
    constexpr int kPuffs = 9;
    Dice dice{2};
    for (int i = 0; i < kPuffs; ++i) {
        const double age = std::fmod(phase + 1.0 * i / kPuffs, 1);
        const Vec3 drift = kScreenRight * (age * 0.22) + up(0.55 + age * 0.65) - kToEye * 0.3;
        mesh.ball(dice.spot(0.08) + drift, 0.12 + age * 0.14,
                  glow(0x403c38, 0.45 * sin_degrees(age * 180)));
    }
}

} // namespace cohort::baker
