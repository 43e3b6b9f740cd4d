// What a client does with all that a hub says, and with the other players' calls.

#include "net/star/client/client.hpp"

namespace cohort::net::star {
namespace {

// By then a hub has forgotten whom it kicked, and only a new link finds that out.
constexpr Duration kLinkForgottenAfter = std::chrono::minutes{5};
// A follower that has lost the newest hub for this long takes any that is left.
constexpr Duration kOlderHubAfter = std::chrono::seconds{10};
constexpr Duration kOverslept = std::chrono::milliseconds{20};

} // namespace

void Client::take_hello(Time now, const Datagram& datagram) {
    if (!keep_.roster || (farewell_ && !hosting())) {
        return;
    }
    if (auto answer = player_->member() ? hub_redirect_.answer(now, datagram, *keep_.roster,
                                                               hub_finder_.location())
                                        : std::nullopt) {
        outgoing_.push_back(std::move(*answer));
    } else if (hosting()) {
        hub_->receive(now, datagram);
    } else if (const auto hello = read_hello(Service::Star, datagram.bytes)) {
        // A player who has not been welcomed yet knows no keys, and so can send nothing else.
        if (const auto call = decode<StarHello>(hello->greeting);
            call && call->intent == StarHello::Intent::Rejoin && call->match == 0) {
            hub_finder_.add_unproven_address(seat_of(*keep_.roster, hello->key), datagram.address);
        }
    }
}

void Client::take_call(Time now, const Datagram& datagram) {
    const auto heard =
        farewell_ ? std::nullopt : hub_finder_.take_call(now, datagram, outgoing_, drops_);
    if (heard && heard->call && !hosting() && heard->call->intent == StarHello::Intent::Member &&
        heard->call->term == history_.term()) {
        hub_election_.heard_stranded(now, heard->seat, *heard->call);
    }
}

/// Our own hub gives way to a later one, unless the player chose a split instead of that very hub.
void Client::take_rival(Time now, const HubFinder::Found& found) {
    const TermHistory& theirs = found.hello_reply.history;
    const bool chosen =
        hub_link_ && hub_link_->hello_reply().split && theirs.follows() == history_.follows();
    if (theirs.term() <= history_.term() || found.hello_reply.split || chosen || farewell_) {
        return;
    }
    const TurnNumber void_from = history_.parts_from(theirs);
    hub_.reset();
    history_ = theirs;
    hub_finder_.set_location(HubLocation::of(found.address, found.link.remote_key()));
    dismissed(now, KickReason::Silent, theirs.first_turn(), void_from);
}

void Client::take_found(Time now, HubFinder::Found found) {
    if (hub_finder_.seeking()) {
        take_rival(now, found);
        return;
    }
    const StarHelloReply& hello_reply = found.hello_reply;
    const HubTerm ours = history_.term();
    const HubTerm theirs = hello_reply.history.term();
    if (hosting() && found.address != kOwnHub) {
        return;
    }
    if (player_->member()) {
        const bool successor =
            theirs > ours &&
            (!hello_reply.split || hosting() ||
             hub_election_.accept_split(now, keep_.seat, keep_.turns.session_state().members()));
        const bool first = !ever_linked_ || hub_election_.silence(now) > kLinkForgottenAfter;
        if (!successor && !(first && theirs == ours)) {
            return;
        }
    } else if (theirs < ours &&
               (hub_election_.silence(now) < kOlderHubAfter || !hub_election_.given_up(now))) {
        return;
    } else if (target_.spectate ? !hello_reply.spectators_allowed
                                : hello_reply.your_seat == Seat::None) {
        end(now, target_.spectate ? Ending::NoSpectators : Ending::NoSeat);
        return;
    }
    hub_finder_.hang_up();
    hub_link_.emplace(std::move(found.link), found.address, hello_reply);
    player_->change_hub();
    if (farewell_) {
        farewell_->said = false;
    }
    if (!player_->member()) {
        keep_.seat = target_.spectate ? Seat::None : hello_reply.your_seat;
        hub_link_->post(StarJoin{!keep_.roster, target_.pass, spectator_name(target_.name)});
    }
}

void Client::take_sealed(Time now, const Datagram& datagram) {
    const bool first = !hub_link_->proven();
    auto payload = hub_link_->receive(now, datagram, player_->has_room(), drops_);
    if (!payload) {
        return;
    }
    hub_election_.heard_hub(hub_link_->link().last_acked());
    if (first) {
        ever_linked_ = true;
        spectators_.clear();
        if (payload->disconnect) {
            // A hub knows where it began, but not which of the hubs before it we never had.
            payload->disconnect->void_from =
                std::min(payload->disconnect->void_from,
                         history_.parts_from(hub_link_->hello_reply().history));
        }
        history_ = hub_link_->hello_reply().history;
        hub_election_.follow(history_.term());
        host_ = hub_link_->hello_reply().host;
        note_address(host_, hub_link_->address());
    }
    hub_finder_.set_location(host_ == Seat::None ? HubLocation{hub_link_->address()}
                                                 : HubLocation::of(hub_link_->address(),
                                                                   hub_link_->link().remote_key()));
    if (payload->disconnect) {
        take_disconnect(now, *payload->disconnect);
        return;
    }
    if (payload->table) {
        take_table(now, *payload->table);
    }
    while (auto entry = hub_link_ ? hub_link_->poll_entry(drops_) : std::nullopt) {
        if (const auto* closing = std::get_if<HubClosed>(&*entry)) {
            take_closing(now, *closing);
        } else if (const auto* seen = std::get_if<SeenAt>(&*entry)) {
            note_address(seen->seat, seen->address);
        } else if (auto* list = std::get_if<SpectatorList>(&*entry)) {
            spectator_tracker_.add(*list);
            spectators_ = std::move(list->present);
        } else {
            player_->hold(now, std::move(*entry), now - kOverslept > wanted_at_);
        }
    }
    while (auto message = hub_link_ ? hub_link_->poll_message(drops_) : std::nullopt) {
        if (auto* line = std::get_if<ChatLine>(&*message); line != nullptr && keep_.roster) {
            keep_.turns.emit(line->heard());
        } else if (const auto* credit = std::get_if<Credit>(&*message)) {
            player_->chunks().take(*credit);
        } else if (const auto* part = std::get_if<Chunk>(&*message)) {
            if (auto cargo = player_->chunks().take(*part)) {
                take_cargo(now, std::move(*cargo));
            }
        }
    }
}

void Client::take_disconnect(Time now, const Disconnect& disconnect) {
    using Cause = Disconnect::Cause;
    if (farewell_) {
        end(now, farewell_->why);
    } else if (disconnect.why == Cause::NotAdmitted || disconnect.why == Cause::NoSpectators) {
        end(now, disconnect.why == Cause::NotAdmitted ? Ending::NotAdmitted : Ending::NoSpectators);
    } else if (player_->member()) {
        dismissed(now, static_cast<KickReason>(disconnect.why), disconnect.turn,
                  disconnect.void_from);
    } else if (disconnect.why == Cause::Left) {
        end(now, Ending::SeatTaken);
    } else {
        start_over(now);
    }
}

void Client::take_closing(Time now, const HubClosed& closing) {
    // One ack, so that the hub need not linger.
    hub_link_->hurry();
    flush(now);
    hub_link_.reset();
    closing_ = closing;
    if (player_->member() && closing.successor == keep_.seat && !hub_) {
        take_over(now, HubElection::Occasion::Named);
    }
}

void Client::take_table(Time now, const StatusTable& table) {
    PerSeat<StatusTable::Row> rows;
    for (const StatusTable::Row& line : table.rows) {
        if (line.warned && !table_[line.seat].warned && loaded_) {
            keep_.turns.emit(Warned{line.seat});
        }
        rows[line.seat] = line;
    }
    table_ = rows;
    last_link_ = hub_link_->link().stats();
    for (const Seat seat : other_players()) {
        last_known_[seat] = describe(now, seat);
    }
}

void Client::take_cargo(Time now, TransferPayload cargo) {
    if (const auto* welcome = std::get_if<Packed>(&cargo)) {
        take_welcome(now, *welcome);
    } else if (const auto* repair = std::get_if<RepairSnapshot>(&cargo)) {
        player_->take(*repair);
    } else if (asked_for_world_ && !player_->running()) {
        auto& snapshot = std::get<Snapshot>(cargo);
        if (auto world = keep_.baselines.unpack(snapshot.world)) {
            keep_.turns.load(std::move(snapshot.session_state), std::move(*world));
            player_->begin();
            closing_.reset();
        } else {
            start_over(now);
        }
    }
}

void Client::take_welcome(Time now, const Packed& packed) {
    if (keep_.roster) {
        return;
    }
    const auto bytes = keep_.baselines.unpack(packed);
    keep_.roster = bytes ? decode<Roster>(*bytes) : std::nullopt;
    if (!keep_.roster) {
        end(now, Ending::Unreachable);
        return;
    }
    hub_election_ = HubElection{now, keep_.roster->options.kick_after};
    hub_election_.follow(history_.term());
    hub_finder_.add_players(*keep_.roster);
    keep_.turns.begin(*keep_.roster);
    keep_.turns.emit(Welcomed{*keep_.roster, keep_.seat});
}

} // namespace cohort::net::star
