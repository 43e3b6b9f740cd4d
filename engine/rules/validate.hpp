#pragma once

#include <optional>
#include <string>

namespace cohort::engine {

struct MatchSetup;
struct Rules;

/// What is wrong with rules that came as bytes, if anything. Rules that pass have every index in
/// range and every number within its limits, and the simulation checks neither again.
[[nodiscard]] std::optional<std::string> find_fault(const Rules& rules);

/// The same for a set-up and its scenario, given sound rules.
[[nodiscard]] std::optional<std::string> find_fault(const MatchSetup& setup, const Rules& rules);

} // namespace cohort::engine
