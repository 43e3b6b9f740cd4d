#include "assets/models/buildings/building.hpp"

namespace cohort::baker {
namespace {

/// How much of its height a building has at each stage.
constexpr std::array kStageShares{0.05, 0.22, 0.5};

void scaffold(Mesh& mesh, double half_side, double height) {
    constexpr double kLiftHeight = 0.55;
    const int bays = std::max(1, static_cast<int>(std::lround(half_side * 2.4)));
    const double bay = 2 * half_side / bays;
    for (int wall = 0; wall < 4; ++wall) {
        mesh.with(turn(wall * 90) * at({-half_side, half_side, 0}), [&] {
            for (int i = 0; i < bays; ++i) {
                mesh.rod({i * bay, 0, 0}, {i * bay, 0, height + 0.18}, 0.024, kAsh);
            }
            for (int lift = 1; lift * kLiftHeight <= height; ++lift) {
                const double z = lift * kLiftHeight;
                mesh.rod({-0.06, 0, z}, {half_side * 2 + 0.06, 0, z}, 0.019, kAsh);
                const double x = ((lift + wall) % bays + 0.5) * bay;
                mesh.box({x, -0.08, z}, {bay * 0.55, 0.09}, 0.03, kTimber);
                mesh.rod({x - bay / 2, 0, z - kLiftHeight}, {x + bay / 2, 0, z}, 0.016, kAsh);
            }
            if (height < kLiftHeight) {
                mesh.rod(up(height), {half_side * 2, 0, height}, 0.008, kLinen);
            }
        });
    }
}

void under_construction(Mesh& mesh, const Design& design, int side_tiles, int stage) {
    const double half_side = side_tiles / 2.0 - 0.06;
    design(mesh, {});
    const double height = std::min(mesh.bounds().high.z, 3.6) * kStageShares[stage];
    mesh.cut_above(height, stage == 0 ? kEarth : kPlanks);
    scaffold(mesh, half_side, stage == 0 ? 0.12 : std::max(0.56, height + 0.2));
    flag(mesh, {-half_side, half_side, 0}, height + 0.7);
    if (side_tiles > 1) {
        log_pile(mesh, {half_side - 0.35, half_side - 0.35, 0}, 3, 0.26);
    }
}

void ruined(Mesh& mesh, const Design& design, int side_tiles) {
    const double reach = side_tiles * 0.4;
    design(mesh, {});
    mesh.cut_above(0.07 + 0.025 * side_tiles, {Finish::Soil, 0x4c443c});
    Dice dice{side_tiles};
    for (int i = 0; i < 4 + side_tiles * side_tiles * 7; ++i) {
        const Vec3 spot = dice.spot(reach);
        const double size = dice.between(0.06, i % 5 == 0 ? 0.24 : 0.14);
        mesh.rock(spot + up(0.1), {size * 1.2, size, size}, kTrim.times(dice.between(0.3, 0.9)),
                  dice);
        if (i % 3 == 0) {
            const Vec3 lie = dice.direction() * Vec3{0.4, 0.4, 0.2};
            mesh.beam(spot + up(0.17) - lie, spot + up(0.17) + lie, 0.032,
                      kBeam.times(dice.between(0.3, 1.2)));
        }
    }
}

} // namespace

Model building(std::string name, int side_tiles, const Design& design) {
    const auto construction = [=](Mesh& mesh, const Shot& shot) {
        under_construction(mesh, design, side_tiles, shot.frame);
    };
    const auto rubble = [=](Mesh& mesh, const Shot&) { ruined(mesh, design, side_tiles); };
    Look briefly_seen = kBuildingLook;
    briefly_seen.samples_per_side = 3;
    Look portrait = kBuildingLook;
    portrait.shadow = 0;
    portrait.outline = 0.6;
    portrait.fill = 0.2;
    return {std::move(name),
            {{"idle", design, kBuildingLook},
             {"construction", construction, briefly_seen, 1, static_cast<int>(kStageShares.size())},
             {"rubble", rubble, briefly_seen},
             {.name = "icon", .build = design, .look = portrait, .icon = Focus{}}}};
}

} // namespace cohort::baker
