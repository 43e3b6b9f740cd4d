#include "assets/models/icons/icon.hpp"

#include "assets/models/catalogue.hpp"
#include "assets/models/palette.hpp"
#include "assets/models/units/gear.hpp"

namespace cohort::baker {

ClipPlan still_life(std::string name, Drawing drawing) {
    // Lifted clear of the grime that darkens whatever is near the ground.
    const auto build = [drawing = std::move(drawing)](Mesh& mesh, const Shot&) {
        mesh.with(at(up(2)), [&] { drawing(mesh); });
    };
    return {.name = std::move(name), .build = build, .look = kEmblemLook, .icon = Focus{}};
}

ClipPlan emblem(std::string name, Drawing drawing) {
    return still_life(std::move(name), [drawing = std::move(drawing)](Mesh& mesh) {
        // Turned a little, to show its thickness.
        mesh.with(Transform{kScreenRight, kToEye, kScreenUp} * turn(14) * roll(-10),
                  [&] { drawing(mesh); });
    });
}

void coin(Mesh& mesh, Vec3 centre, double radius) {
    mesh.rod(centre, centre + Vec3{0, radius * 0.2, 0}, radius * 0.92, kGold);
    mesh.arc(centre + Vec3{0, radius * 0.18, 0}, radius * 0.9, 0, 360, radius * 0.1, kGold);
    mesh.egg(centre + Vec3{0, radius * 0.2, 0}, Vec3{0.42, 0.14, 0.42} * radius, kGold);
}

void heraldic_shield(Mesh& mesh) {
    mesh.with(turn(90) * stretch({1, 1.25, 1}), [&] { kite_shield(mesh); });
}

void brandished(Mesh& mesh, void (*thing)(Mesh&), double lean_degrees, double girth) {
    mesh.with(pitch(lean_degrees) * stretch({girth, girth, 1}) * at(up(-0.22)),
              [&] { thing(mesh); });
}

void add_icons(Models& models) {
    Icons icons;
    add_resource_icons(icons);
    add_technology_icons(icons);
    add_command_icons(icons);
    models.push_back({"icons", std::move(icons)});
}

} // namespace cohort::baker
