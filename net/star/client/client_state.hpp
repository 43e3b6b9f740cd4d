#pragma once

#include "net/star/client/hub_election.hpp"
#include "net/star/client/hub_finder.hpp"
#include "net/star/client/turn_player.hpp"
#include "net/star/hub/hub.hpp"

namespace cohort::net::star {

/// What the parts of a star's session share: the hub that it has or looks for, perhaps its own.
struct ClientState : Replica {
    /// The session is on its way to its end.
    struct Exit {
        Time since;
        Ending why{};
        bool said = false; ///< Our goodbye is on this hub's stream.
        bool done = false; ///< Only our own hub is still waited for.
    };

    ClientState(Time now, LocalPeer peer, JoinTarget aim)
        : Replica{std::move(peer), std::move(aim)}, finder{*this, *target.hub},
          election{now, seat, {}} {}

    HubFinder finder;
    HubElection election;
    std::optional<HubLink> link;
    std::optional<TurnPlayer> player{std::in_place, *this, link};
    std::optional<Hub> own_hub;
    TermHistory history; ///< Of the last hub that answered.
    Seat host{};         ///< Whose game runs that hub.
    bool ever_linked = false;
    std::vector<ChatLine> unsent_chat;
    std::optional<Exit> exit;

    void roster_arrived(Time now);
    void note_address(Seat whose, const Address& address);
    /// Sends all that is due.
    void flush(Time now);
    void dismissed(Time now, const Dismissal& dismissal);
    /// Drops the link and the seat, to come back as a joiner.
    void start_over(Time now);
    void end(Time now, Ending why);

    [[nodiscard]] bool hosting() const { return own_hub && !own_hub->state().closed_at; }
    [[nodiscard]] SeatSet other_players() const;
};

} // namespace cohort::net::star
