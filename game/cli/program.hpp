#pragma once

#include <string>
#include <vector>

#include "game/cli/probes.hpp"

namespace cohort::game {

/// The whole program, given the words after its name. Returns the exit status.
[[nodiscard]] int run_program(std::vector<std::string> words, const Probes& probes = {});

} // namespace cohort::game
