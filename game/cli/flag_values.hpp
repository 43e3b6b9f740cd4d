#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "game/cli/command_line.hpp"

// Readers of flags' values. An error says what was expected; the caller adds which flag it was.

namespace cohort::game {

[[nodiscard]] Result<std::int64_t> read_whole(std::string_view text, std::int64_t least,
                                              std::int64_t most);
[[nodiscard]] Result<std::uint64_t> read_seed(std::string_view text);
[[nodiscard]] Result<double> read_number(std::string_view text, double least, double most);
/// A reading of the game clock, in seconds.
[[nodiscard]] Result<engine::Tick> read_game_time(std::string_view text);
/// The place of `text` among `choices`.
[[nodiscard]] Result<std::size_t> read_choice(std::string_view text,
                                              std::span<const std::string_view> choices);
/// Items between commas, none of them empty.
[[nodiscard]] Result<std::vector<std::string>> read_list(std::string_view text);
/// "1280x720".
[[nodiscard]] Result<std::pair<int, int>> read_window_size(std::string_view text);
/// "delay=50,jitter=5,loss=2,desync=30", or any of its parts.
[[nodiscard]] Result<FaultFlags> read_faults(std::string_view text);

} // namespace cohort::game
