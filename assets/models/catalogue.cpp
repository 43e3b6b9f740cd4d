#include "assets/models/catalogue.hpp"

namespace cohort::baker {

Models catalogue() {
    Models models;
    add_villager(models);
    add_foot_units(models);
    add_riders(models);
    add_wild_animals(models);
    add_siege_engines(models);
    add_village_buildings(models);
    add_farm(models);
    add_military_buildings(models);
    add_civic_buildings(models);
    add_fortifications(models);
    add_plants(models);
    add_rocks(models);
    add_effects(models);
    add_icons(models);
    return models;
}

} // namespace cohort::baker
