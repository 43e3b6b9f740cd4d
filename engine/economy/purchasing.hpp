#pragma once

#include "engine/rules/ids.hpp"
#include "engine/rules/resources.hpp"
#include "engine/state/refusal.hpp"

#include <cstdint>

// What a seat may buy, and for how much. The simulation and the views ask the same functions.

namespace cohort::engine {

struct Player;
struct Rules;

/// Why the seat cannot pay for one now, if it cannot. Housing is asked for only as training starts.
[[nodiscard]] Refusal check_purchase(const Rules& rules, const Player& player, UnitKindId kind);
[[nodiscard]] Refusal check_purchase(const Rules& rules, const Player& player, BuildingKindId kind);
[[nodiscard]] Refusal check_purchase(const Rules& rules, const Player& player,
                                     TechnologyId technology);

/// How many different finished buildings of `age` the seat has that count towards the next age.
[[nodiscard]] std::int32_t count_age_buildings(const Rules& rules, const Player& player, Age age);

[[nodiscard]] bool has_market(const Rules& rules, const Player& player);
/// The gold that the next lot costs, or brings, with the seat's fee.
[[nodiscard]] std::int32_t buying_price(const Resources& prices, const Player& player,
                                        Resource resource);
[[nodiscard]] std::int32_t selling_price(const Rules& rules, const Resources& prices,
                                         const Player& player, Resource resource);
/// What sending `amount` takes from the sender, with the fee.
[[nodiscard]] std::int32_t tribute_cost(const Player& player, std::int32_t amount);

} // namespace cohort::engine
