#include "game/render/drawing/colours.hpp"

#include "engine/view/view.hpp"

namespace cohort::game {

Pixel seat_colour(const engine::View& view, engine::Seat seat) {
    const bool seated = seat != engine::kNature && seat.number <= view.setup->seats.size();
    return seated ? player_colour(view.setup_of(seat).colour) : kNatureColour;
}

} // namespace cohort::game
