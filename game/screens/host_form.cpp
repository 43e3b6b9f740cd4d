#include "game/screens/host_form.hpp"

#include "game/online/ways_in.hpp"
#include "game/support/text.hpp"
#include "game/widgets/controls.hpp"
#include "game/widgets/panels.hpp"

namespace cohort::game {

FormChoice draw_host_form(Visitor& visitor) {
    const ui::Dialog dialog{"host form", tr("Host a match"), {.width = 500}};
    bool entered = false;
    name_field(visitor.name, entered);
    password_field(visitor.password, tr("None: anyone may join"), entered);
    return form_buttons(tr("Open the lobby"), entered);
}

} // namespace cohort::game
