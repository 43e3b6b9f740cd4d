#include "game/ui/viewer/file_browser.hpp"

#include <array>

#include <imgui.h>

#include "engine/rules/setup.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/calendar.hpp"
#include "game/base/text/text.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"

namespace cohort::game {
namespace {

using Action = FileBrowser::Choice::Action;

constexpr Point kBrowserUnits{1120, 650};
constexpr float kListRowUnits = 28;
/// By `FileBrowser::Column`.
constexpr std::array<float, 6> kColumnUnits{150, 170, 310, 130, 80, 215};
using RowTexts = std::array<std::string, kColumnUnits.size()>;

std::string names_of(const CatalogueEntry& listing, bool winners_only) {
    std::string names;
    for (const CatalogueEntry::Player& player : listing.players) {
        if (player.won || !winners_only) {
            names += (names.empty() ? "" : tr(", ")) + ui::one_line(player.name);
        }
    }
    return names;
}

std::string map_of(const CatalogueEntry& listing) {
    if (listing.map) {
        return map_titles().at(*listing.map);
    }
    return listing.scenario.empty() ? tr("Scenario") : ui::one_line(tr(listing.scenario.c_str()));
}

std::string result_of(const CatalogueEntry& listing) {
    if (!listing.decided) {
        return listing.running ? tr("Being played") : tr("Unfinished");
    }
    const std::string winners = names_of(listing, true);
    return winners.empty() ? tr("Nobody won") : tr("{} won", winners);
}

std::string name_of(const CatalogueEntry& listing) {
    if (!listing.name.empty()) {
        return ui::one_line(listing.name);
    }
    const std::array pools{tr("Automatic"), tr("Played by a bot"), tr("Headless")};
    return pools.at(static_cast<std::size_t>(listing.pool));
}

RowTexts cells_of(const CatalogueEntry& listing) {
    const std::string date = local_time_text(listing.date);
    const std::string name = name_of(listing);
    if (!listing.fault.empty()) {
        return {date, name, "", "", "", listing.in_play ? tr("Being played") : tr("Does not open")};
    }
    return {date,
            name,
            names_of(listing, false),
            map_of(listing),
            ui::clock_text(listing.length / engine::kTicksPerSecond),
            result_of(listing)};
}

bool mentions(const CatalogueEntry& listing, std::string_view sought) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    };
    return sought.empty() || std::ranges::any_of(cells_of(listing), [&](const std::string& cell) {
               return !std::ranges::search(cell, sought, {}, lower, lower).empty();
           });
}

void draw_cells(Rect row, const CatalogueEntry& listing) {
    const RowTexts cells = cells_of(listing);
    for (std::size_t column = 0; column < cells.size(); ++column) {
        row.width = ui::px(kColumnUnits.at(column));
        Pixel colour = ui::kText;
        if (column == 1) {
            colour = listing.name.empty() ? ui::kFaint : ui::kGold;
        } else if (column + 1 == cells.size() && !listing.decided) {
            colour = listing.fault.empty() || listing.in_play ? ui::kFaint : ui::kBad;
        }
        ui::draw_text({row.x + ui::px(4), row.y, row.width - ui::px(12), row.height},
                      cells.at(column), {.colour = colour});
        row.x += row.width;
    }
}

} // namespace

FileBrowser::FileBrowser(std::filesystem::path data, JobRunner& jobs)
    : jobs_{jobs}, data_{std::move(data)} {
    refresh();
}

void FileBrowser::refresh() {
    reader_ = {};
    listings_.clear();
    arrivals_.clear();
    all_arrived_ = false;
    reading_ = true;
    files_.reset();
    files_read_ = 0;
    reader_ = jobs_.start(*this);
}

StepResult FileBrowser::step() {
    if (!files_) {
        files_ = find_match_files(data_);
    } else {
        CatalogueEntry listing = list_match_file(files_->at(files_read_++), data_);
        const std::scoped_lock lock{mutex_};
        arrivals_.push_back(std::move(listing));
    }
    const std::scoped_lock lock{mutex_};
    all_arrived_ = files_read_ == files_->size();
    return all_arrived_ ? StepResult::done() : StepResult::at_once();
}

void FileBrowser::collect() {
    const std::scoped_lock lock{mutex_};
    for (CatalogueEntry& listing : std::exchange(arrivals_, {})) {
        listings_.push_back(std::move(listing));
    }
    reading_ = !all_arrived_;
}

