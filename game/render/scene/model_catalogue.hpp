#pragma once

#include <array>
#include <vector>

#include "assets/sprites/sheet.hpp"
#include "engine/rules/rules.hpp"

namespace cohort::game {

class Art;

using ClipRef = const sprites::Clip*;

/// The clips of a unit kind. One that its model lacks is the nearest that it has.
struct UnitLook {
    ClipRef idle, walk, attack, death, heal, build, hunt;
    std::vector<ClipRef> gather; ///< By deposit kind.
    std::array<ClipRef, engine::kResources.size()> carry;
    float height_px;
};

/// The clips of a building kind. Those of walls, gates and farms are null for the rest.
struct BuildingLook {
    ClipRef idle, construction, rubble;
    ClipRef run, arm, shut, open, crop;
    float height_px;
};

struct DepositLook {
    ClipRef idle, felled;
    bool tree;
};

/// Finds each kind's pictures, when it is first asked. A kind whose model was never baked, as in a
/// mod, borrows the model of what it is most like.
class ModelCatalogue {
public:
    ModelCatalogue(Art& art, const engine::Rules& rules);

    [[nodiscard]] const UnitLook& operator[](engine::UnitKindId kind);
    [[nodiscard]] const BuildingLook& operator[](engine::BuildingKindId kind);
    [[nodiscard]] const DepositLook& operator[](engine::DepositKindId kind);
    [[nodiscard]] ClipRef operator[](engine::ProjectileKindId kind);

private:
    Art& art_;
    const engine::Rules& rules_;
    std::vector<std::optional<UnitLook>> units_;
    std::vector<std::optional<BuildingLook>> buildings_;
    std::vector<std::optional<DepositLook>> deposits_;
};

/// The model that a kind is drawn with: its own, if that was baked. Portraits use it too.
[[nodiscard]] std::string_view model_of(Art& art, const engine::Rules& rules,
                                        engine::UnitKindId id);
[[nodiscard]] std::string_view model_of(Art& art, const engine::Rules& rules,
                                        engine::BuildingKindId id);
[[nodiscard]] std::string_view model_of(Art& art, const engine::Rules& rules,
                                        engine::DepositKindId id);

} // namespace cohort::game
