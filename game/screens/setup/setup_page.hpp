#pragma once

#include "game/screens/forms.hpp"
#include "game/screens/setup/map_preview.hpp"
#include "game/screens/setup/option_list.hpp"

namespace cohort::game {

/// The strip along the foot of the page.
struct Footer {
    std::string_view back;
    std::string_view proceed; ///< Empty: there is no such button.
    bool can_proceed = true;
    bool urge = true; ///< Proceeding is what is wanted of the player now.
    std::string_view remark;
    bool alarming = false; ///< The remark is a refusal.
};

/// What solo set-up and the lobby have in common: seats, the map, the options and a footer.
class SetupPage {
public:
    [[nodiscard]] TableWishes draw(std::string_view title, const Table& table);

    /// The room under the seats, which the screen fills in its own way.
    [[nodiscard]] static Rect spare_room();
    [[nodiscard]] static FormChoice draw_footer(const Footer& footer);

private:
    MapPreview preview_;
    OptionList options_;
};

} // namespace cohort::game
