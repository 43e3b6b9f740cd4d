#include "game/ui/screens/setup/civilisation_card.hpp"

#include "engine/rules/rules.hpp"
#include "game/base/text/text.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {

std::string civilisation_name(const engine::Rules& rules, engine::CivilisationId id) {
    return id ? ui::one_line(tr(rules[id].name.c_str())) : tr("Random");
}

void draw_civilisation_card(const engine::Rules& rules, engine::CivilisationId id) {
    if (!id) {
        ui::paragraph(tr("A civilisation is drawn when the match starts. Each has its own bonuses, "
                         "a unique unit and a unique technology."),
                      {.font = Font::Small, .colour = ui::kFaint});
        return;
    }
    ui::paragraph(tr(rules[id].description.c_str()), {.font = Font::Small, .colour = ui::kFaint});
    for (const std::string& bonus : rules[id].bonuses) {
        ui::paragraph(tr("• {}", tr(bonus.c_str())), {.font = Font::Small});
    }
    const auto list_unique = [&](const auto& kinds) {
        for (const auto& kind : kinds) {
            if (kind.needs.civilisation == id) {
                ui::paragraph(tr("{}: {}", tr(kind.name.c_str()), tr(kind.description.c_str())),
                              {.font = Font::Small, .colour = ui::kGold});
            }
        }
    };
    list_unique(rules.units);
    list_unique(rules.technologies);
}

} // namespace cohort::game
