#include "game/ui/hud/dialogs/tech_tree.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/ui/hud/common/icons.hpp"
#include "game/ui/hud/common/tooltips.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/hud/panels/icon_rows.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kLeafUnits = 40;

/// Something that can be bought, and the age from which.
struct Leaf {
    GridButton button;
    engine::Age age;
};

/// The tree does not go by the stock of the moment.
bool is_open(engine::Refusal refusal) {
    return refusal == engine::Refusal::None || refusal == engine::Refusal::NeedsResources;
}

void add_leaf(std::vector<Leaf>& leaves, const engine::Command& purchase, engine::Refusal refusal,
              engine::Age age) {
    if (refusal != engine::Refusal::Unavailable) {
        leaves.push_back(
            {{.command = purchase, .refusal = is_open(refusal) ? engine::Refusal::None : refusal},
             age});
    }
}

void add_building(std::vector<Leaf>& leaves, const engine::View& view,
                  const engine::BuildingKind& kind) {
    const engine::BuildingKindId id = view.rules->buildings.id_of(kind);
    add_leaf(leaves, {.building_kind = id}, view.check(id), kind.needs.age);
}

/// `View::check` supposes that the building which makes the thing is there.
template <class Kind>
engine::Refusal check_with_maker(const engine::View& view, engine::KindId<Kind> kind,
                                 engine::BuildingKindId maker) {
    const engine::Refusal refusal = view.check(kind);
    return is_open(refusal) && view.me.count(maker) == 0 ? engine::Refusal::NeedsBuilding : refusal;
}

/// What is trained and researched at a building. Nothing comes earlier than the building does.
std::vector<Leaf> made_at(const engine::View& view, const engine::BuildingKind& building) {
    const engine::Rules& rules = *view.rules;
    const engine::BuildingKindId at = rules.buildings.id_of(building);
    const engine::Age earliest = at == rules.start.building ? engine::Age{1} : building.needs.age;
    std::vector<Leaf> leaves;
    for (const engine::UnitKind& kind : rules.units) {
        if (const engine::UnitKindId id = rules.units.id_of(kind); kind.trained_at == at) {
            add_leaf(leaves, {.unit_kind = id}, check_with_maker(view, id, at),
                     std::max(kind.needs.age, earliest));
        }
    }
    for (const engine::Technology& technology : rules.technologies) {
        if (const auto id = rules.technologies.id_of(technology); technology.researched_at == at) {
            add_leaf(leaves, {.technology = id}, check_with_maker(view, id, at),
                     std::max(technology.needs.age, earliest));
        }
    }
    return leaves;
}

/// Greys out what is locked, and marks what is or has been researched.
void draw_leaf(Rect rect, ui::IconButton face, engine::Refusal refusal, bool lit = false) {
    const std::string_view mark = refusal == engine::Refusal::Researched    ? "check"
                                  : refusal == engine::Refusal::Researching ? "hourglass"
                                                                            : "";
    face.locked = refusal != engine::Refusal::None && mark.empty();
    ui::draw_icon(rect, face, lit);
    if (!mark.empty()) {
        ui::draw_glyph({rect.centre().x, rect.centre().y, rect.width / 2, rect.height / 2}, mark);
    }
}

void show_leaf(const Hud& hud, Rect rect, GridButton button) {
    if (hud.view.seat == engine::kNature) {
        // Nothing is locked to one who watches everybody.
        button.refusal = engine::Refusal::None;
    }
    const bool hovered = ui::pointed_at(rect);
    draw_leaf(rect, picture_of(hud, rect, button.command), button.refusal, hovered);
    if (hovered) {
        const ui::Tooltip tooltip;
        explain(hud, button);
    }
}

