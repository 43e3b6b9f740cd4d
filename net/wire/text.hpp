#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cohort::net {

/// Someone's text as one trimmed line of valid UTF-8, cut between characters to `most_bytes`.
/// Control characters and invisible marks, which could steer a terminal or fake a name, go.
[[nodiscard]] std::string tidy_text(std::string_view text, std::size_t most_bytes);

} // namespace cohort::net
