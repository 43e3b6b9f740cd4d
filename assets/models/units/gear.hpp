#pragma once

// Weapons, tools and headgear are oversized: at forty pixels they alone tell one kind from another.

#include "assets/baker/geometry/mesh.hpp"

namespace cohort::baker {

// Held at the origin, running up z, with the edge towards +x.
void spear(Mesh& mesh);
void javelin(Mesh& mesh);
void lance(Mesh& mesh);
void sword(Mesh& mesh);
void scimitar(Mesh& mesh);
void great_axe(Mesh& mesh);
void crossbow(Mesh& mesh);
void crook(Mesh& mesh);
void sceptre(Mesh& mesh);
void axe(Mesh& mesh);
void pick(Mesh& mesh);
void hoe(Mesh& mesh);
void mallet(Mesh& mesh);
void knife(Mesh& mesh);
void arrow(Mesh& mesh);

/// Upright, shooting towards +x. With a `draw`, an arrow is pulled back that far.
void bow(Mesh& mesh, double span, double draw);

// Facing +x.
void round_shield(Mesh& mesh);
void kite_shield(Mesh& mesh);
void wicker_shield(Mesh& mesh);
void pavise(Mesh& mesh);

// Round a head at the origin that faces +x.
void kettle_hat(Mesh& mesh);
void nasal_helm(Mesh& mesh);
void great_helm(Mesh& mesh);
void horned_helm(Mesh& mesh);
void straw_hat(Mesh& mesh);
void crown(Mesh& mesh);
void hood(Mesh& mesh, const Material& cloth);
void beard(Mesh& mesh, const Material& hair);

// From the hips.
void quiver(Mesh& mesh);
void pauldrons(Mesh& mesh);
void cloak(Mesh& mesh, const Material& cloth, double drop);

// Standing on the origin.
void basket(Mesh& mesh);
void wheel(Mesh& mesh, double radius);

} // namespace cohort::baker