/// Leaves the rest of its row for a button.
void show_legend() {
    const auto entry = [](const char* meaning, engine::Refusal refusal, int pips = 0) {
        const float side = ui::px(34);
        draw_leaf(ui::reserve(side, side),
                  {.glyph = "sword", .ground = kTechnologyGround, .pips = pips}, refusal);
        ImGui::SameLine();
        ui::draw_text(ui::reserve(ui::text_width(meaning, Font::Small) + ui::px(14), side), meaning,
                      {.font = Font::Small});
        ImGui::SameLine();
    };
    entry(tr("Open to you now"), engine::Refusal::None);
    entry(tr("Locked: point at it for why"), engine::Refusal::NeedsAge);
    entry(tr("Being researched"), engine::Refusal::Researching);
    entry(tr("Researched"), engine::Refusal::Researched);
    entry(tr("Step in a series"), engine::Refusal::None, 2);
}

void show_branch(const Hud& hud, const char* title, const std::vector<Leaf>& leaves) {
    ImGui::TableNextColumn();
    ui::draw_text(ui::reserve(0, ui::px(kLeafUnits)), title, {.font = Font::Bold});
    for (std::size_t age = 1; age <= hud.view.rules->ages.size(); ++age) {
        ImGui::TableNextColumn();
        const IconRows rows{ui::reserve(0, ui::px(kLeafUnits)), ui::px(kLeafUnits)};
        int index = 0;
        for (const Leaf& leaf : leaves) {
            if (leaf.age == age) {
                show_leaf(hud, rows[index++], leaf.button);
            }
        }
        for (int shown = rows.columns(); shown < index; shown += rows.columns()) {
            ui::gap(kLeafUnits - 4);
        }
    }
}

/// Returns where each age's column begins.
std::vector<float> show_branches(const Hud& hud) {
    const engine::Rules& rules = *hud.view.rules;
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui::px(130));
    std::vector<Leaf> others;
    for (const engine::BuildingKind& building : rules.buildings) {
        const std::vector<Leaf> made = made_at(hud.view, building);
        if (made.empty()) {
            add_building(others, hud.view, building);
            continue;
        }
        std::vector<Leaf> leaves;
        add_building(leaves, hud.view, building);
        leaves.insert(leaves.end(), made.begin(), made.end());
        show_branch(hud, name_of(building), leaves);
    }
    show_branch(hud, tr("Other buildings"), others);
    std::vector<float> columns;
    for (int age = 1; age < ImGui::TableGetColumnCount(); ++age) {
        ImGui::TableSetColumnIndex(age);
        columns.push_back(ImGui::GetCursorScreenPos().x);
    }
    return columns;
}

void show_ages(const engine::Rules& rules, Rect row, const std::vector<float>& columns) {
    auto column = columns.begin();
    for (const engine::AgeKind& age : rules.ages) {
        if (column != columns.end()) {
            const float left = *column++;
            const float right = column != columns.end() ? *column : row.x + row.width;
            ui::draw_text({left, row.y, right - left, row.height}, name_of(age),
                          {.font = Font::Bold, .colour = ui::kGold});
        }
    }
}

} // namespace

bool draw_tech_tree(const Hud& hud) {
    const engine::Rules& rules = *hud.view.rules;
    const engine::CivilisationId civilisation = hud.view.me.advancement.civilisation;
    const ui::Dialog dialog{"tech tree",
                            civilisation ? tr("Technology tree: {}", name_of(rules[civilisation]))
                                         : tr("Technology tree"),
                            {.width = 1080}};
    // The ages stand above the list, so that they stay in sight when it scrolls.
    const Rect ages = ui::reserve(0, ui::px(20));
    std::vector<float> columns;
    {
        const ui::Scroller list{"branches",
                                std::min(ui::px(654), hud.layout.window.height - ui::px(196))};
        if (ImGui::BeginTable("tree", static_cast<int>(rules.ages.size()) + 1,
                              ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersInnerV |
                                  ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_PadOuterX)) {
            columns = show_branches(hud);
            ImGui::EndTable();
        }
    }
    show_ages(rules, ages, columns);
    show_legend();
    return ui::button(tr("Close"), {.primary = true});
}

} // namespace cohort::game
