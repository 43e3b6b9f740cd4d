#pragma once

#include "tests/net/support/simulated_match.hpp"

namespace cohort::net {

struct Recovery {
    std::string failure; ///< What did not resume, if anything.
    bool died_out = false;
    bool astray = false; ///< A joiner could not have found the match, and gave up as it should.
};

/// Mends the network and runs until every process that is left plays or watches again. It does only
/// what players would: resumes a pause, votes where kicks are off, and continues alone where no
/// majority is left or a side `may_have_split` off.
[[nodiscard]] Recovery recover(SimulatedMatch& match, const MatchPlan& plan, bool may_have_split,
                               const std::function<void()>& after_step);

} // namespace cohort::net
