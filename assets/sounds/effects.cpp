#include <cmath>

#include "assets/sounds/instruments.hpp"
#include "assets/sounds/recipes.hpp"

namespace cohort::sounds {
namespace {

Recording click(Chance& chance) {
    return {knock(880, 0.008, chance).low(4500)};
}

Recording select_worker(Chance& chance) {
    const double pitch = chance.about(520, 0.1);
    return {knock(pitch, 0.018, chance).add(swish(0.09, 900, 1700, chance), 0, 0.25)};
}

/// Mail shifts as a soldier comes to attention.
Recording select_soldier(Chance& chance) {
    Wave wave = thud(130, 0.02, chance);
    for (const double at : {0.0, 0.035, 0.08}) {
        wave.add(clink(chance.about(2100, 0.2), 0.025, chance), at, 0.4 - 2 * at);
    }
    return {wave.low(6000)};
}

Recording select_building(Chance& chance) {
    const double pitch = chance.about(210);
    return {knock(pitch, 0.03, chance).add(knock(pitch * 1.12, 0.025, chance), 0.085, 0.55)};
}

/// Two footfalls.
Recording move_off(Chance& chance) {
    Wave wave;
    for (const double at : {0.0, 0.1}) {
        wave.add(knock(chance.about(at > 0 ? 390 : 310, 0.05), 0.014, chance), at, 0.8);
        wave.add(scatter(0.05, 6, 1500, chance), at, 0.15);
    }
    return {wave};
}

/// A drum, and a blade drawn.
Recording charge(Chance& chance) {
    return {drum(chance.about(125, 0.04), chance)
                .add(swish(0.18, 2000, 4200, chance), 0.01, 0.3)
                .add(clink(1900, 0.07, chance), 0.11, 0.18)};
}

Recording set_to_work(Chance& chance) {
    const double pitch = chance.about(440, 0.05);
    return {knock(pitch, 0.02, chance).add(knock(pitch * 1.5, 0.024, chance), 0.075, 0.8)};
}

Recording lay_foundation(Chance& chance) {
    return {thud(95, 0.05, chance)
                .add(knock(chance.about(240), 0.03, chance), 0.01, 0.8)
                .add(scatter(0.22, 14, 1300, chance), 0.03, 0.25)};
}

Recording refuse(Chance& chance) {
    return {knock(233, 0.035, chance).add(knock(175, 0.045, chance), 0.11).low(1500)};
}

Recording coins(Chance& chance) {
    Wave wave;
    for (int coin = 0; coin < 5; ++coin) {
        const double at = coin * 0.05 + chance.between(0, 0.025);
        wave.add(clink(chance.about(2700, 0.2), 0.05, chance), at, 1 - 0.13 * coin);
    }
    return {wave.low(7500)};
}

Recording chop(Chance& chance) {
    return {knock(chance.about(330, 0.15), 0.022, chance)
                .add(noise(0.1, chance).band(1500, 1).struck(0.001, 0.016), 0, 1.8)
                .add(scatter(0.08, 5, 2400, chance), 0.015, 0.2)};
}

Recording mine(Chance& chance) {
    return {clink(chance.about(1750, 0.12), 0.035, chance)
                .add(thud(170, 0.012, chance), 0, 0.5)
                .add(scatter(0.2, 9, 1900, chance), 0.03, 0.18)
                .low(6000)};
}

Recording hammer(Chance& chance) {
    return {knock(chance.about(480, 0.12), 0.018, chance).add(thud(150, 0.015, chance), 0, 0.45)};
}

Recording forage(Chance& chance) {
    return {scatter(0.28, 70, 2800, chance).low(5000).faded(0.06, 0.1)};
}

Recording hoe(Chance& chance) {
    return {thud(140, 0.015, chance)
                .add(swish(0.16, 1300, 700, chance), 0, 0.5)
                .add(scatter(0.16, 16, 1400, chance), 0.02, 0.3)};
}

/// The trunk creaks, the crown rushes down, and it lands.
Recording fell_tree(Chance& chance) {
    Wave wave;
    for (int crack = 0; crack < 12; ++crack) {
        const double at = 0.36 * std::pow(crack / 12.0, 0.7);
        wave.add(knock(chance.about(420, 0.15), 0.008, chance), at, 0.12 + 0.02 * crack);
    }
    return {wave.add(swish(0.5, 2200, 900, chance), 0.2, 0.3)
                .add(thud(75, 0.09, chance), 0.58)
                .add(scatter(0.5, 60, 2000, chance), 0.58, 0.25)};
}

Recording clash(Chance& chance) {
    const double pitch = chance.between(950, 1600);
    return {clink(pitch, chance.between(0.04, 0.1), chance)
                .add(noise(0.12, chance).band(3000, 1.2).struck(0.002, 0.025), 0, 0.7)
                .add(thud(160, 0.015, chance), 0, 0.4)
                .low(6000)};
}

Recording thump(Chance& chance) {
    return {thud(chance.about(135, 0.15), 0.025, chance)
                .add(knock(chance.about(290, 0.2), 0.018, chance), 0, 0.9)};
}

Recording batter(Chance& chance) {
    return {thud(65, 0.11, chance)
                .add(knock(chance.about(140), 0.06, chance))
                .add(scatter(0.4, 22, 1000, chance), 0.03, 0.3)};
}

Recording loose_arrow(Chance& chance) {
    const double string = chance.about(175, 0.12);
    return {ring({{string, 0.03, 0.7}, {string * 2, 0.025, 0.5}, {string * 3.1, 0.015, 0.35}})
                .add(swish(0.15, chance.about(2400), 1100, chance), 0.005, 0.28)};
}

/// The catch lets go, the arm swings and meets its stop.
Recording hurl(Chance& chance) {
    return {knock(420, 0.012, chance)
                .add(swish(0.4, 260, 800, chance), 0.02, 1.6)
                .add(knock(chance.about(125), 0.05, chance), 0.16, 1.3)};
}

Recording arrow_hit(Chance& chance) {
    return {knock(chance.about(620, 0.2), 0.007, chance).add(thud(190, 0.012, chance), 0, 0.7)};
}

Recording boulder(Chance& chance) {
    return {thud(chance.about(58), 0.13, chance)
                .add(noise(0.3, chance).band(800, 0.7).struck(0.002, 0.05), 0, 1.6)
                .add(scatter(0.6, 30, 1100, chance), 0.04, 0.35)};
}

/// A body and its gear come down.
Recording fall_down(Chance& chance) {
    const double lands = chance.between(0.16, 0.22);
    return {swish(0.2, 1000, 450, chance)
                .add(thud(chance.about(100), 0.04, chance), lands, 1.6)
                .add(thud(chance.about(125), 0.025, chance), lands + 0.11, 0.7)
                .add(scatter(0.18, 8, 1800, chance), lands, 0.3)};
}

Recording collapse(Chance& chance) {
    Wave wave = noise(2.4, chance).low(220).struck(0.08, 0.6).times([](double) { return 6; });
    for (int beam = 0; beam < 9; ++beam) {
        const double at = beam * 0.13 + chance.between(0, 0.08);
        wave.add(beam % 3 == 1 ? thud(chance.about(65, 0.2), 0.1, chance)
                               : knock(chance.between(130, 360), 0.03, chance),
                 at, 0.9 - 0.07 * beam);
    }
    return {wave.add(scatter(1.9, 170, 950, chance), 0.05, 0.3)};
}

} // namespace

Recipes order_recipes() {
    return {{Sound::Click, -30, click},
            {Sound::SelectWorker, -27, select_worker},
            {Sound::SelectSoldier, -27, select_soldier},
            {Sound::SelectBuilding, -24, select_building},
            {Sound::Move, -26, move_off},
            {Sound::Charge, -19, charge},
            {Sound::Work, -25, set_to_work},
            {Sound::Place, -20, lay_foundation},
            {Sound::Refuse, -21, refuse},
            {Sound::Coins, -26, coins}};
}

Recipes work_recipes() {
    return {{Sound::Chop, -27, chop},     {Sound::Mine, -31, mine},
            {Sound::Hammer, -27, hammer}, {Sound::Forage, -36, forage},
            {Sound::Hoe, -33, hoe},       {Sound::TreeFall, -23, fell_tree}};
}

Recipes combat_recipes() {
    return {{Sound::Clash, -24, clash},      {Sound::Thump, -23, thump},
            {Sound::Ram, -16, batter},       {Sound::Bow, -28, loose_arrow},
            {Sound::Hurl, -20, hurl},        {Sound::ArrowHit, -29, arrow_hit},
            {Sound::Boulder, -15, boulder},  {Sound::Fall, -23, fall_down},
            {Sound::Collapse, -15, collapse}};
}

} // namespace cohort::sounds
