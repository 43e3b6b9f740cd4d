#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the screens outside a match share, on top of the theme's widgets.

namespace cohort::game {

inline constexpr float kFormCaptionWidth = 100;

/// Enter and Escape, unless they were meant for a text field or an open list.
[[nodiscard]] bool enter_pressed();
[[nodiscard]] bool escape_pressed();

/// What the player calls each generated map, in the order of `engine::MapType`.
[[nodiscard]] std::vector<std::string> map_titles();

/// A drop-down list of numbers, each shown in words. The present one is listed even if it is not
/// among `values`, as a flag may have set it. Returns the player's new choice.
[[nodiscard]] std::optional<int> pick(const char* id, std::vector<int> values, int present,
                                      const std::function<std::string(int)>& words,
                                      float width = 0);

/// The numbers from `first` on, `count` of them.
[[nodiscard]] std::vector<int> counting(int first, std::size_t count);

void name_field(std::string& name, bool& entered);
void password_field(std::string& password, const char* placeholder, bool& entered,
                    bool take_focus = false);

enum class FormChoice { Stay, Back, Proceed };

/// The two buttons that end a form. `entered` is whether Enter was pressed in one of its fields.
[[nodiscard]] FormChoice form_buttons(std::string_view proceed, bool entered);

} // namespace cohort::game
