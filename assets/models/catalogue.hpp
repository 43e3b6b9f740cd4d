#pragma once

#include "assets/baker/sheets/model.hpp"

namespace cohort::baker {

/// Every model in the game.
[[nodiscard]] Models catalogue();

void add_villager(Models& models);
void add_foot_units(Models& models);
void add_riders(Models& models);
void add_wild_animals(Models& models);
void add_siege_engines(Models& models);

void add_village_buildings(Models& models);
void add_farm(Models& models);
void add_military_buildings(Models& models);
void add_civic_buildings(Models& models);
void add_fortifications(Models& models);

void add_plants(Models& models);
void add_rocks(Models& models);
void add_effects(Models& models);
void add_icons(Models& models);

} // namespace cohort::baker
