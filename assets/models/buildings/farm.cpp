#include "assets/models/buildings/kit.hpp"
#include "assets/models/catalogue.hpp"

namespace cohort::baker {
namespace {

constexpr int kFurrows = 9;
constexpr double kHalfField = 1.45;
constexpr double kHalfFurrow = 1.28;

double furrow_y(int furrow) {
    return -1.24 + furrow * 0.31;
}

void ploughed_field(Mesh& mesh, int furrows) {
    mesh.taper({}, {kHalfField, kHalfField}, {1.38, 1.38}, 0.02, kEarth);
    for (int furrow = 0; furrow < furrows; ++furrow) {
        const double y = furrow_y(furrow);
        mesh.limb({-kHalfFurrow, y, -0.03}, {kHalfFurrow, y, -0.03}, 0.1, 0.1, kEarth.times(1.25));
    }
}

void field_fence(Mesh& mesh) {
    const Vec3 corner{-kHalfField, -kHalfField, 0};
    fence(mesh, corner, {kHalfField, -kHalfField, 0});
    fence(mesh, corner, {-kHalfField, kHalfField, 0});
    for (const Vec3 post :
         {corner, Vec3{kHalfField, -kHalfField, 0}, Vec3{-kHalfField, kHalfField, 0}}) {
        mesh.rod(post + up(0.22), post + up(0.36), 0.042, kPlayer);
    }
}

/// Wheat stands on a share of the field, from the back; the rest is stubble.
void wheat(Mesh& mesh, double standing_share) {
    constexpr int kStalksPerFurrow = 230;
    constexpr Material kStalk{Finish::Leaf, 0xa88c40};
    constexpr Material kEar{Finish::Leaf, 0xc4a450};
    Dice dice{7};
    for (int furrow = 0; furrow < kFurrows; ++furrow) {
        for (int i = 0; i < kStalksPerFurrow; ++i) {
            const Vec3 root{dice.spread(kHalfFurrow), furrow_y(furrow) + dice.spread(0.08), 0.04};
            const Vec3 ear =
                root + Vec3{dice.spread(0.04), dice.spread(0.04), dice.between(0.15, 0.24)};
            const Material ripeness = kEar.times(dice.between(0.7, 1.1));
            if (furrow + (root.x / kHalfFurrow + 1) / 2 <= standing_share * kFurrows) {
                mesh.cone(root, ear, 0.012, 0.012, kStalk).leaf_normal = kToSun;
                mesh.egg(ear, {0.019, 0.019, 0.044}, ripeness).leaf_normal = kToSun;
            } else if (i % 3 == 0) {
                mesh.cone(root, mix(root, ear, 0.3), 0.012, 0.012, kStalk).leaf_normal = kToSun;
            }
        }
    }
}

void crop(Mesh& mesh, const Shot& shot) {
    ploughed_field(mesh, kFurrows);
    wheat(mesh, 1 - shot.frame * 0.28);
    field_fence(mesh);
}

void sowing(Mesh& mesh, const Shot& shot) {
    ploughed_field(mesh, shot.frame == 0 ? 3 : kFurrows);
    if (shot.frame > 0) {
        field_fence(mesh);
    }
    Dice dice{8};
    for (int i = 0; shot.frame == 2 && i < kFurrows * 90; ++i) {
        const Vec3 root{dice.spread(kHalfFurrow), furrow_y(i % kFurrows), 0.05};
        mesh.cone(root, root + dice.spot(0.05) + up(0.11), 0.018, 0.008, {Finish::Leaf, 0x74a040});
    }
}

void fallow(Mesh& mesh, const Shot& /*shot*/) {
    ploughed_field(mesh, kFurrows);
    wheat(mesh, 0);
}

} // namespace

void add_farm(Models& models) {
    constexpr Look kFieldLook{0, 0.06, 0.3, 0.2, 0.5, 3};
    models.push_back(
        {"farm",
         {{"idle", crop, kFieldLook},
          {"crop", crop, kFieldLook, 1, 4},
          {"construction", sowing, kFieldLook, 1, 3},
          {"rubble", fallow, kFieldLook},
          {.name = "icon", .build = crop, .look = kPortraitLook, .icon = Focus{up(0.1), 3.5}}},
         0.5});
}

} // namespace cohort::baker
