#include "net/star/client/client_state.hpp"

namespace cohort::net::star {

void ClientState::roster_arrived(Time now) {
    election = HubElection{now, seat, roster->options.kick_after};
    election.follow(history.term());
    finder.roster_arrived();
}

void ClientState::note_address(Seat whose, const Address& address) {
    if (whose != Seat::None && roster) {
        addresses.add(whose, address);
    }
}

void ClientState::flush(Time now) {
    std::deque<Datagram> out;
    finder.flush(now, out);
    if (link) {
        if (link->proven()) {
            for (const ChatLine& line : std::exchange(unsent_chat, {})) {
                link->post(line);
            }
        }
        player->chunks().flush(*link);
        link->flush(now, player->heartbeat(), addresses[own_hub ? Seat::None : host], out);
    }
    for (Datagram& datagram : out) {
        if (datagram.address != kOwnHub) {
            outgoing.push_back(std::move(datagram));
        } else if (own_hub) {
            own_hub->receive(now, datagram);
            due_now = true;
        }
    }
}

void ClientState::dismissed(Time now, const Dismissal& dismissal) {
    const auto ending = take_dismissal(dismissal);
    ending ? end(now, *ending) : start_over(now);
}

void ClientState::start_over(Time now) {
    if (link) {
        link->post(ClientGoodbye{});
        flush(now);
        link.reset();
    }
    reincarnate();
    abandon_stall(now);
    player.emplace(*this, link);
    finder.stop_dialling();
    due_now = true;
}

void ClientState::end(Time now, Ending why) {
    // Nobody waits for a follower, so one try at a goodbye is enough.
    if (link && !player->member()) {
        link->post(ClientGoodbye{});
        flush(now);
    }
    link.reset();
    finder.stop_dialling();
    turns.lose_seat();
    abandon_stall(now);
    exit = Exit{exit ? exit->since : now, why, true, true};
    due_now = true;
}

SeatSet ClientState::other_players() const {
    SeatSet seats;
    for (std::size_t at = 0; roster && at < roster->players.size(); ++at) {
        seats.set(roster->players[at].seat);
    }
    return seats - seat;
}

} // namespace cohort::net::star
