#pragma once

#include "tests/net/support/simulated_match.hpp"

namespace cohort::net {

/// What went wrong in a match that has settled, or nothing. It checks that:
/// - the members of one match id all ran the same turns;
/// - whoever ran other turns did so only from a kick on, and was told so if it was told at all;
/// - no command ran twice, and each that a member gave since it last joined ran, in order.
[[nodiscard]] std::string find_breach(SimulatedMatch& match);

/// One line on where each running process stands, for following a seed.
[[nodiscard]] std::string describe_processes(SimulatedMatch& match);

} // namespace cohort::net
