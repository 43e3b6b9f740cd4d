#pragma once

#include "engine/rules/setup.hpp"
#include "game/bots/script.hpp"

// Changes to a set-up that touch more than one field. A seat is named by its colour, which stays
// with it when arrivals and departures move it up or down.

namespace cohort::game {

/// Bots are named after their seat's number and their level, and either may have changed.
void rename_bots(engine::MatchSetup& setup);

/// Null if the seat has gone.
[[nodiscard]] engine::SeatSetup* seat_wearing(engine::MatchSetup& setup, std::uint8_t colour);

/// These two keep the map's size in step with the seats, unless another size was chosen.
void seat_bot(engine::MatchSetup& setup);
void unseat_bot(engine::MatchSetup& setup, std::uint8_t colour);

void set_bot(engine::MatchSetup& setup, std::uint8_t colour, BotScript script);

/// Whoever wears `wanted` gets `colour` in exchange.
void swap_colours(engine::MatchSetup& setup, std::uint8_t colour, std::uint8_t wanted);

/// A match for points needs a time limit, and loses it with that victory.
void set_victory(engine::MatchSetup& setup, engine::Victory victory);

/// Short enough to read out to a friend.
[[nodiscard]] std::uint64_t fresh_seed();

} // namespace cohort::game
