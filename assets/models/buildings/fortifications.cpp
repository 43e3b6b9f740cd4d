#include "assets/models/buildings/building.hpp"
#include "assets/models/catalogue.hpp"

namespace cohort::baker {
namespace {

/// Builds a stretch of wall along x.
using Stretch = void (*)(Mesh&, double from, double to);

/// From the middle of a tile to where it meets the neighbour at a facing.
double reach_towards(int facing) {
    return facing % 2 == 0 ? 0.5 : std::numbers::sqrt2 / 2;
}

void tower(Mesh& mesh, const Shot& /*shot*/) {
    const Block shaft{{}, {0.4, 0.4}, 2.1};
    const Block lookout{up(2.2), {0.28, 0.28}, 0.55};
    mesh.taper({}, {0.5, 0.5}, shaft.half, 0.45, kMasonry);
    solid(mesh, shaft, kMasonry);
    mesh.box(up(1), {0.43, 0.43}, 0.06, kTrim);
    battlements(mesh, {{}, {0.45, 0.45}, shaft.height});
    solid(mesh, lookout, kPlanks);
    hip_roof(mesh, lookout, 0.5, kClayTiles);
    flag(mesh, lookout.top() + up(0.45), 0.5);
    mesh.with(shaft.left_wall(), [&] { banner(mesh, 0, 1.85, 0.5); });
    mesh.with(shaft.right_wall(), [&] { slit(mesh, 0, 1.4); });
    mesh.with(shaft.right_wall(), [&] { slit(mesh, 0, 0.6); });
}

void castle_gatehouse(Mesh& mesh) {
    const Block gatehouse{{0, 1.45, 0}, {0.52, 0.36}, 1.75};
    solid(mesh, gatehouse, kMasonry);
    battlements(mesh, gatehouse);
    mesh.with(gatehouse.left_wall(), [&] {
        arch(mesh, {}, 0.3, 0.62, kDark);
        for (int bar = -2; bar <= 2; ++bar) {
            mesh.box({bar * 0.11, 0.04, 0.2}, {0.012, 0.012}, 0.68 - std::abs(bar) * 0.04, kSteel);
        }
        banner(mesh, 0, 1.58, 0.38);
    });
}

void castle(Mesh& mesh, const Shot& /*shot*/) {
    const Block curtain{{}, {1.5, 1.5}, 1.35};
    mesh.taper({}, {1.62, 1.62}, curtain.half, 0.4, kMasonry);
    solid(mesh, curtain, kMasonry);
    battlements(mesh, curtain);
    mesh.box(curtain.top(), {1.2, 1.2}, 0.12, kPaving);
    mesh.with(curtain.right_wall(), [&] {
        banner(mesh, -0.4, 1.15, 0.5);
        banner(mesh, 0.4, 1.15, 0.5);
    });
    castle_gatehouse(mesh);
    const Block keep{{-0.25, -0.25, 0}, {0.78, 0.78}, 2.9};
    solid(mesh, keep, kMasonry);
    battlements(mesh, keep);
    for (const Transform& wall : {keep.left_wall(), keep.right_wall()}) {
        mesh.with(wall, [&] {
            banner(mesh, 0, 2.65, 0.62);
            arch(mesh, {-0.45, 0, 2.15}, 0.07, 0.22, kDark);
            arch(mesh, {0.45, 0, 2.15}, 0.07, 0.22, kDark);
        });
    }
    const Block turret{keep.top(), {0.42, 0.42}, 0.55};
    solid(mesh, turret, kMasonry);
    hip_roof(mesh, turret, 0.62, kSlate);
    flag(mesh, turret.top() + up(0.55), 0.65);
    for (const double x : kSides) {
        for (const double y : kSides) {
            const Vec3 floor = round_tower(mesh, {x * 1.42, y * 1.42, 0}, 0.45, 1.9, kMasonry);
            cone_roof(mesh, floor + up(0.05), 0.4, 0.8, kPlayerTiles);
        }
    }
}

void stone_stretch(Mesh& mesh, double from, double to) {
    const Vec3 middle{(from + to) / 2, 0, 0};
    const double half = (to - from) / 2 + 0.01;
    mesh.taper(middle, {half, 0.34}, {half, 0.26}, 0.25, kMasonry);
    mesh.box(middle, {half, 0.26}, 0.85, kMasonry);
    mesh.box(middle + up(0.72), {half, 0.268}, 0.055, kPlayerDark);
    mesh.box(middle + up(0.85), {half, 0.3}, 0.06, kTrim);
    mesh.box(middle + up(0.85), {half, 0.17}, 0.065, {Finish::Planks, 0x8a7a60});
    const int merlons = std::max(1, static_cast<int>(std::lround(half * 6)));
    for (int i = 0; i < merlons; ++i) {
        for (const double side : kSides) {
            mesh.box({mix(from, to, (i + 0.5) / merlons), side * 0.245, 0.91},
                     {std::min(half, 0.1), 0.055}, 0.17, kTrim);
        }
    }
}

void stone_post(Mesh& mesh, const Shot& /*shot*/) {
    const Block post{{}, {0.36, 0.36}, 1.2};
    mesh.taper({}, {0.42, 0.42}, post.half, 0.25, kMasonry);
    solid(mesh, post, kMasonry);
    mesh.box(up(0.98), {0.37, 0.37}, 0.11, kPlayer);
    battlements(mesh, post);
}

void wooden_stretch(Mesh& mesh, double from, double to) {
    stakes(mesh, {from, 0, 0}, {to, 0, 0}, 0.68, 0.072);
    for (const double side : kSides) {
        mesh.rod({from, side * 0.075, 0.42}, {to, side * 0.075, 0.42}, 0.026, kPlayerDark);
    }
}

void wooden_post(Mesh& mesh, const Shot& /*shot*/) {
    for (int i = 0; i < 6; ++i) {
        stakes(mesh, around(i * 60, 0.17), around(i * 60 + 60, 0.17), 0.86, 0.088);
    }
    mesh.rod(up(0.56), up(0.68), 0.24, kPlayer);
}

/// A post, with the stretches that join it to its neighbours. An arm starts at the post's surface,
/// so that drawing it over the post gives the same picture as tracing them together.
Model joining_wall(std::string name, const Design& post, Stretch stretch, double post_reach) {
    Model model = building(std::move(name), 1, post);
    const auto run = [=](Mesh& mesh, const Shot& shot) {
        const double reach = reach_towards(shot.facing);
        mesh.with(turn(shot.facing * 45), [&] { stretch(mesh, -reach, reach); });
    };
    const auto arm = [=](Mesh& mesh, const Shot& shot) {
        mesh.with(turn(shot.facing * 45),
                  [&] { stretch(mesh, post_reach, reach_towards(shot.facing)); });
    };
    // An outline would show as a seam between pieces.
    Look seamless = kBuildingLook;
    seamless.outline = 0;
    model.clips.push_back({"run", run, seamless, 4});
    model.clips.push_back({"arm", arm, seamless, 8});
    std::ranges::find(model.clips, "icon", &ClipPlan::name)->build = [=](Mesh& mesh,
                                                                         const Shot& shot) {
        post(mesh, shot);
        stretch(mesh, -0.9, 0.9);
    };
    return model;
}

void gate_leaf(Mesh& mesh, double width) {
    mesh.box({width / 2, 0, 0.02}, {width / 2, 0.03}, 0.98, kPlanks);
    for (const double z : {0.2, 0.72}) {
        mesh.box({width / 2, 0, z}, {width / 2, 0.04}, 0.06, kIron);
    }
}

void gateway(Mesh& mesh, int facing, double open_degrees) {
    constexpr double kPier = 0.1;
    const double reach = reach_towards(facing);
    const double opening = reach - kPier * 1.4;
    mesh.with(turn(facing * 45), [&] {
        const Block lintel{up(1.05), {reach + 0.03, 0.3}, 0.42};
        solid(mesh, lintel, kMasonry);
        mesh.box(up(1.16), {reach + 0.04, 0.31}, 0.16, kPlayer);
        battlements(mesh, lintel);
        flag(mesh, lintel.top(), 0.75);
        for (const double side : kSides) {
            mesh.box({side * (reach - kPier * 0.4), 0, 0}, {kPier, 0.33}, 1.06, kMasonry);
            // The leaves hang on the side that the camera sees.
            const double front = facing < 2 ? 1 : -1;
            mesh.with(stretch({side, front, 1}) * at({-opening, 0.24, 0}) * turn(open_degrees),
                      [&] { gate_leaf(mesh, opening); });
        }
    });
}

Model gate() {
    const auto shut = [](Mesh& mesh, const Shot& shot) { gateway(mesh, shot.facing, 0); };
    const auto open = [](Mesh& mesh, const Shot& shot) { gateway(mesh, shot.facing, 105); };
    Model model = building("gate", 1, shut);
    model.clips.push_back({"shut", shut, kBuildingLook, 4});
    model.clips.push_back({"open", open, kBuildingLook, 4});
    return model;
}

} // namespace

void add_fortifications(Models& models) {
    models.insert(models.end(),
                  {building("tower", 1, tower), building("castle", 4, castle),
                   joining_wall("wall", stone_post, stone_stretch, 0.34),
                   joining_wall("palisade", wooden_post, wooden_stretch, 0.22), gate()});
}

} // namespace cohort::baker
