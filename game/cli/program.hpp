#pragma once

#include <string>
#include <vector>

namespace cohort::game {

/// The whole program, given the words after its name. Returns the exit status.
[[nodiscard]] int run_program(std::vector<std::string> words);

} // namespace cohort::game
