#pragma once

// What ImGui knows and its public interface does not tell. These only read.

namespace cohort::game::imgui {

/// Between `BeginDisabled(true)` and its end.
[[nodiscard]] bool in_disabled_block();
[[nodiscard]] bool in_tooltip();
/// How far below the top of the present line the text of its framed widgets lies.
[[nodiscard]] float text_baseline_offset();
/// The room for text from the cursor to where `PushTextWrapPos` said, or else to the panel's edge.
[[nodiscard]] float wrap_width();
/// Where the active text field has just drawn its caret.
[[nodiscard]] float caret_x();

} // namespace cohort::game::imgui
