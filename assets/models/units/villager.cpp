#include "assets/models/catalogue.hpp"
#include "assets/models/units/gear.hpp"
#include "assets/models/units/moves.hpp"

namespace cohort::baker {
namespace {

constexpr Timing kWorkTiming{8, 1100, 4};
constexpr Pose kEmptyHanded{};
constexpr Pose kCarrying{{0.2, 0.13, 0.1}, {0.2, -0.13, 0.1}, 0, 0, -8};

constexpr Keys<Pose> kFell{{
    {{0.14, 0.14, 0.2}, {}, 35, 45, 4, 14, 0.6},
    {{-0.02, 0.22, 0.36}, {}, 55, 135, -4, 42, 0.6},
    {{0.29, 0.02, 0.13}, {}, 6, -6, 18, -14, 0.8},
    {{0.25, 0.05, 0.13}, {}, 10, 6, 14, -8, 0.75},
}};

constexpr Keys<Pose> kHoe{{
    {{0.2, 0.05, 0.14}, {}, -16, -6, 12, 0, 0.6},
    {{0.24, 0.05, 0.26}, {}, 12, -6, 6, 0, 0.6},
    {{0.32, 0.04, 0.02}, {}, -42, -6, 32, 0, 0.8},
    {{0.16, 0.05, 0}, {}, -45, -6, 24, 0, 0.7},
}};

constexpr Keys<Pose> kPick{{
    {{0.24, 0.13, 0.12}, {0.14, -0.17, 0}, 0, 0, 18, -4, 0.6},
    {{0.42, 0.1, 0.14}, {0.14, -0.17, 0}, 0, 0, 34, -18, 0.75},
    {{0.4, 0.06, 0.02}, {0.15, -0.17, -0.02}, 0, 0, 38, -16, 0.8},
    {{0.18, -0.08, 0.08}, {0.14, -0.17, 0}, 0, 0, 20, -22, 0.6},
}};

constexpr Keys<Pose> kHammer{{
    {{0.22, 0.15, 0.25}, {0.3, -0.08, 0.06}, 65, 0, 18, 0, 0.9},
    {{0.1, 0.17, 0.46}, {0.3, -0.08, 0.06}, 125, 0, 10, 14, 0.9},
    {{0.32, 0.07, 0.08}, {0.31, -0.08, 0.04}, -6, -8, 30, -10, 1},
    {{0.29, 0.1, 0.12}, {0.3, -0.08, 0.05}, 16, -6, 26, -6, 1},
}};

constexpr Keys<Pose> kCarve{{
    {{0.3, 0.1, -0.04}, {0.34, -0.1, -0.12}, -30, -10, 52, 0, 1.4},
    {{0.24, 0.13, 0.08}, {0.34, -0.1, -0.12}, -10, -10, 46, 10, 1.4},
    {{0.4, 0.06, -0.12}, {0.34, -0.1, -0.12}, -42, -10, 58, -8, 1.4},
    {{0.33, 0.08, -0.12}, {0.34, -0.1, -0.12}, -40, -10, 56, -4, 1.4},
}};

void braces(Mesh& mesh) {
    for (const double side : kSides) {
        mesh.egg({0, side * 0.052, 0.2}, {0.104, 0.04, 0.153}, kPlayer);
    }
}

void mop_of_hair(Mesh& mesh) {
    mesh.egg({-0.012, 0, 0.05}, {0.078, 0.078, 0.046}, kHair);
}

void heap_in_basket(Mesh& mesh, const Material& load, double lump) {
    basket(mesh);
    for (int i = 0; i < 9; ++i) {
        mesh.ball(around(i * kGoldenDegrees, 0.031 * std::sqrt(i), 0.185 - 0.006 * i), lump, load);
    }
}

void berry_basket(Mesh& mesh) {
    mesh.with(at(up(-0.16)) * scale(0.8), [&] { heap_in_basket(mesh, kRed, 0.04); });
}

// Loads are held by the left hand, and reach across to the right.
constexpr Vec3 kBetweenHands{0.04, 0.13, -0.03};

void load_of_food(Mesh& mesh) {
    mesh.with(at(kBetweenHands), [&] { heap_in_basket(mesh, kRed, 0.046); });
}

void load_of_gold(Mesh& mesh) {
    mesh.with(at(kBetweenHands), [&] { heap_in_basket(mesh, kGold.times(1.3), 0.05); });
}

void load_of_stone(Mesh& mesh) {
    Dice dice{3};
    mesh.rock(kBetweenHands + up(0.12), {0.14, 0.16, 0.12}, flat(0x80848c), dice);
}

void load_of_wood(Mesh& mesh) {
    for (const Vec3 offset : {Vec3{-0.03, 0, 0.09}, Vec3{0.05, 0, 0.09}, Vec3{0.01, 0, 0.16}}) {
        const Vec3 middle = kBetweenHands + offset;
        mesh.rod(middle - Vec3{0, 0.26, 0}, middle + Vec3{0, 0.26, 0}, 0.045, kLog);
        mesh.rod(middle - Vec3{0, 0.265, 0}, middle + Vec3{0, 0.265, 0}, 0.033, kCutWood);
    }
}

Costume villager_with(Gear tool, double second_grip = 0, Gear in_left_hand = nullptr,
                      Gear hat = mop_of_hair) {
    return {.chest = kLinen,
            .sleeves = kLinen,
            .forearms = kSkin,
            .hose = kWool,
            .hat = hat,
            .torso = braces,
            .tool = tool,
            .shield = in_left_hand,
            .second_grip = second_grip};
}

ClipPlan work_clip(std::string name, const Costume& costume, const Keys<Pose>& keys) {
    return unit_clip(std::move(name), kWorkTiming, acting(costume, keys));
}

ClipPlan carry_clip(std::string name, Gear load) {
    return unit_clip(std::move(name), kWalkTiming,
                     walking(villager_with(nullptr, 0, load), kCarrying, 0));
}

} // namespace

void add_villager(Models& models) {
    const Costume plain = villager_with(nullptr);
    models.push_back(
        {"villager",
         {unit_clip("idle", kIdleTiming, standing(plain, kEmptyHanded)),
          unit_clip("walk", kWalkTiming, walking(plain, kEmptyHanded, 1.8)),
          unit_clip("attack", kAttackTiming, acting(villager_with(knife), kSlash)),
          unit_clip("death", kDeathTiming, dying(plain, kEmptyHanded)),
          work_clip("chop", villager_with(axe, -0.08), kFell),
          work_clip("mine", villager_with(pick, -0.08), kTwoHandedBlow),
          work_clip("forage", villager_with(nullptr, 0, berry_basket), kPick),
          work_clip("farm", villager_with(hoe, -0.15, nullptr, straw_hat), kHoe),
          work_clip("build", villager_with(mallet), kHammer),
          work_clip("hunt", villager_with(javelin), kThrow),
          work_clip("butcher", villager_with(knife), kCarve),
          carry_clip("carry_food", load_of_food), carry_clip("carry_wood", load_of_wood),
          carry_clip("carry_gold", load_of_gold), carry_clip("carry_stone", load_of_stone),
          bust(villager_with(axe),
               {.right = {0.08, 0.19, 0.1}, .tool_pitch = 88, .tool_turn = 70})},
         kPersonHeight});
}

} // namespace cohort::baker
