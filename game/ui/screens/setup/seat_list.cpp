#include "game/ui/screens/setup/seat_list.hpp"

#include <algorithm>
#include <filesystem>

#include <imgui.h>

#include "engine/rules/rules.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/online/lobby/link_advice.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/ui/screens/setup/civilisation_card.hpp"
#include "game/ui/screens/setup/setup_edits.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kSquareWidth = 30;
constexpr float kCivilisationWidth = 132;
constexpr float kTeamWidth = 100;
constexpr float kHandicapWidth = 86;
constexpr float kPresenceWidth = 80;

float player_width(const SetupView& view) {
    return view.networked ? 170 : 270;
}

/// One seat, and what this player may do to it.
struct SeatRow {
    const SetupView& view;
    const engine::SeatSetup& seat;
    int number;
    const net::Person* person; ///< Null for a bot or an open seat.
    SetupRequests& requests;

    [[nodiscard]] bool own() const { return person != nullptr && person->id == view.you; }
    [[nodiscard]] bool may_choose() const { return own() && view.open_to_change(); }
    [[nodiscard]] bool bot() const { return seat.controller == engine::Controller::Bot; }

    template <class Value>
    void set(Value engine::SeatSetup::* field, Value value) const {
        requests.change = [field, value, colour = seat.colour](engine::MatchSetup& setup) {
            if (engine::SeatSetup* changed = seat_wearing(setup, colour)) {
                changed->*field = value;
            }
        };
    }
};

bool swatch(std::uint8_t colour, std::string_view text, bool enabled) {
    ImGui::PushID(colour);
    const bool pressed =
        ImGui::InvisibleButton("swatch", {ui::px(kSquareWidth), ImGui::GetFrameHeight()});
    ImGui::PopID();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const Rect rect = Rect::between({low.x, low.y}, {high.x, high.y});
    ui::fill(rect, ui::kShadow);
    ui::fill(ui::inset(rect, 2), player_colour(colour));
    ui::outline(rect, enabled && ImGui::IsItemHovered() ? ui::kGold : ui::kTrim);
    ui::draw_text(rect, text, {.font = Font::Bold, .align = ui::Align::Centre, .outlined = true});
    ui::hint(tr(kPlayerColours[colour].name));
    return pressed && enabled;
}

bool another_person_wears(const SeatRow& row, std::uint8_t colour) {
    return std::ranges::any_of(row.view.people, [&](const net::Person& person) {
        const auto number = static_cast<std::size_t>(net::number_of(person.seat));
        const auto& seats = row.view.plan.setup.seats;
        return &person != row.person && number > 0 && number <= seats.size() &&
               seats[number - 1].colour == colour;
    });
}

void draw_colour(const SeatRow& row) {
    const bool enabled = row.may_choose() || (row.view.may_edit() && row.person == nullptr);
    if (swatch(row.seat.colour, std::to_string(row.number), enabled)) {
        ImGui::OpenPopup("palette");
    }
    if (!ImGui::BeginPopup("palette")) {
        return;
    }
    for (std::size_t index = 0; index < kPlayerColours.size(); ++index) {
        const auto colour = static_cast<std::uint8_t>(index);
        if (another_person_wears(row, colour)) {
            continue;
        }
        if (swatch(colour, "", true)) {
            if (row.own()) {
                row.requests.own_seat = SeatChoice{.colour = colour};
            } else {
                row.requests.change = [colour, old = row.seat.colour](engine::MatchSetup& setup) {
                    swap_colours(setup, old, colour);
                };
            }
            ImGui::CloseCurrentPopup();
        }
        ImGui::SameLine();
    }
    ImGui::EndPopup();
}

void draw_cell(std::string_view text, float width, const ui::TextStyle& style) {
    ui::draw_text(ui::reserve(ui::px(width), ImGui::GetFrameHeight()), ui::one_line(text), style);
    if (ui::text_width(text, style.font) > ui::px(width)) {
        ui::hint(ui::one_line(text));
    }
}

