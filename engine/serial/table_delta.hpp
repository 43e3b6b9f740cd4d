#pragma once

#include "engine/serial/table.hpp"

#include <span>

// A table as bytes: what has changed since another, in a form that compresses well. Match files
// hold these bytes, so their meaning never changes. docs/internals/match-files.md describes them.

namespace cohort::engine::serial {

inline constexpr std::size_t kMaxTableCells = std::size_t{1} << 24;

[[nodiscard]] std::size_t count_cells(const Table& table);

/// `base` may be empty.
[[nodiscard]] std::vector<std::uint8_t> write_delta(const Table& table, const Table& base);

/// Turns the base into the table that the bytes stand for. They may be hostile: on false, `table`
/// is of no more use.
[[nodiscard]] bool apply_delta(std::span<const std::uint8_t> bytes, Table& table);

} // namespace cohort::engine::serial
