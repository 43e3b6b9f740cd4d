#include "game/ui/screens/setup/option_list.hpp"

#include <algorithm>
#include <charconv>

#include <imgui.h>

#include "engine/rules/rules.hpp"
#include "game/base/text/text.hpp"
#include "game/ui/screens/setup/setup_edits.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

using engine::MatchSetup;
using OptionLabels = std::function<std::string(int)>;

constexpr int kMinuteTicks = 60 * engine::kTicksPerSecond;
constexpr std::size_t kSeedDigits = 19;

/// Starts the next cell of the grid with its caption.
void begin_option(std::string_view caption) {
    ImGui::TableNextColumn();
    ui::draw_text(ui::reserve(0, ui::px(17)), caption, {.font = Font::Small, .colour = ui::kFaint});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ui::px(4));
}

/// A value that cannot be chosen.
void draw_reading(std::string_view text) {
    ui::draw_text(ui::reserve(0, ImGui::GetFrameHeight()), text,
                  {.font = Font::Bold, .colour = ui::kGold});
}

OptionLabels listed(std::vector<std::string> names) {
    return [names = std::move(names)](int at) { return ui::one_line(names[at]); };
}

OptionLabels names_of(const auto& entries) {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const engine::Named& entry : entries) {
        names.emplace_back(tr(entry.name.c_str()));
    }
    return listed(std::move(names));
}

std::vector<int> minutes_in_ticks(std::vector<int> minutes) {
    for (int& value : minutes) {
        value *= kMinuteTicks;
    }
    return minutes;
}

std::string span_in_words(int ticks) {
    return ticks == 0 ? tr("None") : tr("{:.4g} min", static_cast<double>(ticks) / kMinuteTicks);
}

/// Draws options that are one field of the set-up each.
struct PlainOptions {
    const MatchSetup& setup;
    SetupRequests& requests;

    template <class Value>
    void operator()(const char* caption, Value MatchSetup::* field, std::vector<int> values,
                    const OptionLabels& words, std::string_view hint = {}) const {
        begin_option(tr(caption));
        if (const auto chosen =
                pick(caption, std::move(values), static_cast<int>(setup.*field), words)) {
            requests.change = [field, value = static_cast<Value>(*chosen)](MatchSetup& changed) {
                changed.*field = value;
            };
        }
        ui::hint(hint);
    }
};

void draw_map_options(const PlainOptions& option) {
    if (const auto& scenario = option.setup.scenario) {
        begin_option(tr("Scenario"));
        draw_reading(ui::one_line(tr(scenario->name.c_str())));
        ui::hint(scenario->description);
        begin_option(tr("Size"));
        draw_reading(tr("{} × {} tiles", scenario->width, scenario->height));
        return;
    }
    const std::array lands{tr("Open ground with scattered woods."),
                           tr("Clearings joined by tracks that a short wall can close."),
                           tr("Rivers part the teams, and the fight is for the fords."),
                           tr("Cliffs and passes."), tr("Walled towns round an open field.")};
    static_assert(std::tuple_size_v<decltype(lands)> == engine::kMapTypeIds.size());
    option(tr_noop("Map"), &MatchSetup::map, counting(0, lands.size()), listed(map_titles()),
           lands[static_cast<std::size_t>(option.setup.map)]);
    option(tr_noop("Size"), &MatchSetup::map_size, counting(0, engine::kMapSizeIds.size()),
           listed({tr("Small"), tr("Medium"), tr("Large")}));
}

void draw_victory_options(const PlainOptions& option) {
    const std::array ways{tr("The match goes on until you leave."),
                          tr("Destroy every enemy's town and army."),
                          tr("Build a wonder and keep it standing, or conquer."),
                          tr("Kill every enemy king, or conquer."),
                          tr("Have the best score at the time limit, or conquer.")};
    const int victory = static_cast<int>(option.setup.victory);
    begin_option(tr_in("rule", "Victory"));
    if (const auto chosen =
            pick("victory", counting(1, ways.size() - 1), victory,
                 listed({tr("None"), tr("Conquest"), tr("Wonder"), tr("Regicide"), tr("Score")}))) {
        option.requests.change = [way = static_cast<engine::Victory>(*chosen)](MatchSetup& setup) {
            set_victory(setup, way);
        };
    }
    ui::hint(ways[victory]);

    std::vector<int> limits = minutes_in_ticks({10, 15, 20, 30, 45, 60, 90, 120});
    if (option.setup.victory != engine::Victory::Score) {
        limits.insert(limits.begin(), 0);
    }
    option(tr_noop("Time limit"), &MatchSetup::time_limit_ticks, std::move(limits), span_in_words,
           tr("When the time is up, the best score wins."));
}

