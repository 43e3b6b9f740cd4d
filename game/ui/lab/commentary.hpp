#pragma once

#include "game/ui/lab/lab.hpp"
#include "game/ui/overlay/wording.hpp"

namespace cohort::game {

/// One stage in the life of the followed command.
struct TraceStep {
    std::string words;
    std::optional<net::Duration> after; ///< Since the click, once it has happened.
};

/// The followed command's life from click to execution, with what is still to come.
[[nodiscard]] std::vector<TraceStep> describe_trace(const Lab& lab, const Wording& wording);

/// Explains the most notable thing that is going on now, or has just happened.
[[nodiscard]] std::string commentary(const Lab& lab, const Wording& wording);

} // namespace cohort::game
