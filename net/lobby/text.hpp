#pragma once

#include "net/lobby/people.hpp"

#include <span>
#include <string_view>

namespace cohort::net::lobby {

/// Someone's text as one trimmed line of valid UTF-8, cut between characters to `most_bytes`.
/// Control characters and invisible marks, which could steer a terminal or fake a name, go.
[[nodiscard]] std::string tidy_text(std::string_view text, std::size_t most_bytes);

/// A tidy name for a newcomer in `seat`, numbered if it is already someone else's: "Ann (2)".
[[nodiscard]] std::string distinct_name(std::string_view wanted, Seat seat,
                                        std::span<const Person> others);

} // namespace cohort::net::lobby
