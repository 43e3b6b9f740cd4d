#include "game/render/scene/model_catalogue.hpp"

#include <algorithm>

#include "game/render/drawing/art.hpp"

namespace cohort::game {
namespace {

std::string_view likeness(const engine::Rules& rules, const engine::UnitKind& kind) {
    const bool shoots = static_cast<bool>(kind.projectile);
    const auto is = [&](std::string_view name) {
        return (kind.classes & rules.find_class(name)) != 0;
    };
    if (kind.temper == engine::Temper::Timid || kind.temper == engine::Temper::Fierce) {
        return kind.temper == engine::Temper::Timid ? "deer" : "boar";
    }
    if (kind.stats.work_percent > 0 || kind.stats.carry > 0) {
        return "villager";
    }
    if (kind.stats.heal_per_minute > 0) {
        return "healer";
    }
    if (is("siege")) {
        return shoots ? "catapult" : "ram";
    }
    if (is("cavalry")) {
        return shoots ? "horse_archer" : "knight";
    }
    return shoots ? "archer" : "swordsman";
}

std::string_view likeness(const engine::BuildingKind& kind) {
    constexpr std::array<std::string_view, 5> kBySide{"tower", "house", "barracks", "market",
                                                      "wonder"};
    if (kind.wall) {
        return kind.passage == engine::Passage::Team ? "gate" : "wall";
    }
    if (kind.passage == engine::Passage::Everyone) {
        return "farm";
    }
    return kBySide[std::clamp<int>(kind.size_tiles, 1, kBySide.size()) - 1];
}

std::string_view likeness(const engine::DepositKind& kind) {
    constexpr std::array<std::string_view, 4> kByResource{"berries", "tree", "gold", "stone"};
    return kind.decay_per_minute > 0 ? "carcass"
                                     : kByResource[static_cast<std::size_t>(kind.resource)];
}

std::string_view own_or(Art& art, const std::string& model, std::string_view borrowed) {
    return art.clip(model, "idle") != nullptr ? std::string_view{model} : borrowed;
}

std::string_view work_at(const engine::Rules& rules, const engine::DepositKind& deposit) {
    const auto yields_it = [&](const engine::EntityKind& kind) {
        return kind.deposit == rules.deposits.id_of(deposit);
    };
    if (deposit.resource != engine::Resource::Food) {
        return deposit.resource == engine::Resource::Wood ? "chop" : "mine";
    }
    if (std::ranges::any_of(rules.buildings.kinds, yields_it)) {
        return "farm";
    }
    return std::ranges::any_of(rules.units.kinds, yields_it) ? "butcher" : "forage";
}

float height_of(Art& art, std::string_view model) {
    const sprites::Sheet* sheet = art.sheet(model);
    return sheet != nullptr ? static_cast<float>(sheet->height_pixels) : 0;
}

} // namespace

std::string_view model_of(Art& art, const engine::Rules& rules, engine::UnitKindId id) {
    return own_or(art, rules[id].model, likeness(rules, rules[id]));
}

std::string_view model_of(Art& art, const engine::Rules& rules, engine::BuildingKindId id) {
    return own_or(art, rules[id].model, likeness(rules[id]));
}

std::string_view model_of(Art& art, const engine::Rules& rules, engine::DepositKindId id) {
    return own_or(art, rules[id].model, likeness(rules[id]));
}

ModelCatalogue::ModelCatalogue(Art& art, const engine::Rules& rules)
    : art_{art}, rules_{rules}, units_(rules.units.size()), buildings_(rules.buildings.size()),
      deposits_(rules.deposits.size()) {}

const UnitLook& ModelCatalogue::operator[](engine::UnitKindId kind) {
    std::optional<UnitLook>& look = units_[kind.index];
    if (look) {
        return *look;
    }
    const std::string_view model = model_of(art_, rules_, kind);
    const auto clip_or = [&](std::string_view name, ClipRef other) {
        const ClipRef found = art_.clip(model, name);
        return found != nullptr ? found : other;
    };
    const ClipRef idle = art_.clip(model, "idle");
    const ClipRef attack = clip_or("attack", idle);
    look = {.idle = idle,
            .walk = clip_or("walk", idle),
            .attack = attack,
            .death = art_.clip(model, "death"),
            .heal = clip_or("heal", attack),
            .build = clip_or("build", attack),
            .hunt = clip_or("hunt", attack),
            .height_px = height_of(art_, model)};
    for (const engine::DepositKind& deposit : rules_.deposits) {
        look->gather.push_back(clip_or(work_at(rules_, deposit), attack));
    }
    for (std::size_t i = 0; i < look->carry.size(); ++i) {
        look->carry[i] = clip_or("carry_" + std::string{engine::kResourceIds[i]}, look->walk);
    }
    return *look;
}

const BuildingLook& ModelCatalogue::operator[](engine::BuildingKindId kind) {
    std::optional<BuildingLook>& look = buildings_[kind.index];
    if (!look) {
        const std::string_view model = model_of(art_, rules_, kind);
        const auto clip = [&](std::string_view name) { return art_.clip(model, name); };
        look = {clip("idle"), clip("construction"), clip("rubble"),
                clip("run"),  clip("arm"),          clip("shut"),
                clip("open"), clip("crop"),         height_of(art_, model)};
    }
    return *look;
}

const DepositLook& ModelCatalogue::operator[](engine::DepositKindId kind) {
    std::optional<DepositLook>& look = deposits_[kind.index];
    if (!look) {
        const std::string_view model = model_of(art_, rules_, kind);
        look = {art_.clip(model, "idle"), art_.clip(model, "felled"),
                rules_[kind].resource == engine::Resource::Wood};
    }
    return *look;
}

ClipRef ModelCatalogue::operator[](engine::ProjectileKindId kind) {
    const ClipRef own = art_.clip(rules_[kind].model, "fly");
    return own != nullptr ? own : art_.clip("arrow", "fly");
}

} // namespace cohort::game
