#include "game/content/rules/references.hpp"

#include <algorithm>

#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

template <class Kind>
engine::KindId<Kind> read_kind(const TomlValue& value, std::string_view noun,
                               const engine::KindTable<Kind>& kinds) {
    return engine::KindId<Kind>::at(read_choice(value, noun, ids_in(kinds)));
}

} // namespace

std::size_t read_key(const TomlValue& entry, std::string_view noun, Words known) {
    TomlValue key;
    key.type = TomlValue::Type::Text;
    key.place = entry.place;
    key.text = entry.key;
    return read_choice(key, noun, known);
}

engine::UnitKindId read_unit(const TomlValue& value, const engine::Rules& rules) {
    return read_kind(value, tr("unit"), rules.units);
}

engine::BuildingKindId read_building(const TomlValue& value, const engine::Rules& rules) {
    return read_kind(value, tr("building"), rules.buildings);
}

engine::DepositKindId read_deposit(const TomlValue& value, const engine::Rules& rules) {
    return read_kind(value, tr("deposit"), rules.deposits);
}

engine::TechnologyId read_technology(const TomlValue& value, const engine::Rules& rules) {
    return read_kind(value, tr("technology"), rules.technologies);
}

engine::CivilisationId read_civilisation(const TomlValue& value, const engine::Rules& rules) {
    return read_kind(value, tr("civilisation"), rules.civilisations);
}

engine::Age read_age(const TomlValue& value, const engine::Rules& rules) {
    const auto last = static_cast<std::int32_t>(rules.ages.size());
    return static_cast<engine::Age>(read_whole(value, 1, last));
}

engine::Resource read_resource(const TomlValue& value) {
    return engine::kResources[read_choice(value, tr("resource"), engine::kResourceIds)];
}

engine::Resources read_resources(const TomlValue& value) {
    engine::Resources resources;
    for (const TomlValue& entry : read_entries(value)) {
        const std::size_t index = read_key(entry, tr("resource"), engine::kResourceIds);
        resources.amounts[index] = read_whole(entry, 0, engine::limits::kAmount);
    }
    return resources;
}

} // namespace cohort::game
