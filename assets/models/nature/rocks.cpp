#include "assets/models/catalogue.hpp"
#include "assets/models/palette.hpp"

namespace cohort::baker {
namespace {

void nuggets(Mesh& mesh, Vec3 centre, double radius, Dice& dice) {
    for (int i = 0; i < 20; ++i) {
        Vec3 out = dice.direction();
        out.z = std::abs(out.z) * 1.2;
        const double size = dice.between(0.03, 0.075);
        mesh.rock(centre + out * (radius * 0.86), {size, size, size}, kGold, dice);
    }
}

/// Boulders among loose stones. The boulders are worn down at each later stage.
void outcrop(Mesh& mesh, const Shot& shot, bool gold) {
    constexpr int kBoulders = 5;
    constexpr int kLooseStones = 8;
    const Material rock = gold ? Material{Finish::Crag, 0x94805c} : kGreyRock.times(1.25);
    const double left = 1 - 0.24 * shot.frame;
    Dice dice{shot.facing + (gold ? 10 : 20)};
    for (int i = 0; i < kBoulders; ++i) {
        const double size = (i == 0 ? 0.33 : dice.between(0.17, 0.27)) * left;
        const Vec3 centre =
            around(i * kGoldenDegrees + shot.facing * 70, i == 0 ? 0 : 0.28, size / 2);
        mesh.rock(centre, {size, size, size * dice.between(1, 1.5)}, rock, dice);
        if (gold) {
            nuggets(mesh, centre, size, dice);
        }
    }
    for (int i = 0; i < kLooseStones; ++i) {
        const double size = dice.between(0.06, 0.11);
        const Vec3 centre = around(i * kGoldenDegrees, dice.between(0.38, 0.52), size / 2);
        mesh.rock(centre, {size, size, size}, gold && i % 2 == 0 ? kGold : rock, dice);
    }
}

/// Crags that overlap the tile's edges, so that neighbours merge into one ridge. They are browner
/// than stone that can be mined.
void cliff(Mesh& mesh, const Shot& shot) {
    constexpr Material kCliff{Finish::Crag, 0x9c8c74};
    Dice dice{shot.facing + 30};
    mesh.taper({}, {0.5, 0.5}, {0.42, 0.42}, 0.55, kCliff.times(0.7));
    mesh.rock(dice.spot(0.08) + up(0.45), {0.48, 0.48, dice.between(0.42, 0.62)}, kCliff, dice);
    for (int i = 0; i < 8; ++i) {
        const Vec3 spot = around(i * 45 + dice.spread(12), i % 2 == 0 ? 0.36 : 0.46, 0.25);
        const Vec3 radii{dice.between(0.24, 0.32), dice.between(0.24, 0.32),
                         dice.between(0.4, 0.66)};
        mesh.rock(spot, radii, kCliff.times(dice.between(0.8, 1.2)), dice);
    }
    for (int i = 0; i < 5; ++i) {
        const double size = dice.between(0.06, 0.13);
        mesh.rock(around(dice.between(-40, 130), 0.64, 0.03), {size, size, size}, kCliff, dice);
    }
}

Model mine(std::string name, bool gold) {
    const auto build = [gold](Mesh& mesh, const Shot& shot) { outcrop(mesh, shot, gold); };
    return {std::move(name),
            {{"idle", build, kBuildingLook, 3, 3},
             {.name = "icon", .build = build, .look = kPortraitLook, .icon = Focus{}}}};
}

/// Thrown stones share the sheet of the stone that is mined, since the rules give both one name.
void tumbling_stone(Mesh& mesh, const Shot& shot) {
    Dice dice{2};
    mesh.with(turn(-45) * pitch(shot.phase * 360),
              [&] { mesh.rock({}, {0.12, 0.11, 0.1}, flat(0x8c8c88), dice); });
}

} // namespace

void add_rocks(Models& models) {
    models.push_back(mine("gold", true));
    models.push_back(mine("stone", false));
    models.back().clips.push_back({"fly", tumbling_stone, kAirborneLook, 1, 8, 600});
    models.push_back({"cliff", {{"idle", cliff, {0, 0.08, 0.5, 0.35}, 6}}});
}

} // namespace cohort::baker