/// The levels, then the player's own scripts, then the way to another.
void draw_bot_choice(const SeatRow& row, float width) {
    std::vector<std::string> names{tr("Easy bot"), tr("Normal bot"), tr("Hard bot"),
                                   tr("Idle bot")};
    const int levels = static_cast<int>(kBotLevels.size());
    for (const std::string& path : row.view.scripts) {
        names.push_back(ui::one_line(to_utf8(to_path(path).filename())));
    }
    const int listed = static_cast<int>(names.size());
    const std::string own = ui::one_line(row.seat.bot);
    auto present = std::ranges::find(kBotLevels, row.seat.bot) - kBotLevels.begin();
    if (present == levels) {
        present = std::find(names.begin() + levels, names.end(), own) - names.begin();
    }
    if (present == listed) {
        names.push_back(own);
    }
    names.emplace_back(tr("Your own script…"));

    int chosen = static_cast<int>(present);
    ImGui::BeginDisabled(!row.view.may_edit());
    const bool changed = ui::combo("level", names, chosen, width);
    ImGui::EndDisabled();
    const std::uint8_t colour = row.seat.colour;
    if (changed && chosen < levels) {
        row.requests.change = [chosen, colour](engine::MatchSetup& setup) {
            set_bot(setup, colour, {std::string{kBotLevels[chosen]}});
        };
    } else if (changed) {
        row.requests.script = {colour, chosen < listed ? row.view.scripts[chosen - levels] : ""};
    }
}

void draw_player(const SeatRow& row) {
    const float width = player_width(row.view);
    if (!row.bot()) {
        const Pixel colour = row.own() ? ui::kGold : row.person != nullptr ? ui::kText : ui::kFaint;
        draw_cell(row.seat.name, width, {.font = Font::Bold, .colour = colour});
        return;
    }
    draw_bot_choice(row, width);
}

void draw_civilisation(const SeatRow& row) {
    const engine::Rules& rules = *row.view.plan.rules;
    // In a scenario nothing is drawn by lot.
    const bool plain = row.view.plan.setup.scenario.has_value();
    const auto id_at = [](int at) {
        return at < 0 ? engine::CivilisationId{} : engine::CivilisationId::at(at);
    };
    const engine::CivilisationId present = row.seat.civilisation;
    ImGui::BeginDisabled(!row.may_choose() && !(row.view.may_edit() && row.person == nullptr));
    const auto chosen = pick(
        "civilisation", counting(-1, rules.civilisations.size() + 1), present ? present.index : -1,
        [&](int at) {
            return at < 0 && plain ? std::string{tr("None")} : civilisation_name(rules, id_at(at));
        },
        kCivilisationWidth);
    ImGui::EndDisabled();
    if ((present || !plain) && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        const ui::Tooltip tooltip;
        ui::label(civilisation_name(rules, present), {.font = Font::Bold, .colour = ui::kGold});
        draw_civilisation_card(rules, present);
    }
    if (chosen && row.own()) {
        row.requests.own_seat = SeatChoice{.civilisation = id_at(*chosen)};
    } else if (chosen) {
        row.set(&engine::SeatSetup::civilisation, id_at(*chosen));
    }
}

void draw_team(const SeatRow& row) {
    ImGui::BeginDisabled(!row.may_choose() && !row.view.may_edit());
    const auto chosen = pick(
        "team", counting(0, engine::kMaxSeats + 1), row.seat.team,
        [](int team) { return team == 0 ? std::string{tr("Alone")} : tr("Team {}", team); },
        kTeamWidth);
    ImGui::EndDisabled();
    if (chosen && row.own()) {
        row.requests.own_seat = SeatChoice{.team = static_cast<std::uint8_t>(*chosen)};
    } else if (chosen) {
        row.set(&engine::SeatSetup::team, static_cast<std::uint8_t>(*chosen));
    }
}

void draw_handicap(const SeatRow& row) {
    ImGui::BeginDisabled(!row.view.may_edit());
    const auto chosen = pick(
        "handicap", {50, 75, 90, 100, 110, 125, 150, 175, 200}, row.seat.handicap_percent,
        [](int percent) { return tr("{}%", percent); }, kHandicapWidth);
    ImGui::EndDisabled();
    ui::hint(tr("How fast this seat gathers, builds, trains and researches. Everyone sees it."));
    if (chosen) {
        row.set(&engine::SeatSetup::handicap_percent, std::int32_t{*chosen});
    }
}

