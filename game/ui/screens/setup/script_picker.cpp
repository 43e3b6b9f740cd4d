#include "game/ui/screens/setup/script_picker.hpp"

#include <algorithm>
#include <utility>

#include <imgui.h>

#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostListedItems = 5000;
constexpr std::size_t kLongestTypedPath = 4096;

} // namespace

ScriptPicker::ScriptPicker(const std::filesystem::path& folder) {
    std::error_code error;
    enter(std::filesystem::is_directory(folder, error) ? folder
                                                       : std::filesystem::current_path(error));
}

void ScriptPicker::enter(const std::filesystem::path& folder) {
    std::error_code error;
    std::vector<Item> items;
    for (std::filesystem::directory_iterator entry{folder, error};
         !error && entry != std::filesystem::directory_iterator{} &&
         items.size() < kMostListedItems;
         entry.increment(error)) {
        std::error_code ignored;
        const std::filesystem::path& path = entry->path();
        const bool is_folder = entry->is_directory(ignored);
        if (!to_utf8(path.filename()).starts_with('.') &&
            (is_folder || path.extension() == ".lua")) {
            items.push_back({path, is_folder});
        }
    }
    if (error) {
        problem_ = tr("cannot read {}: {}", to_utf8(folder), error.message());
        return;
    }
    std::ranges::sort(items, {}, [](const Item& item) { return std::tie(item.folder, item.path); });
    items_ = std::move(items);
    folder_ = folder.has_filename() ? folder : folder.parent_path();
    typed_ = to_utf8((folder_ / ""));
    problem_.clear();
}

bool ScriptPicker::open(const std::filesystem::path& path) {
    const std::filesystem::path whole = (folder_ / path).lexically_normal();
    std::error_code error;
    if (std::filesystem::is_directory(whole, error)) {
        enter(whole);
        return false;
    }
    Result<BotScript> script =
        whole.extension() == ".lua"
            ? find_bot(to_utf8(whole))
            : fail(tr("{} is neither a folder nor a .lua file", to_utf8(whole)));
    if (!script) {
        problem_ = script.error().message;
        return false;
    }
    chosen_ = whole;
    script_ = std::move(*script);
    return true;
}

std::optional<std::filesystem::path> ScriptPicker::draw_items() const {
    std::optional<std::filesystem::path> clicked;
    const ui::Scroller list{"files", ui::px(300)};
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(items_.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Item& item = items_[index];
            const std::string name = ui::one_line(to_utf8(item.path.filename()));
            ImGui::PushID(index);
            if (ui::list_row(item.folder ? name + "/" : name,
                             {.colour = item.folder ? ui::kText : ui::kGold})) {
                clicked = item.path;
            }
            ImGui::PopID();
        }
    }
    if (items_.empty()) {
        ui::label(tr("There are no scripts or folders here."), {.colour = ui::kFaint});
    }
    return clicked;
}

FormChoice ScriptPicker::draw() {
    const ui::Dialog dialog{"script picker", tr("Choose a bot's script"), {.width = 680}};
    std::optional<std::filesystem::path> wanted;
    if (ui::button(tr("Up"), {.width = 70, .height = 30, .enabled = folder_.has_relative_path()})) {
        wanted = folder_.parent_path();
    }
    ImGui::SameLine();
    if (ui::text_field(
            "path", typed_,
            {.max_bytes = kLongestTypedPath, .take_focus = std::exchange(focus_path_, false)})) {
        wanted = to_path(typed_);
    }
    if (auto clicked = draw_items()) {
        wanted = std::move(clicked);
    }
    if (problem_.empty()) {
        ui::paragraph(
            tr("A bot is a .lua file that defines think(view, orders). Click one, or type "
               "its path and press Enter."),
            {.font = Font::Small, .colour = ui::kFaint});
    } else {
        ui::paragraph(as_sentence(problem_), {.font = Font::Small, .colour = ui::kBad});
    }
    // The field has the keyboard nearly always, so Escape must count there too.
    if (ui::button(tr("Cancel")) ||
        ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false)) {
        return FormChoice::Back;
    }
    focus_path_ |= wanted.has_value();
    return wanted && open(*wanted) ? FormChoice::Proceed : FormChoice::Stay;
}

} // namespace cohort::game
