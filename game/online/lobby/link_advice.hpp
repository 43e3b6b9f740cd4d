#pragma once

#include <span>

#include "net/lobby/people.hpp"

namespace cohort::game {

/// Whether a link to the host would make a mesh stall, or lengthen everyone's turns by much.
[[nodiscard]] bool has_bad_link(const net::Person& person);

/// A player with a bad link, where a star would help: another guest has a good one, so the fault
/// is not the host's. Null if there is none.
[[nodiscard]] const net::Person* weak_link(std::span<const net::Person> people);

} // namespace cohort::game
