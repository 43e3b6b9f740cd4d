#pragma once

#include "assets/baker/sheets/model.hpp"

namespace cohort::baker {

using Icons = std::vector<ClipPlan>;
using Drawing = std::function<void(Mesh&)>;

/// An icon that faces the eye: x is to the right, z is up, and y comes out of the screen. Size does
/// not matter, since every icon is scaled to fit.
[[nodiscard]] ClipPlan emblem(std::string name, Drawing drawing);

/// An icon of things that stand on the ground, seen as they are in the world.
[[nodiscard]] ClipPlan still_life(std::string name, Drawing drawing);

void add_resource_icons(Icons& icons);
void add_technology_icons(Icons& icons);
void add_command_icons(Icons& icons);

// Parts that several icons share, in an emblem's space.
void coin(Mesh& mesh, Vec3 centre, double radius);
void heraldic_shield(Mesh& mesh);

/// Enlarges a held thing across its length, which it needs to read at an icon's size, and leans it
/// to the right.
void brandished(Mesh& mesh, void (*thing)(Mesh&), double lean_degrees, double girth = 1.5);

} // namespace cohort::baker