std::vector<const CatalogueEntry*> FileBrowser::shown() const {
    // Ties keep the order in which the files were last written.
    std::vector<std::tuple<std::int64_t, std::string, std::ptrdiff_t, const CatalogueEntry*>> keyed;
    for (const CatalogueEntry& listing : listings_) {
        if ((tab_ == 1 && listing.name.empty()) || (tab_ == 2 && !listing.name.empty()) ||
            !mentions(listing, sought_)) {
            continue;
        }
        const std::int64_t number = order_ == Column::Date ? listing.date.time_since_epoch().count()
                                    : order_ == Column::Length ? listing.length
                                                               : 0;
        keyed.emplace_back(number, cells_of(listing).at(static_cast<std::size_t>(order_)),
                           -std::ssize(keyed), &listing);
    }
    std::ranges::sort(keyed);
    std::vector<const CatalogueEntry*> rows;
    rows.reserve(keyed.size());
    for (const auto& entry : keyed) {
        rows.push_back(std::get<const CatalogueEntry*>(entry));
    }
    if (descending_) {
        std::ranges::reverse(rows);
    }
    return rows;
}

void FileBrowser::draw_headings() {
    const RowTexts titles{tr("Date"), tr("Name"),   tr("Players"),
                          tr("Map"),  tr("Length"), tr("Result")};
    for (std::size_t index = 0; index < titles.size(); ++index) {
        const auto column = static_cast<Column>(index);
        if (index > 0) {
            ImGui::SameLine(0, 0);
        }
        if (ui::button(titles.at(index),
                       {.width = index + 1 < titles.size() ? kColumnUnits.at(index) : 0,
                        .height = 26,
                        .chosen = column == order_,
                        .font = Font::Small})) {
            descending_ = column == order_ ? !descending_
                                           : column == Column::Date || column == Column::Length;
            order_ = column;
        }
    }
}

bool FileBrowser::draw_rows(const std::vector<const CatalogueEntry*>& rows, float height_px) {
    const ui::Scroller list{"match files", height_px};
    if (rows.empty() && !reading_) {
        ui::gap(40);
        ui::paragraph(listings_.empty()
                          ? tr("Nothing here yet. Every match that you play is recorded.")
                          : tr("No match fits."),
                      {.colour = ui::kFaint, .align = ui::Align::Centre});
    }
    const auto present = std::ranges::find(rows, chosen_, &CatalogueEntry::path);
    const int step = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_DownArrow)) ? 1
                     : ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_UpArrow)) ? -1
                                                                                 : 0;
    if (present != rows.end() && !deleting_) {
        const std::ptrdiff_t next =
            std::clamp<std::ptrdiff_t>(present - rows.begin() + step, 0, std::ssize(rows) - 1);
        chosen_ = rows[static_cast<std::size_t>(next)]->path;
    } else if (present == rows.end() && !rows.empty() && !reading_) {
        chosen_ = rows.front()->path;
    }
    bool opened = false;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const CatalogueEntry& listing = *rows[index];
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const Rect row{corner.x, corner.y, ImGui::GetContentRegionAvail().x, ui::px(kListRowUnits)};
        ImGui::PushID(static_cast<int>(index));
        ImGui::InvisibleButton("row", {row.width, row.height});
        ImGui::PopID();
        if (ImGui::IsItemClicked()) {
            chosen_ = listing.path;
            problem_.clear();
            opened = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        }
        if (listing.path == chosen_ && step != 0) {
            ImGui::SetScrollHereY();
        }
        if (ImGui::IsItemVisible()) {
            if (listing.path == chosen_ || ImGui::IsItemHovered()) {
                ui::fill(row, ui::faded(ui::kTrim, listing.path == chosen_ ? 0.45F : 0.2F));
            }
            draw_cells(row, listing);
        }
    }
    return opened;
}

void FileBrowser::draw_details(const CatalogueEntry* chosen) const {
    const Rect rect = ui::reserve(0, ui::px(46));
    Rect line{rect.x, rect.y, rect.width, rect.height / 2};
    if (chosen == nullptr) {
        if (reading_) {
            ui::draw_text(line, tr("Reading the files…"), {.colour = ui::kFaint});
        }
        return;
    }
    for (const CatalogueEntry::Player& player : chosen->players) {
        const std::string name = ui::one_line(player.name);
        line.width = std::min(ui::text_width(name, Font::Bold) + ui::px(16),
                              rect.width / static_cast<float>(chosen->players.size()));
        ui::draw_text(line, name,
                      {.font = Font::Bold, .colour = ui::legible(player_colour(player.colour))});
        line.x += line.width;
    }
    const std::string& trouble = !problem_.empty()        ? problem_
                                 : !chosen->fault.empty() ? chosen->fault
                                                          : chosen->warning;
    ui::draw_text({rect.x, rect.y + line.height, rect.width, line.height},
                  ui::one_line(trouble.empty() ? to_utf8(chosen->path) : as_sentence(trouble)),
                  {.font = Font::Small, .colour = trouble.empty() ? ui::kFaint : ui::kBad});
}

