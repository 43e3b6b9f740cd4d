#include "assets/models/buildings/flames.hpp"
#include "assets/models/buildings/kit.hpp"
#include "assets/models/catalogue.hpp"
#include "assets/models/units/gear.hpp"

namespace cohort::baker {
namespace {

/// `shape` runs up z, with its middle at `middle`.
Model missile(std::string name, void (*shape)(Mesh&), double middle) {
    constexpr int kHeadings = 32;
    constexpr int kPitches = 5;
    constexpr double kSteepestDegrees = 50;
    const auto fly = [=](Mesh& mesh, const Shot& shot) {
        const double dive = mix(-kSteepestDegrees, kSteepestDegrees, shot.progress);
        mesh.with(turn(shot.facing * 360.0 / kHeadings) * pitch(90 + dive) * at(up(-middle)),
                  [&] { shape(mesh); });
    };
    return {std::move(name), {{"fly", fly, kAirborneLook, kHeadings, kPitches}}};
}

void bolt(Mesh& mesh) {
    mesh.rod({}, up(0.26), 0.016, kHaft);
    mesh.cone(up(0.24), up(0.34), 0.032, 0.003, kBlade);
    mesh.cone({}, up(0.08), 0.032, 0.012, kLinen);
}

void rally_flag(Mesh& mesh, const Shot& shot) {
    mesh.cone({}, up(0.06), 0.08, 0.03, kEarth);
    flag(mesh, {}, 0.95, shot.phase);
}

void fire(Mesh& mesh, const Shot& shot) {
    mesh.with(scale(0.7 + 0.4 * shot.facing), [&] {
        flames(mesh, shot.phase);
        smoke(mesh, shot.phase);
    });
}

void dust(Mesh& mesh, const Shot& shot) {
    Dice dice{2};
    const double spread = std::sqrt(shot.phase + 0.05);
    for (int i = 0; i < 12; ++i) {
        const Vec3 spot =
            around(i * kGoldenDegrees, dice.between(0.15, 0.5), dice.between(0.05, 0.35));
        mesh.ball(spot * spread, 0.1 + 0.17 * spread,
                  glow(i % 2 == 0 ? 0xb8a482 : 0x988468, 0.7 * (1 - shot.phase)));
    }
}

} // namespace

void add_effects(Models& models) {
    constexpr Look kVapourLook{.shadow = 0, .samples_per_side = 2, .grounded = false};
    models.insert(models.end(), {missile("arrow", arrow, 0.24), missile("javelin", javelin, 0.08),
                                 missile("bolt", bolt, 0.17)});
    models.push_back({"rally_flag", {{"idle", rally_flag, kUnitLook, 1, 8, 800}}});
    models.push_back({"fire", {{"idle", fire, kVapourLook, 3, 12, 900}}});
    models.push_back({"dust", {{"idle", dust, kVapourLook, 1, 8, 700}}});
}

} // namespace cohort::baker
