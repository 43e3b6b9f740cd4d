#pragma once

#include <functional>
#include <span>

#include "game/online/lobby/lobby_view.hpp"

namespace cohort::game {

/// A match being set up, and the people in it. In solo play there is one.
struct SetupView {
    const Plan& plan;
    std::span<const net::Person> people;
    net::PersonId you = net::kHostId;
    bool in_charge = true; ///< Otherwise only one's own seat can be changed.
    bool networked = false;
    std::span<const std::string> scripts; ///< The paths of bots that the player has used before.

    /// A saved match goes on as it was set up.
    [[nodiscard]] bool open_to_change() const { return !plan.resumed; }
    [[nodiscard]] bool may_edit() const { return in_charge && open_to_change(); }
};

/// A change is a function rather than a new set-up, since someone may join while it is on its way.
using SetupChange = std::function<void(engine::MatchSetup&)>;

/// A script of the player's own for the bot that wears `colour`.
struct ScriptRequest {
    std::uint8_t colour = 0;
    std::string path; ///< Empty: it is yet to be chosen.
};

/// What the player asked for in one frame.
struct SetupRequests {
    SetupChange change;
    std::optional<SeatChoice> own_seat;
    std::optional<net::PersonId> kick;
    std::optional<ScriptRequest> script;
};

} // namespace cohort::game
