#pragma once

#include "game/online/ways_in.hpp"
#include "game/screens/forms.hpp"

namespace cohort::game {

/// Asks where to go. It proceeds only with a target that can be read.
class JoinForm {
public:
    [[nodiscard]] FormChoice draw(Visitor& visitor, Joining& joining);

private:
    std::string problem_;
    bool focus_target_ = true;
};

/// Shown until the host answers. True if the player gives up.
[[nodiscard]] bool draw_connecting(std::string_view address, double waited_seconds);

} // namespace cohort::game
