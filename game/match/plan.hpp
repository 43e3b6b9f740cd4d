#pragma once

#include <memory>

#include "engine/rules/setup.hpp"
#include "game/support/result.hpp"
#include "net/wire/bytes.hpp"

namespace cohort::game {

/// All that decides a starting world. A host sends it to everyone who joins.
struct Plan {
    std::shared_ptr<const engine::Rules> rules;
    engine::MatchSetup setup;
};

/// Refuses a plan that the simulation could not run, and says why.
[[nodiscard]] Result<> check(const Plan& plan);

[[nodiscard]] net::Bytes encode(const Plan& plan);
/// The bytes may be hostile. What comes back has passed `check`.
[[nodiscard]] Result<Plan> decode_plan(net::ByteView bytes);

} // namespace cohort::game
