#pragma once

#include <span>
#include <string>
#include <string_view>

#include "net/lobby/people.hpp"

namespace cohort::net::lobby {

/// A tidy name for a newcomer in `seat`, numbered if it is already someone else's: "Ann (2)".
[[nodiscard]] std::string distinct_name(std::string_view wanted, Seat seat,
                                        std::span<const Person> others);

} // namespace cohort::net::lobby