void draw_start_options(const PlainOptions& option, const engine::Rules& rules) {
    using engine::Resource;
    const engine::Resources& stock = rules.start.stockpiles[option.setup.stockpile].resources;
    option(tr_noop("Starting resources"), &MatchSetup::stockpile,
           counting(0, rules.start.stockpiles.size()), names_of(rules.start.stockpiles),
           tr("{} food, {} wood, {} gold and {} stone.", stock[Resource::Food],
              stock[Resource::Wood], stock[Resource::Gold], stock[Resource::Stone]));
    option(tr_noop("Starting age"), &MatchSetup::start_age, counting(1, rules.ages.size()),
           [&](int age) {
               return ui::one_line(tr(rules.age(static_cast<engine::Age>(age)).name.c_str()));
           });
    option(tr_noop("Treaty"), &MatchSetup::treaty_ticks, minutes_in_ticks({0, 5, 10, 15, 20, 30}),
           span_in_words, tr("Until it ends, nobody can be hurt."));
    option(tr_noop("Speed"), &MatchSetup::speed_percent, {50, 75, 100, 125, 150, 200, 300, 400},
           [](int percent) { return tr("×{:g}", percent / 100.0); });
}

int preset_behind(const MatchSetup& setup) {
    const int share = setup.units_per_seat();
    const bool preset = setup.max_units != engine::kDefaultMaxUnits &&
                        share * std::ssize(setup.seats) == setup.max_units &&
                        std::ranges::count(engine::kUnitsPerSeatPresets, share) > 0;
    return preset ? share : 0;
}

} // namespace

void OptionList::draw(const SetupView& view, SetupRequests& requests) {
    const MatchSetup& setup = view.plan.setup;
    const PlainOptions option{setup, requests};
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui::px(5), ui::px(3)});
    ImGui::BeginDisabled(!view.may_edit());
    if (ImGui::BeginTable("options", 2, ImGuiTableFlags_SizingStretchSame)) {
        draw_map_options(option);
        draw_seed(setup, requests);
        option(tr_noop("Revealed"), &MatchSetup::reveal, counting(0, engine::kRevealIds.size()),
               listed({tr("Nothing"), tr("The land"), tr("Everything")}),
               tr("What everyone sees from the start."));
        draw_victory_options(option);
        draw_start_options(option, *view.plan.rules);
        draw_unit_limit(view, requests);
        ImGui::EndTable();
    }
    ImGui::EndDisabled();
    ImGui::PopStyleVar();
}

void OptionList::draw_seed(const MatchSetup& setup, SetupRequests& requests) {
    constexpr float kSeedFieldWidth = 132;
    const auto sow = [&](std::uint64_t seed) {
        requests.change = [seed](MatchSetup& changed) { changed.seed = seed; };
    };
    begin_option(tr("Seed"));
    if (!typing_seed_) {
        seed_text_ = std::to_string(setup.seed);
    }
    ui::text_field("seed", seed_text_, {.width = kSeedFieldWidth, .max_bytes = kSeedDigits});
    typing_seed_ = ImGui::IsItemActive();
    std::uint64_t typed = 0;
    const char* const end = seed_text_.data() + seed_text_.size();
    const auto [stop, fault] = std::from_chars(seed_text_.data(), end, typed);
    if (fault != std::errc{} || stop != end) {
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ui::Tooltip tooltip{Point{corner.x, corner.y}};
        ui::label(tr("A seed is a whole number."), {.font = Font::Small, .colour = ui::kBad});
    } else if (typed != setup.seed) {
        sow(typed);
    }
    ImGui::SameLine();
    if (ui::button(tr("New"), {.height = 30})) {
        sow(fresh_seed());
    }
}

void OptionList::draw_unit_limit(const SetupView& view, SetupRequests& requests) {
    const MatchSetup& setup = view.plan.setup;
    if (!units_a_seat_ || !view.may_edit()) {
        // A host's `--max-units` is for the whole map, even where it happens to equal a preset.
        units_a_seat_ = view.networked && view.may_edit() ? 0 : preset_behind(setup);
    }
    const int seats = static_cast<int>(setup.seats.size());
    const int on_the_map = *units_a_seat_ == 0 ? setup.max_units : engine::kDefaultMaxUnits;
    std::vector<int> presets{0};
    std::ranges::copy(engine::kUnitsPerSeatPresets, std::back_inserter(presets));

    begin_option(tr("Unit limit"));
    const auto chosen = pick("unit limit", std::move(presets), *units_a_seat_, [&](int share) {
        return share == 0 ? tr("{} on the map", on_the_map) : tr("{} a seat", share);
    });
    units_a_seat_ = chosen.value_or(*units_a_seat_);
    const int limit = *units_a_seat_ == 0 ? on_the_map : *units_a_seat_ * seats;
    if (limit != setup.max_units && !requests.change) {
        requests.change = [limit](MatchSetup& changed) { changed.max_units = limit; };
    }
    begin_option(tr("Each seat's share"));
    draw_reading(tr("{} of {} units", setup.units_per_seat(), setup.max_units));
}

} // namespace cohort::game
