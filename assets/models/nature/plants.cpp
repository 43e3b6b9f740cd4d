#include "assets/models/catalogue.hpp"
#include "assets/models/palette.hpp"

namespace cohort::baker {
namespace {

constexpr Material kBark{Finish::Wood, 0x564634};

/// What sets one broadleaf tree apart from another.
struct Broadleaf {
    std::uint32_t rgb;
    Vec3 crown_radii;
    double crown_height;
};

constexpr std::array<Broadleaf, 6> kBroadleaves{{
    {0x426a30, {0.6, 0.6, 0.62}, 1.5},
    {0x547a30, {0.48, 0.48, 0.8}, 1.6},
    {0x607e30, {0.68, 0.62, 0.48}, 1.35},
    {0x4a7034, {0.52, 0.64, 0.66}, 1.65},
    {0x587430, {0.5, 0.5, 0.52}, 1.25},
    {0x8c8430, {0.58, 0.55, 0.62}, 1.45},
}};
constexpr int kPines = 3;

/// A ball of leaves round a dark core.
struct Clump {
    Vec3 centre;
    double radius;
    Vec3 crown; ///< The middle of the whole plant, from which the leaves lean out.
    int leaves;
    double leaf_size;
};

void foliage(Mesh& mesh, const Clump& clump, std::uint32_t rgb, Dice& dice) {
    const Material green{Finish::Leaf, rgb};
    mesh.ball(clump.centre, clump.radius * 0.72, green.times(0.45)).leaf_normal =
        unit(clump.centre - clump.crown);
    const double vigour = dice.between(0.8, 1.2);
    for (int i = 0; i < clump.leaves; ++i) {
        const Vec3 out = dice.direction();
        const Vec3 spot =
            clump.centre + out * Vec3{1, 1, 0.8} * (clump.radius * dice.between(0.8, 1.12));
        const Vec3 face = out + dice.direction() * 0.8 + up(0.6);
        Shape& leaf = mesh.egg_along(spot, face, Vec3{1, 0.7, 0.25} * clump.leaf_size,
                                     green.times(vigour * dice.between(0.75, 1.25)));
        leaf.leaf_normal = unit(out + unit(spot - clump.crown) * 0.8);
        // Cool underneath and warm on top.
        leaf.colour = leaf.colour *
                      mix(Vec3{0.7, 0.85, 1}, Vec3{1.3, 1.12, 0.8}, (leaf.leaf_normal.z + 1) / 2);
    }
}

void broadleaf(Mesh& mesh, const Broadleaf& kind, Dice& dice) {
    constexpr int kBoughs = 17;
    const Vec3 crown = up(kind.crown_height);
    const Vec3 fork = dice.spot(0.08) + crown * 0.52;
    mesh.cone({}, fork, 0.115, 0.075, kBark);
    mesh.cone({}, up(0.18), 0.19, 0.09, kBark);
    foliage(mesh, {crown, 0.46, crown - up(1), 120, 0.065}, kind.rgb, dice);
    for (int i = 0; i < kBoughs; ++i) {
        const double z = 1 - (i + 0.5) / 11.5;
        const Vec3 out = around(i * kGoldenDegrees + dice.spread(25), std::sqrt(1 - z * z), z);
        const Vec3 end = crown + out * kind.crown_radii * dice.between(0.8, 1.2);
        mesh.cone(fork, end, 0.05, 0.02, kBark);
        foliage(mesh, {end, dice.between(0.2, 0.33), crown, 130, 0.058}, kind.rgb, dice);
    }
}

void pine_bough(Mesh& mesh, Vec3 root, Vec3 out, double reach, Dice& dice) {
    for (int i = 0; i < 22; ++i) {
        const double along = dice.between(0.3, 1);
        const Vec3 spot = root + out * (reach * along) - up(along * (0.15 + reach * 0.35)) +
                          dice.direction() * 0.045;
        const Vec3 droop = out + dice.direction() * 0.6 - up(0.5);
        const Material needles{Finish::Leaf, 0x3e6438, false,
                               dice.between(0.7, 1.1) * (0.45 + along)};
        mesh.egg_along(spot, droop, {0.026, 0.016, 0.085}, needles).leaf_normal =
            unit(out + up(0.7));
    }
}

void pine(Mesh& mesh, double height, Dice& dice) {
    constexpr double kLowestTier = 0.62;
    constexpr double kTierSpacing = 0.27;
    mesh.cone({}, up(height), 0.09, 0.01, {Finish::Wood, 0x5a3e28});
    for (int tier = 0; kLowestTier + tier * kTierSpacing < height; ++tier) {
        const double z = kLowestTier + tier * kTierSpacing;
        const double reach = (1 - z / height) * 0.78 + 0.07;
        mesh.cone(up(z - 0.1), up(z + 0.3), reach * 0.6, 0.02, flat(0x1e3820));
        const int boughs = 6 + static_cast<int>(reach * 11);
        for (int i = 0; i < boughs; ++i) {
            const Vec3 out = around((i + dice.between(0, 0.7)) * 360 / boughs, 1);
            pine_bough(mesh, up(z + 0.22), out, reach * dice.between(0.8, 1.12), dice);
        }
    }
}

void tree(Mesh& mesh, const Shot& shot) {
    Dice dice{shot.facing};
    const int pine_number = shot.facing - static_cast<int>(kBroadleaves.size());
    if (pine_number < 0) {
        broadleaf(mesh, kBroadleaves[shot.facing], dice);
    } else {
        pine(mesh, 2.35 + 0.3 * pine_number, dice);
    }
}

void stump(Mesh& mesh, const Shot& shot) {
    const double height = 0.11 + 0.025 * shot.facing;
    mesh.cone({}, up(height), 0.14, 0.105, kLog);
    mesh.rod({}, up(height + 0.005), 0.085, kCutWood);
    for (int root = 0; root < 4; ++root) {
        mesh.cone(up(0.05), around(root * 95 + shot.facing * 40, 0.22), 0.05, 0.02, kLog);
    }
}

void felled_tree(Mesh& mesh, const Shot& shot) {
    Dice dice{shot.facing};
    mesh.with(turn(shot.facing * 100 - 65) * at({-0.35, 0, 0}), [&] {
        stump(mesh, shot);
        mesh.cone({0.2, 0, 0.11}, {0.95, 0, 0.08}, 0.11, 0.075, kLog);
        mesh.rod({0.195, 0, 0.11}, {0.3, 0, 0.11}, 0.088, kCutWood);
        for (const double side : kSides) {
            const Vec3 twig{0.95, side * 0.17, 0.17};
            mesh.cone({0.65, 0, 0.1}, twig, 0.035, 0.02, kLog);
            foliage(mesh, {twig, 0.17, {}, 60, 0.05}, 0x547a30, dice);
        }
    });
}

void bush(Mesh& mesh, std::uint32_t rgb, int berries_per_clump, int seed) {
    Dice dice{seed};
    for (int i = 0; i < 6; ++i) {
        const Vec3 centre =
            i == 0 ? up(0.35) : around(i * 72 + seed * 25, 0.2, dice.between(0.14, 0.24));
        foliage(mesh, {centre, 0.19, {}, 80, 0.045}, rgb, dice);
        Dice fruit{seed * 6 + i};
        for (int berry = 0; berry < berries_per_clump; ++berry) {
            mesh.ball(centre + fruit.direction() * 0.2, 0.034, metal(0xe02444));
        }
    }
}

void berry_bush(Mesh& mesh, const Shot& shot) {
    bush(mesh, 0x42742e, 18 - 7 * shot.frame, shot.facing);
}

void shrub(Mesh& mesh, const Shot& shot) {
    mesh.with(scale(0.5 + 0.08 * shot.facing), [&] { bush(mesh, 0x5c8430, 0, shot.facing); });
}

/// Blades of grass. Gives their tips.
std::vector<Vec3> blades(Mesh& mesh, int variant, double height) {
    Dice dice{variant};
    const Material green{Finish::Leaf, variant % 3 == 1 ? 0x7c8440U : 0x5c7c34U};
    std::vector<Vec3> tips;
    for (int i = 0; i < 18; ++i) {
        const Vec3 root = dice.spot(0.1);
        tips.push_back(root * 1.8 + up(height * dice.between(0.4, 1)));
        mesh.cone(root, tips.back(), 0.015, 0.004, green.times(dice.between(0.7, 1.2)))
            .leaf_normal = {0, 0.3, 1};
    }
    return tips;
}

void grass(Mesh& mesh, const Shot& shot) {
    blades(mesh, shot.facing, 0.13);
}

void flowers(Mesh& mesh, const Shot& shot) {
    constexpr std::array kPetals{0xd8d4c0U, 0xd8b838U, 0xb098c8U};
    const std::vector<Vec3> tips = blades(mesh, shot.facing, 0.13);
    for (int i = 0; i < 3 + shot.facing; ++i) {
        mesh.ball(tips[i] * Vec3{1.4, 1.4, 1}, 0.02, flat(kPetals[shot.facing % kPetals.size()]));
    }
}

void reeds(Mesh& mesh, const Shot& shot) {
    const std::vector<Vec3> tips = blades(mesh, shot.facing, 0.44);
    for (int i = 0; i < 5; ++i) {
        mesh.egg(tips[i], {0.018, 0.018, 0.05}, kLeather);
    }
}

void pebbles(Mesh& mesh, const Shot& shot) {
    Dice dice{shot.facing};
    for (int i = 0; i < 3; ++i) {
        const double size = dice.between(0.03, 0.075);
        mesh.rock(dice.spot(0.15), {size, size, size * 0.8}, {Finish::Rock, 0xa8a08c}, dice);
    }
}

} // namespace

void add_plants(Models& models) {
    constexpr Look kLeafyPortrait{0.4, 0.2, 0.5, 0.2, 0};
    models.push_back({"tree",
                      {{"idle", tree, kPlantLook, static_cast<int>(kBroadleaves.size()) + kPines},
                       {"felled", felled_tree, kPlantLook, 4},
                       {"stump", stump, kPlantLook, 3},
                       {.name = "icon", .build = tree, .look = kLeafyPortrait, .icon = Focus{}}}});
    models.push_back(
        {"berries",
         {{"idle", berry_bush, kPlantLook, 3, 3},
          {.name = "icon", .build = berry_bush, .look = kLeafyPortrait, .icon = Focus{}}}});
    models.push_back({"tuft",
                      {{"grass", grass, kGroundCoverLook, 8},
                       {"flowers", flowers, kGroundCoverLook, 6},
                       {"pebbles", pebbles, kGroundCoverLook, 6},
                       {"reeds", reeds, kGroundCoverLook, 4},
                       {"shrub", shrub, kPlantLook, 3}}});
}

} // namespace cohort::baker
