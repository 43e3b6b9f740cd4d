#include "game/ui/hud/panels/chat_box.hpp"

#include <cmath>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {

void ChatBox::open(bool allies_only) {
    open_ = true;
    allies_only_ = allies_only;
    text_.clear();
}

void ChatBox::draw(const Hud& hud) {
    constexpr std::size_t kLongestLineBytes = 240;
    if (!open_) {
        return;
    }
    const Point size{ui::px(560), ui::px(50)};
    const ui::Panel panel{"chat",
                          {std::floor(hud.layout.selection.centre().x - size.x / 2),
                           hud.layout.commands.y - size.y, size.x, size.y},
                          {.padding = 10}};
    if (ui::button(allies_only_ ? tr("To allies") : tr("To all"),
                   {.width = 104, .height = 30, .chosen = allies_only_})) {
        change_audience();
    }
    ImGui::SameLine();
    if (ui::text_field("line", text_,
                       {.max_bytes = kLongestLineBytes,
                        .placeholder = tr("Enter sends, Tab chooses who hears, Esc closes"),
                        .keep_focus = true})) {
        if (text_.find_first_not_of(' ') != std::string::npos) {
            hud.match.chat(text_, allies_only_);
        }
        close();
    }
}

} // namespace cohort::game