void draw_presence(const net::Person* person) {
    const Rect rect = ui::reserve(ui::px(kPresenceWidth), ImGui::GetFrameHeight());
    if (person == nullptr) {
        return;
    }
    const bool host = person->id == net::kHostId;
    const float side = ui::px(20);
    if (person->seat != net::Seat::None) {
        const bool ready = host || person->ready;
        ui::draw_glyph({rect.x, rect.y, side, rect.height}, ready ? "check" : "hourglass");
        ui::hint(ready ? tr("Ready") : tr("Not ready yet"));
    }
    if (person->loss_percent > 0) {
        ui::hint(tr("{}% of datagrams are lost.", person->loss_percent));
    }
    ui::draw_text({rect.x + side + ui::px(4), rect.y, rect.width - side - ui::px(4), rect.height},
                  host ? std::string{tr("Host")} : tr("{} ms", person->ping_ms),
                  {.font = Font::Small, .colour = has_bad_link(*person) ? ui::kBad : ui::kFaint});
}

bool dismiss_button(const char* hint) {
    ImGui::SameLine();
    const bool pressed = ui::button("×", {.width = kSquareWidth, .height = kSquareWidth});
    ui::hint(hint);
    return pressed;
}

void offer_kick(const SetupView& view, const net::Person& person, SetupRequests& requests) {
    if (view.in_charge && person.id != view.you && dismiss_button(tr("Kick from the lobby"))) {
        requests.kick = person.id;
    }
}

void draw_seat(const SeatRow& row) {
    draw_colour(row);
    for (const auto draw : {draw_player, draw_civilisation, draw_team, draw_handicap}) {
        ImGui::SameLine();
        draw(row);
    }
    if (row.view.networked) {
        ImGui::SameLine();
        draw_presence(row.person);
    }
    if (row.person != nullptr) {
        offer_kick(row.view, *row.person, row.requests);
    } else if (row.bot() && row.view.may_edit() && !row.view.plan.setup.scenario &&
               dismiss_button(tr("Remove this bot"))) {
        row.requests.change = [colour = row.seat.colour](engine::MatchSetup& setup) {
            unseat_bot(setup, colour);
        };
    }
}

void draw_spectator(const SetupView& view, const net::Person& person, SetupRequests& requests) {
    const auto cell = [](std::string_view text, float width, const ui::TextStyle& style) {
        draw_cell(text, width, style);
        ImGui::SameLine();
    };
    cell("", kSquareWidth, {});
    cell(person.name, player_width(view),
         {.font = Font::Bold, .colour = person.id == view.you ? ui::kGold : ui::kText});
    cell(tr("Watching"), kCivilisationWidth, {.colour = ui::kFaint});
    cell("", kTeamWidth, {});
    cell("", kHandicapWidth, {});
    draw_presence(&person);
    offer_kick(view, person, requests);
}

void draw_column_titles(const SetupView& view) {
    const auto title = [](const char* text, float width) {
        ui::draw_text(ui::reserve(ui::px(width), ui::px(17)), text,
                      {.font = Font::Small, .colour = ui::kFaint});
        ImGui::SameLine();
    };
    title("", kSquareWidth);
    title(tr("Player"), player_width(view));
    title(tr("Civilisation"), kCivilisationWidth);
    title(tr("Team"), kTeamWidth);
    title(tr("Handicap"), kHandicapWidth);
    ImGui::NewLine();
}

} // namespace

void draw_seat_list(const SetupView& view, SetupRequests& requests) {
    const engine::MatchSetup& setup = view.plan.setup;
    draw_column_titles(view);
    ImGui::BeginChild("seats");
    int number = 0;
    for (const engine::SeatSetup& seat : setup.seats) {
        const auto person =
            std::ranges::find(view.people, net::seat_at(++number), &net::Person::seat);
        ImGui::PushID(number);
        draw_seat({view, seat, number, person == view.people.end() ? nullptr : &*person, requests});
        ImGui::PopID();
    }
    if (view.may_edit() && !setup.scenario && setup.seats.size() < kPlayerColours.size()) {
        ui::caption("", kSquareWidth);
        if (ui::button(tr("Add a bot"), {.width = player_width(view), .height = kSquareWidth})) {
            requests.change = seat_bot;
        }
    }
    for (const net::Person& person : view.people) {
        if (person.seat == net::Seat::None) {
            ImGui::PushID(++number);
            draw_spectator(view, person, requests);
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

} // namespace cohort::game
