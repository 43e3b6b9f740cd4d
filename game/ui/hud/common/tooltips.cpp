#include "game/ui/hud/common/tooltips.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {
namespace {

constexpr ui::TextStyle kSmallPrint{.font = Font::Small, .colour = ui::kFaint};

void append_listed(std::string& list, std::string_view item) {
    list.append(list.empty() ? "" : tr(", ")).append(item);
}

void show_price(const Hud& hud, const engine::Command& command, std::int32_t ticks) {
    const engine::Resources price = price_of(hud.view, command);
    if (price.total() == 0 && ticks == 0) {
        return;
    }
    for (const engine::Resource resource : engine::kResources) {
        if (price[resource] > 0) {
            const bool short_of_it = hud.view.me.stock[resource] < price[resource];
            ui::glyph_label(glyph_of(resource), std::to_string(price[resource]),
                            {.font = Font::Bold, .colour = short_of_it ? ui::kBad : ui::kText});
            ImGui::SameLine(0, ui::px(12));
        }
    }
    if (ticks > 0) {
        ui::glyph_label("hourglass", ui::clock_text(ticks / engine::kTicksPerSecond));
    } else {
        ImGui::NewLine();
    }
}

void show_kind(const Hud& hud, const engine::Stats& stats) {
    const engine::Rules& rules = *hud.view.rules;
    ui::glyph_label("heart", std::to_string(stats.hit_points), {.font = Font::Small});
    for (const StatLine& figure : figures_of(rules, stats)) {
        ImGui::SameLine(0, ui::px(10));
        ui::glyph_label(figure.glyph, figure.value, {.font = Font::Small});
    }
    if (const std::string bonuses = bonuses_text(rules, stats); !bonuses.empty()) {
        ui::paragraph(tr("Extra damage: {}", bonuses), {.font = Font::Small, .colour = ui::kGood});
    }
}

void show_title(std::string_view title, std::string_view key) {
    ui::label(title, {.font = Font::Bold, .colour = ui::kGold});
    if (!key.empty()) {
        ImGui::SameLine();
        ui::label(tr("({})", key), {.colour = ui::kFaint});
    }
}

void explain_purchase(const Hud& hud, const engine::Command& command, std::string_view key) {
    const engine::Rules& rules = *hud.view.rules;
    const engine::SeatStats& stats = hud.view.stats(hud.view.seat);
    const auto introduce = [&](const engine::Named& thing, std::int32_t ticks) {
        show_title(name_of(thing), key);
        show_price(hud, command, ticks);
        ui::paragraph(tr(thing.description.c_str()), {.font = Font::Small});
    };
    if (command.technology) {
        introduce(rules[command.technology], stats[command.technology].research_ticks);
    } else if (command.unit_kind) {
        introduce(rules[command.unit_kind], stats[command.unit_kind].make_ticks);
        explain_match_ups(hud, rules[command.unit_kind], stats[command.unit_kind]);
    } else {
        introduce(rules[command.building_kind], stats[command.building_kind].make_ticks);
        show_kind(hud, stats[command.building_kind]);
    }
}

} // namespace

std::vector<StatLine> figures_of(const engine::Rules& rules, const engine::Stats& stats) {
    int attack = 0;
    std::string armour;
    std::string armour_classes;
    for (std::size_t index = 0; index < rules.classes.size(); ++index) {
        if (rules.classes[index].universal) {
            attack += stats.attack.at(index);
            armour += fmt::format("{}{}", armour.empty() ? "" : "/", stats.armour.at(index));
            append_listed(armour_classes, name_of(rules.classes[index]));
        }
    }
    std::vector<StatLine> figures;
    if (stats.armed()) {
        figures.push_back({"sword", std::to_string(attack), tr("Attack")});
    }
    figures.push_back({"shield", armour, tr("Armour: {}", armour_classes)});
    if (stats.range >= engine::kOneTile) {
        figures.push_back(
            {"target", fmt::format("{:.3g}", stats.range.as<float>()), tr("Range in tiles")});
    }
    if (stats.speed_per_tick.raw > 0) {
        const float speed = stats.speed_per_tick.as<float>() * engine::kTicksPerSecond;
        figures.push_back({"boot", fmt::format("{:.1f}", speed), tr("Tiles a second")});
    }
    if (stats.housing > 0) {
        figures.push_back({"house", std::to_string(stats.housing), tr("Units housed")});
    }
    return figures;
}

std::string bonuses_text(const engine::Rules& rules, const engine::Stats& stats) {
    std::string list;
    for (std::size_t index = 0; index < rules.classes.size(); ++index) {
        if (!rules.classes[index].universal && stats.attack.at(index) > 0) {
            append_listed(
                list, fmt::format("{} +{}", name_of(rules.classes[index]), stats.attack.at(index)));
        }
    }
    return list;
}

std::string threats_text(const engine::Rules& rules, const engine::EntityKind& kind) {
    // A smaller bonus decides no fight, and would make the list too long to read.
    const int least_bonus = std::clamp(kind.stats.hit_points / 20, 2, 25);
    std::string list;
    for (const engine::UnitKind& foe : rules.units) {
        int bonus = 0;
        for (std::size_t index = 0; index < rules.classes.size(); ++index) {
            const bool applies =
                !rules.classes[index].universal && (kind.classes >> index & 1U) != 0;
            bonus +=
                applies ? std::max(0, foe.stats.attack.at(index) - kind.stats.armour.at(index)) : 0;
        }
        if (foe.trained_at && bonus >= least_bonus) {
            append_listed(list, name_of(foe));
        }
    }
    return list;
}

void explain_match_ups(const Hud& hud, const engine::UnitKind& kind, const engine::Stats& stats) {
    show_kind(hud, stats);
    if (const std::string threats = threats_text(*hud.view.rules, kind); !threats.empty()) {
        ui::paragraph(tr("Beware of: {}", threats), {.font = Font::Small, .colour = ui::kGold});
    }
}

void explain(const Hud& hud, const GridButton& button, std::string_view key) {
    if (is_purchase(button.command)) {
        explain_purchase(hud, button.command, key);
    } else {
        const OrderWords words = order_words(hud.view, button);
        show_title(words.title, key);
        show_price(hud, button.command, 0);
        ui::paragraph(words.text, {.font = Font::Small});
    }
    if (button.refusal != engine::Refusal::None) {
        const bool done = button.refusal == engine::Refusal::Researched ||
                          button.refusal == engine::Refusal::Researching;
        ui::paragraph(refusal_text(hud.view, {button.command, button.refusal}),
                      {.font = Font::Small, .colour = done ? ui::kGood : ui::kBad});
    }
    if (!key.empty() && button.command.unit_kind) {
        ui::paragraph(button.active
                          ? tr("Repeating. Right-click to stop.")
                          : tr("Shift trains five. Right-click, or Alt, trains again and again."),
                      kSmallPrint);
    } else if (!key.empty() && button.command.building_kind) {
        ui::paragraph((*hud.view.rules)[button.command.building_kind].wall
                          ? tr("Drag to lay a stretch.")
                          : tr("Hold Shift to place several."),
                      kSmallPrint);
    }
}

} // namespace cohort::game
