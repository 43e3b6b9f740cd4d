#pragma once

#include "game/ui/screens/setup/map_preview.hpp"
#include "game/ui/screens/setup/option_list.hpp"
#include "game/ui/screens/setup/script_picker.hpp"
#include "game/ui/widgets/forms.hpp"

namespace cohort::game {

/// The strip along the foot of the page.
struct Footer {
    std::string_view back;
    std::string_view proceed; ///< Empty: there is no such button.
    bool can_proceed = true;
    bool urge = true; ///< Proceeding is what is wanted of the player now.
    std::string_view remark;
    bool alarming = false;   ///< The remark is a refusal.
    std::string_view remedy; ///< A button beside the remark, if not empty.
};

/// What solo set-up and the lobby have in common: seats, the map, the options and a footer.
class SetupPage {
public:
    /// `scripts` are the paths of the player's own bots. It must outlive the page, which adds to
    /// it.
    explicit SetupPage(std::vector<std::string>& scripts) : scripts_{scripts} {}

    [[nodiscard]] SetupRequests draw(std::string_view title, SetupView view);
    /// A dialog is open over the page, and takes the keys.
    [[nodiscard]] bool covered() const { return picker_.has_value(); }

    /// The room under the seats, which the screen fills in its own way.
    [[nodiscard]] static Rect spare_room();
    [[nodiscard]] static FormChoice draw_footer(const Footer& footer,
                                                bool* remedy_pressed = nullptr);

private:
    void pick_script(SetupRequests& requests);

    std::vector<std::string>& scripts_;
    std::optional<ScriptPicker> picker_;
    std::uint8_t picking_for_ = 0;
    MapPreview preview_;
    OptionList options_;
};

} // namespace cohort::game
