#include "assets/models/buildings/building.hpp"
#include "assets/models/catalogue.hpp"
#include "assets/models/units/gear.hpp"

namespace cohort::baker {
namespace {

void cottage(Mesh& mesh, int variant) {
    const Block plinth{{}, {0.72, 0.58}, 0.26};
    const Block walls = plinth.above(0.6, -0.02);
    solid(mesh, plinth, kMasonry);
    timbered(mesh, walls);
    if (variant == 2) {
        hip_roof(mesh, walls, 0.72, kThatch);
    } else {
        gable_roof(mesh, walls, 0.62, kThatch, kPlaster);
    }
    mesh.with(plinth.left_wall(), [&] { door(mesh, 0.44, 0.13, 0.46); });
    chimney(mesh, {-0.35, -0.05, 1}, 0.11, 0.8);
    barrel(mesh, {-0.45, 0.74, 0});
    if (variant == 1) {
        fence(mesh, {0.95, -0.6, 0}, {0.95, 0.8, 0});
        barrel(mesh, {-0.2, 0.76, 0});
    } else {
        mesh.with(at({0.85, 0.1, 0}) * turn(-90) * scale(0.8),
                  [&] { log_pile(mesh, {}, 4, 0.18); });
    }
}

void house(Mesh& mesh, const Shot& shot) {
    mesh.with(shot.facing == 1 ? kMirrored : Transform{}, [&] { cottage(mesh, shot.facing); });
}

void belfry(Mesh& mesh, Vec3 base) {
    const Block floor{base, {0.3, 0.3}, 0.14};
    const Block loft = floor.above(0.36, -0.05);
    solid(mesh, floor, kPlanks);
    open_frame(mesh, loft);
    mesh.cone(floor.top() + up(0.04), loft.top() - up(0.1), 0.13, 0.05, kGold);
    hip_roof(mesh, loft, 0.42, kPlayerTiles);
    flag(mesh, loft.top() + up(0.37), 0.55);
}

void town_centre(Mesh& mesh, const Shot& /*shot*/) {
    mesh.box({}, {1.9, 1.9}, 0.04, kPaving);
    const Block keep{{-0.55, -0.55, 0}, {0.85, 0.85}, 1.6};
    const Block hall = keep.above(0.62, 0.08);
    solid(mesh, keep, kMasonry);
    timbered(mesh, hall);
    hip_roof(mesh, hall, 0.55, kClayTiles, 0.3);
    belfry(mesh, hall.top() + up(0.48));
    for (const Transform& side : {Transform{}, kMirrored}) {
        mesh.with(side, [&] {
            const Block plinth{{0.95, -0.7, 0}, {0.72, 0.6}, 0.4};
            solid(mesh, plinth, kMasonry);
            timbered(mesh, plinth.above(0.55));
            gable_roof(mesh, plinth.above(0.55), 0.52, kClayTiles, kPlaster);
        });
    }
    const Block porch{{0.38, 0.38, 0}, {0.45, 0.45}, 1.15};
    solid(mesh, porch, kMasonry);
    battlements(mesh, porch);
    mesh.with(porch.left_wall(), [&] { door(mesh, 0, 0.24, 0.62); });
    mesh.with(porch.right_wall(), [&] { banner(mesh, 0, 1.02, 0.5); });
    awning(mesh, {1.35, -0.04, 0.8}, {0.37, 0.38}, kPlayer);
    crate(mesh, {1.25, 0.55, 0.04});
    crate(mesh, {1.6, 1.25, 0.04});
    barrel(mesh, {0.15, 1.6, 0.04});
    barrel(mesh, {0.1, 1.35, 0.04});
    sacks(mesh, {1.5, 1.6, 0.04});
}

void sail(Mesh& mesh, const Material& cloth) {
    mesh.beam({}, up(1.08), 0.022, kBeam);
    mesh.box({0.14, -0.005, 0.26}, {0.12, 0.006}, 0.8, cloth);
    for (int bar = 0; bar < 5; ++bar) {
        mesh.box({0.13, 0.008, 0.26 + bar * 0.195}, {0.14, 0.008}, 0.018, kLog);
    }
}

void mill(Mesh& mesh, const Shot& shot) {
    const Vec3 foot{-0.12, -0.15, 0};
    mesh.cone(foot, foot + up(0.5), 0.64, 0.58, kMasonry);
    mesh.cone(foot + up(0.5), foot + up(1.55), 0.56, 0.42, kPlaster);
    mesh.rod(foot + up(0.48), foot + up(0.55), 0.6, kBeam);
    mesh.rod(foot + up(1.45), foot + up(1.56), 0.46, kPlayerDark);
    cone_roof(mesh, foot + up(1.55), 0.54, 0.58, kShingles);
    mesh.with(at(foot) * turn(-70) * at({0, 0.6, 0}), [&] { door(mesh, 0, 0.14, 0.34); });
    mesh.with(at(foot) * turn(-80) * at({0, 0.49, 0}), [&] { window(mesh, 0, 0.92); });
    mesh.with(at(foot + up(1.58)) * turn(-14) * roll(8) * at({0, 0.66, 0}), [&] {
        mesh.rod({0, -0.4, 0}, {0, 0.06, 0}, 0.06, kBeam);
        for (int i = 0; i < 4; ++i) {
            mesh.with(pitch(i * 90 + 30 + shot.phase * 90), [&] {
                sail(mesh, kLinen);
                mesh.box({0.14, 0, 0.86}, {0.122, 0.008}, 0.2, kPlayer);
            });
        }
    });
    sacks(mesh, {0.3, 0.7, 0});
    haystack(mesh, {0.72, -0.55, 0}, 0.22);
    barrel(mesh, {-0.55, 0.65, 0});
}

void lumber_camp(Mesh& mesh, const Shot& /*shot*/) {
    const Block shed{{-0.1, -0.42, 0}, {0.68, 0.4}, 0.78};
    open_frame(mesh, shed);
    mesh.box({-0.1, -0.8, 0}, {0.68, 0.02}, 0.75, kPlanks);
    gable_roof(mesh, shed, 0.36, kShingles, kPlanks);
    log_pile(mesh, {-0.1, -0.35, 0}, 8, 0.36);
    mesh.with(at({-0.5, 0.52, 0}) * scale(1.25), [&] { log_pile(mesh, {}, 4, 0.28); });
    for (const double y : {0.2, 0.6}) {
        for (const double side : kSides) {
            mesh.rod({0.68 + side * 0.13, y, 0}, {0.68 - side * 0.08, y, 0.36}, 0.022, kAsh);
        }
    }
    mesh.rod({0.68, 0, 0.33}, {0.68, 0.85, 0.33}, 0.08, kLog);
    mesh.rod({0.68, 0.8, 0.33}, {0.68, 0.855, 0.33}, 0.062, kCutWood);
    mesh.rod({0.18, 0.66, 0}, {0.18, 0.66, 0.17}, 0.13, kLog);
    mesh.rod({0.18, 0.66, 0}, {0.18, 0.66, 0.175}, 0.105, kCutWood);
    mesh.with(at({-0.08, 0.66, 0.48}) * pitch(125), [&] { axe(mesh); });
    flag(mesh, {0.55, -0.42, 1.1}, 0.55);
}

void ore_heap(Mesh& mesh, Vec3 base, const Material& ore, Dice& dice) {
    for (int i = 0; i < 14; ++i) {
        const Vec3 spot = around(i * kGoldenDegrees, 0.055 * std::sqrt(i), 0.18 - i * 0.011);
        mesh.rock(base + spot, {0.085, 0.085, 0.08}, ore, dice);
    }
}

void mining_camp(Mesh& mesh, const Shot& /*shot*/) {
    const Block hut{{-0.42, -0.35, 0}, {0.42, 0.5}, 0.68};
    solid(mesh, hut, kMasonry);
    cross_roof(mesh, hut, 0.38, kSlate, kPlanks);
    mesh.with(hut.left_wall(), [&] { door(mesh, 0, 0.15, 0.36); });
    const Vec3 shaft{0.52, -0.4, 0};
    mesh.box(shaft, {0.3, 0.3}, 0.14, kPlanks);
    mesh.box(shaft, {0.22, 0.22}, 0.145, kDark);
    for (const double x : kSides) {
        for (const double y : kSides) {
            mesh.beam(shaft + Vec3{x * 0.3, y * 0.3, 0}, shaft + Vec3{0, y * 0.12, 1.2}, 0.03,
                      kTimber);
        }
    }
    mesh.with(at(shaft + up(1.2)), [&] { wheel(mesh, 0.26); });
    mesh.rod(shaft + Vec3{0.22, 0, 0.5}, shaft + Vec3{0.22, 0, 1.2}, 0.01, kLinen);
    mesh.with(at(shaft + Vec3{0.22, 0, 0.38}), [&] { basket(mesh); });
    Dice dice{4};
    const Vec3 cart{0.5, 0.5, 0};
    mesh.taper(cart + up(0.1), {0.22, 0.14}, {0.28, 0.19}, 0.22, kPlanks);
    mesh.box(cart + up(0.25), {0.285, 0.195}, 0.06, kPlayerDark);
    for (const double end : kSides) {
        mesh.with(at(cart + Vec3{end * 0.15, 0.19, 0.1}), [&] { wheel(mesh, 0.1); });
    }
    ore_heap(mesh, cart + up(0.22), kGold, dice);
    ore_heap(mesh, {-0.55, 0.62, 0}, kGreyRock.times(1.5), dice);
    flag(mesh, {-0.42, -0.7, 1.05}, 0.55);
}

void stall(Mesh& mesh, const Material& stripe, const Material& wares) {
    awning(mesh, {0, -0.3, 0.86}, {0.42, 0.3}, stripe);
    mesh.box({0, 0.26, 0}, {0.36, 0.14}, 0.26, kPlanks);
    for (int i = 0; i < 12; ++i) {
        mesh.ball({i * 0.054 - 0.3, 0.24 + i % 2 * 0.09, 0.29}, 0.048, i < 6 ? wares : kStraw);
    }
}

void market(Mesh& mesh, const Shot& /*shot*/) {
    mesh.box({}, {1.9, 1.9}, 0.04, kPaving.times(1.2));
    const Block arcade{{-0.45, -1.1, 0}, {1.25, 0.6}, 0.8};
    const Block loft = arcade.above(0.55, 0.06);
    solid(mesh, arcade, kPaleMasonry);
    mesh.with(arcade.left_wall(), [&] {
        for (int i = 0; i < 4; ++i) {
            arch(mesh, {i * 0.6 - 0.9, 0, 0}, 0.19, 0.45, kDark);
        }
    });
    mesh.with(arcade.right_wall(), [&] { arch(mesh, {}, 0.22, 0.42, kDark); });
    timbered(mesh, loft);
    hip_roof(mesh, loft, 0.6, kClayTiles);
    flag(mesh, loft.top() + up(0.55), 0.6);
    mesh.with(at({-1.3, 1.3, 0}), [&] { stall(mesh, kPlayer, kRed); });
    mesh.with(at({-0.25, 1.4, 0}), [&] { stall(mesh, flat(0xd8a030), flat(0x70a038)); });
    mesh.with(at({1.4, -0.95, 0}) * turn(-90), [&] { stall(mesh, flat(0x4c8848), kGold); });
    mesh.with(at({1.4, 0.1, 0}) * turn(-90), [&] { stall(mesh, kPlayer, flat(0xe08030)); });
    const Vec3 fountain{0.1, 0.2, 0};
    mesh.rod(fountain, fountain + up(0.2), 0.36, kTrim);
    mesh.rod(fountain, fountain + up(0.205), 0.28, flat(0x4890a8));
    mesh.cone(fountain, fountain + up(0.7), 0.08, 0.045, kTrim);
    mesh.ball(fountain + up(0.75), 0.08, kGold);
    sacks(mesh, {0.75, 1.55, 0.04});
    crate(mesh, {1.55, 1.1, 0.04});
    crate(mesh, {1.55, 1.4, 0.04});
    crate(mesh, {1.55, 1.25, 0.26});
    barrel(mesh, {1.2, 1.6, 0.04});
}

void blacksmith(Mesh& mesh, const Shot& /*shot*/) {
    constexpr Material kSooty{Finish::Masonry, 0x8c8478};
    const Block shop{{-0.55, -0.35, 0}, {0.7, 0.9}, 0.9};
    solid(mesh, shop, kSooty);
    cross_roof(mesh, shop, 0.62, kSlate.times(0.75), kPlaster);
    mesh.with(shop.left_wall(), [&] {
        door(mesh, -0.28, 0.17, 0.46);
        banner(mesh, 0.32, 0.82, 0.4);
    });
    const Block forge{{0.65, -0.5, 0}, {0.48, 0.48}, 0.75};
    solid(mesh, forge, kSooty);
    mesh.taper(forge.top(), forge.half, {0.22, 0.22}, 0.55, kSooty);
    chimney(mesh, forge.top() + up(0.5), 0.21, 1);
    mesh.ball(forge.top() + up(1.56), 0.15, glow(0xff8020, 0.9));
    for (const Transform& wall : {forge.left_wall(), forge.right_wall()}) {
        mesh.with(wall, [&] {
            arch(mesh, up(0.16), 0.24, 0.2, kDark);
            mesh.egg({0, 0.07, 0.26}, {0.13, 0.06, 0.11}, glow(0xffe070, 2));
            mesh.egg({0, 0.04, 0.3}, {0.25, 0.06, 0.24}, glow(0xff6010, 2.5));
            mesh.box({0, 0.08, 0}, {0.3, 0.1}, 0.16, kTrim);
        });
    }
    mesh.with(at({0.65, 0.72, 0}) * turn(-30) * scale(1.55), [&] { anvil(mesh, {}); });
    barrel(mesh, {1.22, 0.35, 0});
    mesh.rod({-1.2, 1.05, 0.4}, {-0.45, 1.05, 0.4}, 0.022, kBeam);
    for (int i = 0; i < 4; ++i) {
        mesh.with(at({-1.12 + i * 0.2, 1.1, 0.55}) * roll(186), [&] { sword(mesh); });
    }
    Dice dice{6};
    ore_heap(mesh, {0.05, 1.15, 0}, flat(0x302c2c), dice);
}

} // namespace

void add_village_buildings(Models& models) {
    Model houses = building("house", 2, house);
    houses.clips.front().facings = 3;
    Model windmill = building("mill", 2, mill);
    windmill.clips.front().frames = 12;
    windmill.clips.front().duration_ms = 1300;
    models.insert(models.end(),
                  {building("town_centre", 4, town_centre), houses, windmill,
                   building("lumber_camp", 2, lumber_camp), building("mining_camp", 2, mining_camp),
                   building("market", 4, market), building("blacksmith", 3, blacksmith)});
}

} // namespace cohort::baker
