#include "game/ui/hud/dialogs/saving.hpp"

#include <imgui.h>

#include "game/base/files/folders.hpp"
#include "game/base/text/calendar.hpp"
#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/records/catalogue.hpp"
#include "game/records/match_lock.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

constexpr float kSuccessSeconds = 3;
constexpr float kFailureSeconds = 10;

std::string trimmed_name(const std::string& typed) {
    const std::string name = ui::one_line(typed);
    const std::size_t first = name.find_first_not_of(' ');
    return first == std::string::npos ? ""
                                      : name.substr(first, name.find_last_not_of(' ') + 1 - first);
}

} // namespace

void Saving::open(const Hud& hud, bool then_leave) {
    then_leave_ = then_leave;
    just_opened_ = true;
    saved_ = false;
    outcome_until_s_ = std::min(outcome_until_s_, hud.now_s);
    earlier_names_ = find_save_names(data_folder());
    if (trimmed_name(name_).empty()) {
        name_ = local_time_text(std::chrono::system_clock::now(), "%Y-%m-%d %H.%M");
    }
}

void Saving::draw_earlier_names() {
    if (earlier_names_.empty()) {
        return;
    }
    const ui::Scroller list{"earlier saves", ui::px(130)};
    for (std::size_t index = 0; index < earlier_names_.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (ui::list_row(ui::one_line(earlier_names_[index]))) {
            name_ = earlier_names_[index];
        }
        ImGui::PopID();
    }
}

Saving::Choice Saving::draw_dialog(const Hud& hud) {
    if (saved_) {
        return then_leave_ ? Choice::Leave : Choice::Close;
    }
    const ui::Dialog dialog{
        "save", then_leave_ ? tr("Save and quit") : tr("Save the match"), {.width = 480}};
    const bool entered = ui::text_field("save name", name_,
                                        {.max_bytes = kLongestSaveName,
                                         .placeholder = tr("A name for this save"),
                                         .take_focus = std::exchange(just_opened_, false)});
    draw_earlier_names();
    const std::string name = trimmed_name(name_);
    const std::filesystem::path file = save_file(data_folder(), name);
    std::error_code error;
    const bool taken = !name.empty() && !pending_.valid() && std::filesystem::exists(file, error);
    if (taken) {
        ui::paragraph(tr("This replaces the save of that name."),
                      {.font = Font::Small, .colour = ui::kGold});
    } else {
        ui::paragraph(hud.match.networked()
                          ? tr("Host it again later: the others need no file, and get their seats "
                               "back.")
                          : tr("Named saves are kept until you delete them."),
                      {.font = Font::Small, .colour = ui::kFaint});
    }
    const float width = ui::share_of_row(then_leave_ ? 3 : 2);
    const bool possible = !name.empty() && !pending_.valid();
    if ((ui::button(taken ? tr("Replace") : tr("Save"),
                    {.width = width, .primary = true, .enabled = possible}) ||
         entered) &&
        possible) {
        save(hud, file, name);
    }
    ImGui::SameLine();
    if (then_leave_) {
        if (ui::button(tr("Just quit"), {.width = width})) {
            return Choice::Leave;
        }
        ImGui::SameLine();
    }
    return ui::button(tr("Cancel")) ? Choice::Close : Choice::Stay;
}

void Saving::save(const Hud& hud, const std::filesystem::path& file, std::string name) {
    const auto promise = std::make_shared<std::promise<Result<>>>();
    pending_ = promise->get_future();
    pending_name_ = std::move(name);
    hud.match.save(file, [promise](const Result<>& result) { promise->set_value(result); });
}

void Saving::quick_save(const Hud& hud) {
    if (hud.match.can_save() && !pending_.valid()) {
        save(hud, quick_save_file(data_folder()), tr("Quick save"));
    }
}

std::optional<Plan> Saving::quick_load(const Hud& hud) {
    const std::filesystem::path file = quick_save_file(data_folder());
    if (hud.match.networked()) {
        tell(hud, tr("To load a network match, leave it and host it from Saves and replays."),
             true);
    } else if (pending_.valid()) {
        tell(hud, tr("The match is still being saved."), true);
    } else if (std::error_code error; !std::filesystem::exists(file, error)) {
        tell(hud, tr("There is no quick save yet."), true);
    } else if (auto plan = open_unless_in_play(file, data_folder())
                               .and_then([](const SharedMatchFile& opened) {
                                   return load_match(opened);
                               })) {
        return std::move(*plan);
    } else {
        tell(hud, tr("The quick save could not be loaded: {}.", plan.error().message), true);
    }
    return std::nullopt;
}

void Saving::tell(const Hud& hud, std::string text, bool failure) {
    outcome_ = std::move(text);
    failed_ = failure;
    outcome_until_s_ = hud.now_s + (failure ? kFailureSeconds : kSuccessSeconds);
}

void Saving::draw_outcome(const Hud& hud) {
    if (pending_.valid() &&
        pending_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        const Result<> result = pending_.get();
        saved_ = result.has_value();
        tell(hud,
             saved_ ? tr("Saved as “{}”.", pending_name_)
                    : tr("The match could not be saved: {}.", result.error().message),
             !saved_);
    }
    if (hud.now_s >= outcome_until_s_) {
        return;
    }
    const float room = ui::px(620);
    const float wanted = ui::text_width(outcome_, Font::Bold) + ui::px(36);
    const Point size{std::min(wanted, room), ui::px(20) + ui::px(22) * std::ceil(wanted / room)};
    const ui::Panel panel{"saved",
                          {std::floor(hud.layout.viewport.centre().x - size.x / 2),
                           hud.layout.viewport.y + ui::px(60), size.x, size.y},
                          {.padding = 10, .takes_mouse = false, .in_front = true}};
    ui::paragraph(
        outcome_,
        {.font = Font::Bold, .colour = failed_ ? ui::kBad : ui::kGood, .align = ui::Align::Centre});
}

} // namespace cohort::game
