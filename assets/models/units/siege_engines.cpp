#include "assets/models/catalogue.hpp"
#include "assets/models/palette.hpp"
#include "assets/models/units/animation.hpp"
#include "assets/models/units/gear.hpp"

namespace cohort::baker {
namespace {

constexpr Material kShot = flat(0x9c9c98);

/// The state of a siege engine's moving parts.
struct Works {
    double rolled = 0; ///< The share of a turn from one spoke to the next.
    double stroke = 0; ///< From 0 at rest to 1 at the end of the blow; less than 0 is drawn back.
    bool loaded = true;
    double wrecked = 0;
};

using Engine = void (*)(Mesh&, const Works&);

/// Two rails on four wheels, which splay as it is wrecked. `body` is built on top of the rails.
void carriage(Mesh& mesh, const Works& works, Half half, double wheel_radius,
              const std::function<void()>& body) {
    for (const double side : kSides) {
        for (const double end : kSides) {
            const Vec3 hub{end * half.x * 0.68, side * (half.y + 0.07 + 0.16 * works.wrecked),
                           mix(wheel_radius, 0.04, works.wrecked)};
            mesh.with(at(hub) * roll(side * 82 * works.wrecked) * pitch(works.rolled * 60),
                      [&] { wheel(mesh, wheel_radius); });
        }
    }
    const double deck = mix(wheel_radius + 0.04, 0.06, works.wrecked);
    mesh.with(at(up(deck)) * roll(7 * works.wrecked), [&] {
        for (const double side : kSides) {
            mesh.box({0, side * half.y, -0.08}, {half.x, 0.04}, 0.08, kLog);
            mesh.box({side * half.x * 0.68, 0, -0.07}, {0.04, half.y}, 0.06, kBeam);
        }
        body();
    });
}

void ram_roof(Mesh& mesh) {
    mesh.box({0, 0.22, 0}, {0.5, 0.23}, 0.03, kPlanks);
    for (const double x : {-0.3, 0.3}) {
        mesh.box({x, 0.225, 0.01}, {0.09, 0.24}, 0.032, kPlayer);
    }
    mesh.box({0, 0.2, 0.01}, {0.15, 0.19}, 0.03, kFur.times(0.8));
}

void ram(Mesh& mesh, const Works& works) {
    carriage(mesh, works, {0.52, 0.27}, 0.14, [&] {
        const double ridge = mix(0.52, 0.2, works.wrecked);
        for (const double side : kSides) {
            mesh.with(at(up(ridge)) * turn(90 + side * (90 + 9 * works.wrecked)) *
                          roll(mix(-48.0, -16.0 + side * 8, works.wrecked)),
                      [&] { ram_roof(mesh); });
            for (const double end : kSides) {
                mesh.beam({end * 0.44, side * 0.27, 0}, {end * 0.44, side * 0.25, ridge * 0.42},
                          0.03, kBeam);
            }
        }
        mesh.rod({-0.54, 0, ridge + 0.02}, {0.54, 0, ridge + 0.02}, 0.04, kBeam);
        mesh.with(at({works.stroke * 0.26, 0, mix(0.17, 0.05, works.wrecked)}), [&] {
            mesh.rod({-0.55, 0, 0}, {0.68, 0, 0}, 0.08, kLog);
            mesh.rod({0.56, 0, 0}, {0.6, 0, 0}, 0.09, kIron);
            mesh.limb({0.7, 0, 0}, {0.83, 0, -0.02}, 0.105, 0.06, kSteel);
            for (const double side : kSides) {
                mesh.arc({0.67, side * 0.1, 0.02}, 0.06, 40, 330, 0.024, kBronze);
            }
        });
    });
}

void catapult(Mesh& mesh, const Works& works) {
    carriage(mesh, works, {0.5, 0.23}, 0.17, [&] {
        mesh.with(at({0.16, 0, 0}) * pitch(70 * works.wrecked), [&] {
            for (const double side : kSides) {
                mesh.beam({0, side * 0.23, 0}, {0, side * 0.23, 0.46}, 0.036, kTimber);
                mesh.beam({0.3, side * 0.23, 0}, {0, side * 0.23, 0.38}, 0.028, kTimber);
            }
            mesh.rod({0, -0.28, 0.44}, {0, 0.28, 0.44}, 0.04, kBeam);
            mesh.rod({0, -0.16, 0.44}, {0, 0.16, 0.44}, 0.068, kPlayer);
        });
        for (const double side : kSides) {
            mesh.box({0, side * 0.23, -0.085}, {0.17, 0.048}, 0.1, kPlayer);
        }
        mesh.rod({0.02, -0.2, 0.02}, {0.02, 0.2, 0.02}, 0.065, kStraw);
        mesh.rod({-0.42, -0.3, 0.02}, {-0.42, 0.3, 0.02}, 0.04, kAsh);
        mesh.with(at({0.02, 0, 0.03}) * turn(25 * works.wrecked) * pitch(-68 + 74 * works.stroke),
                  [&] {
                      mesh.beam({}, up(0.66), 0.032, kTimber);
                      mesh.cone({-0.03, 0, 0.72}, {0.07, 0, 0.72}, 0.08, 0.125, kIron);
                      if (works.loaded) {
                          mesh.ball({0.1, 0, 0.72}, 0.088, kShot);
                      }
                  });
    });
}

void trebuchet_arm(Mesh& mesh, const Works& works) {
    const Transform swing = pitch(mix(-118 + 135 * works.stroke, -92.0, works.wrecked));
    const Vec3 hinge = swing.point(up(-0.33));
    const Vec3 tip = swing.point(up(1.12));
    mesh.cone(hinge, tip, 0.058, 0.028, kTimber);
    mesh.rod(swing.point(up(0.5)), swing.point(up(0.56)), 0.052, kIron);
    mesh.rod(swing.point(up(0.12)), swing.point(up(0.5)), 0.062, kPlayer);
    mesh.taper(hinge - up(0.42), {0.2, 0.15}, {0.14, 0.15}, 0.3, kPlanks);
    mesh.taper(hinge - up(0.35), {0.192, 0.158}, {0.16, 0.158}, 0.15, kPlayer);
    mesh.beam(hinge, hinge - up(0.14), 0.035, kIron);
    const Vec3 pouch = tip + pitch(-200 + 215 * works.stroke).point(up(0.28));
    mesh.rod(tip, pouch, 0.009, kLinen);
    mesh.ball(pouch, works.loaded ? 0.085 : 0.035, works.loaded ? kShot : kLeather);
}

void trebuchet(Mesh& mesh, const Works& works) {
    constexpr double kAxleHeight = 1.02;
    carriage(mesh, works, {0.62, 0.29}, 0.14, [&] {
        mesh.box({-0.1, 0, -0.04}, {0.5, 0.1}, 0.03, kPlanks);
        for (const double end : kSides) {
            mesh.box({end * 0.6, 0, -0.03}, {0.035, 0.27}, 0.17, kPlayer);
        }
        mesh.with(roll(76 * works.wrecked) *
                      stretch({1, 1 - 0.6 * works.wrecked, 1 - 0.2 * works.wrecked}),
                  [&] {
                      for (const double side : kSides) {
                          const Vec3 bearing{0, side * 0.22, kAxleHeight};
                          for (const double x : {-0.5, 0.0, 0.5}) {
                              mesh.beam({x, side * 0.29, 0}, bearing, 0.032, kLog);
                          }
                          mesh.box({0, side * 0.265, 0.36}, {0.32, 0.036}, 0.1, kPlayer);
                      }
                      mesh.rod({0, -0.29, kAxleHeight}, {0, 0.29, kAxleHeight}, 0.04, kIron);
                      mesh.with(at(up(kAxleHeight)), [&] { trebuchet_arm(mesh, works); });
                  });
    });
}

using Strokes = std::array<double, kAttackTiming.frames>;

Model siege_engine(std::string name, Engine engine, const Strokes& strokes, double height) {
    const Act idle = [=](Mesh& mesh, const Shot&) { engine(mesh, {}); };
    const Act walk = [=](Mesh& mesh, const Shot& shot) { engine(mesh, {.rolled = shot.phase}); };
    const Act attack = [=](Mesh& mesh, const Shot& shot) {
        engine(mesh,
               {.stroke = strokes[shot.frame], .loaded = shot.frame < kAttackTiming.strike_frame});
    };
    const Act death = [=](Mesh& mesh, const Shot& shot) {
        engine(mesh, {.loaded = false, .wrecked = mix(0.15, 1.0, shot.progress)});
    };
    Model model{
        std::move(name),
        {unit_clip("idle", {}, idle), unit_clip("walk", {4, 320}, walk),
         unit_clip("attack", {kAttackTiming.frames, 1400, kAttackTiming.strike_frame}, attack),
         unit_clip("death", {6, 600}, death), unit_portrait(idle)},
        height};
    for (ClipPlan& clip : model.clips) {
        clip.look.fill = 0.22;
        clip.look.outline = 0.45;
    }
    return model;
}

} // namespace

void add_siege_engines(Models& models) {
    constexpr Strokes kBatter{0, -0.4, -0.75, -0.3, 1, 0.75, 0.4, 0.15};
    constexpr Strokes kHurl{0, -0.06, 0.1, 0.55, 1, 0.92, 0.6, 0.25};
    models.push_back(siege_engine("ram", ram, kBatter, 0.95));
    models.push_back(siege_engine("catapult", catapult, kHurl, 0.95));
    models.push_back(siege_engine("trebuchet", trebuchet, kHurl, 1.55));
}

} // namespace cohort::baker