Action FileBrowser::draw_buttons(const CatalogueEntry* chosen) {
    const bool opens = chosen != nullptr && chosen->fault.empty();
    const bool goes_on = opens && !chosen->decided;
    const float width = ui::share_of_row(6);
    Action action = Action::Stay;
    const auto offer = [&](const char* text, bool enabled, std::string_view hint,
                           bool primary = false) {
        const bool pressed =
            ui::button(text, {.width = width, .primary = primary, .enabled = enabled});
        ui::hint(hint);
        ImGui::SameLine();
        return pressed;
    };
    action = offer(tr("Back"), true, "") ? Action::Back : action;
    deleting_ |= offer(tr("Delete"), chosen != nullptr && !chosen->running, "");
    if (offer(tr("Keep"), opens && chosen->name.empty(),
              tr("Copy it to your named saves. Of automatic files, only the last {} are kept.",
                 kMostAutomaticFiles))) {
        const std::string name = local_time_text(chosen->date, "%Y-%m-%d %H.%M.%S");
        if (const auto kept = keep_as_save(chosen->path, data_, name)) {
            chosen_ = *kept;
            tab_ = tab_ == 2 ? 1 : tab_;
            stale_ = true;
        } else {
            problem_ = kept.error().message;
        }
    }
    action = offer(tr("Host"), goes_on,
                   tr("Open a lobby for this match. The others need no file, and get their old "
                      "seats."))
                 ? Action::Host
                 : action;
    action = offer(tr("Play on"), goes_on, tr("Go on from its end, against bots."),
                   goes_on && chosen->playable)
                 ? Action::Play
                 : action;
    return offer(tr("Watch"), opens, tr("The replay. You can take over any seat at any moment."),
                 opens && !chosen->playable)
               ? Action::Watch
               : action;
}

void FileBrowser::confirm_deletion(const CatalogueEntry& chosen) {
    const ui::Dialog dialog{"delete file", tr("Delete this match?")};
    ui::paragraph(summary_of(chosen), {.align = ui::Align::Centre});
    ui::gap();
    if (ui::button(tr("Delete for good"), {.width = ui::share_of_row(2)})) {
        std::error_code error;
        std::filesystem::remove(chosen.path, error);
        problem_ = error ? tr("it could not be deleted: {}", error.message()) : "";
        stale_ = true;
        deleting_ = false;
    }
    ImGui::SameLine();
    deleting_ &= !ui::button(tr("Cancel"), {.primary = true}) && !escape_pressed();
}

FileBrowser::Choice FileBrowser::draw() {
    if (std::exchange(stale_, false)) {
        refresh();
    }
    collect();
    const std::vector<const CatalogueEntry*> rows = shown();
    const CatalogueEntry* chosen = nullptr;
    Action action = Action::Stay;
    {
        const ImVec2 window = ImGui::GetIO().DisplaySize;
        const Point size{ui::px(kBrowserUnits.x), ui::px(kBrowserUnits.y)};
        const ui::Panel panel{"browser",
                              {std::floor((window.x - size.x) / 2),
                               std::floor((window.y - size.y) / 2), size.x, size.y},
                              {.padding = 20}};
        ui::heading(tr("Saves and replays"));
        ui::text_field("search", sought_,
                       {.width = 400, .placeholder = tr("Search by player, map, name or date")});
        ImGui::SameLine();
        ui::tabs(std::array<std::string, 3>{tr("All"), tr("Named saves"), tr("Automatic files")},
                 tab_);
        draw_headings();
        bool opened = draw_rows(rows, ImGui::GetContentRegionAvail().y - ui::px(96));
        if (const auto found = std::ranges::find(rows, chosen_, &CatalogueEntry::path);
            found != rows.end()) {
            chosen = *found;
        }
        draw_details(chosen);
        action = draw_buttons(chosen);
        opened |= !deleting_ && enter_pressed();
        if (opened && chosen != nullptr && chosen->fault.empty()) {
            action = chosen->playable ? Action::Play : Action::Watch;
        }
    }
    if (deleting_ && chosen != nullptr) {
        confirm_deletion(*chosen);
    } else if (deleting_ = false; escape_pressed()) {
        action = Action::Back;
    }
    return {action, chosen_};
}

std::string summary_of(const CatalogueEntry& listing) {
    if (!listing.fault.empty()) {
        return ui::one_line(to_utf8(listing.path.filename()));
    }
    return tr("{}: {}, at {}. Last played {}.", map_of(listing), names_of(listing, false),
              ui::clock_text(listing.length / engine::kTicksPerSecond),
              local_time_text(listing.date));
}

} // namespace cohort::game
