#pragma once

namespace cohort::game::ui {

/// Call just after an ImGui text field. While the field is active this tells the input method where
/// its caret is, and shows there what is being composed.
void show_composition();

} // namespace cohort::game::ui
