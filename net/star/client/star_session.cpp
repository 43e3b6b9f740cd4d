// A client's answers to the calls of `Session`, and the way of its datagrams.

#include "net/star/client/star_session.hpp"

#include "net/star/client/client.hpp"
#include "net/star/hub_location.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kClientReview = std::chrono::milliseconds{100};
constexpr std::size_t kMostUnsentChat = 50;
constexpr std::size_t kMostDatagramsWaiting = 4096;

} // namespace

Client::Client(Time now, LocalPeer local, Roster roster)
    : local_{std::move(local)}, hub_finder_{local_, *hub_of(roster)},
      hub_redirect_{local_.identity, local_.entropy.fork()},
      hub_election_{now, roster.options.kick_after},
      host_{roster.options.on_server ? Seat::None : roster.players.front().seat},
      sought_since_{now}, now_{now} {
    keep_.seat = seat_of(roster, local_.identity.key);
    assert(keep_.seat != Seat::None);
    keep_.turns.begin(roster);
    hub_finder_.add_players(roster);
    keep_.roster = std::move(roster);
    player_->take_seat();
    if (host_ == keep_.seat) {
        open_hub(now, {.host = host_, .session_state = keep_.turns.session_state()});
    }
}

Client::Client(Time now, LocalPeer local, JoinTarget target)
    : local_{std::move(local)}, target_{std::move(target)},
      hub_finder_{local_, *target_.hub, target_},
      hub_redirect_{local_.identity, local_.entropy.fork()}, hub_election_{now, {}},
      sought_since_{now}, now_{now} {
    start_over(now);
}

void Client::receive(Time now, const Datagram& datagram) {
    now_ = now;
    if (ended_ || datagram.address == kOwnHub || outgoing_.size() > kMostDatagramsWaiting) {
        return;
    }
    due_now_ = true;
    dispatch(now, datagram);
}

void Client::dispatch(Time now, const Datagram& datagram) {
    const auto kind = kind_of(Service::Star, datagram.bytes);
    const auto inquiry_kind = kind_of(Service::Session, datagram.bytes);
    if (datagram.bytes.size() > kMaxDatagramBytes) {
        ++drops_.oversized;
    } else if (ElectionAuthenticator::is_election_message(datagram.bytes)) {
        take_call(now, datagram);
    } else if (!kind && !inquiry_kind) {
        ++drops_.malformed;
    } else if (kind == DatagramKind::Sealed) {
        if (hub_link_ && addressee_of(datagram.bytes) == hub_link_->link().id()) {
            take_sealed(now, datagram);
        } else if (hub_ && datagram.address != kOwnHub) {
            hub_->receive(now, datagram);
        } else {
            ++drops_.unauthenticated;
        }
    } else if (kind == DatagramKind::Hello || inquiry_kind == DatagramKind::Hello) {
        take_hello(now, datagram);
    } else if (auto found = hub_finder_.receive(now, datagram)) {
        take_found(now, std::move(*found));
    }
}

void Client::update(Time now) {
    now_ = now;
    if (ended_) {
        return;
    }
    run_own_hub(now);
    due_now_ = false;
    hub_election_.look(now, player_->first_lacking());
    next_review_ = now + kClientReview;
    if (!farewell_ && (wants_to_leave_ || player_->beyond_repair())) {
        farewell_ = Farewell{now, wants_to_leave_ ? Ending::Left : Ending::BeyondRepair};
        keep_.stalls.abandon(now, keep_.turns.session_state().turn());
    }
    if (!farewell_) {
        player_->play(now, host_);
        player_->seal(now);
        if (player_->running()) {
            spectator_tracker_.update(now, spectators_);
        }
        player_->member() ? review_as_member(now) : review_as_follower(now);
    }
    if (farewell_) {
        go_on_leaving(now);
    }
    flush(now);
    wanted_at_ = next_deadline();
}

void Client::run_own_hub(Time now) {
    if (hub_ && now >= hub_->next_deadline()) {
        hub_->update(now);
    }
    // What the hub says to this client may end that hub, so it is all taken out first.
    std::vector<Datagram> own;
    while (auto datagram = hub_ ? hub_->poll_datagram() : std::nullopt) {
        if (datagram->address == kOwnHub) {
            own.push_back(std::move(*datagram));
        } else {
            outgoing_.push_back(std::move(*datagram));
        }
    }
    if (hub_ && hub_->finished()) {
        hub_.reset();
    }
    for (const Datagram& datagram : own) {
        dispatch(now, datagram);
    }
}

void Client::flush(Time now) {
    std::deque<Datagram> out;
    hub_finder_.flush(now, out);
    if (hub_link_) {
        if (hub_link_->proven()) {
            for (const ChatLine& line : std::exchange(unsent_chat_, {})) {
                hub_link_->post(line);
            }
        }
        player_->chunks().flush(*hub_link_);
        hub_link_->flush(now, player_->heartbeat(),
                         hub_finder_.addresses(hub_ ? Seat::None : host_), out);
    }
    for (Datagram& datagram : out) {
        if (datagram.address != kOwnHub) {
            outgoing_.push_back(std::move(datagram));
        } else if (hub_) {
            hub_->receive(now, datagram);
            due_now_ = true;
        }
    }
}

std::optional<Datagram> Client::poll_datagram() {
    if (outgoing_.empty()) {
        return std::nullopt;
    }
    Datagram datagram = std::move(outgoing_.front());
    outgoing_.pop_front();
    return datagram;
}

Time Client::next_deadline() const {
    if (ended_ || due_now_) {
        return ended_ ? kNever : now_;
    }
    return std::max(now_, std::min({next_review_, hub_finder_.next_deadline(),
                                    farewell_ ? kNever : player_->next_deadline(),
                                    hub_link_ ? hub_link_->next_deadline() : kNever,
                                    hub_ ? hub_->next_deadline() : kNever}));
}

void Client::start(Bytes starting_world) {
    due_now_ = true;
    if (keep_.roster && !std::exchange(loaded_, true)) {
        keep_.baselines.keep(std::move(starting_world));
        if (player_->member()) {
            player_->begin();
        }
    }
}

std::optional<CommandNumber> Client::give(Time now, Seat seat, Bytes command) {
    due_now_ = true;
    return farewell_ ? std::nullopt : keep_.turns.give(now, seat, std::move(command));
}

void Client::applied(Time now, TurnTicket ticket) {
    due_now_ = due_now_ || keep_.turns.simulation_behind();
    keep_.turns.applied(now, ticket);
}

void Client::report_hash(TurnTicket ticket, std::uint64_t hash) {
    keep_.turns.report_hash(ticket, hash);
}

void Client::provide_snapshot(TurnTicket ticket, Bytes world) {
    due_now_ = true;
    if (world.size() <= kMaxSnapshotBytes) {
        player_->provide_snapshot(ticket, world);
    }
}

void Client::keep_baseline(Bytes world) {
    if (loaded_) {
        keep_.baselines.keep(std::move(world));
    }
}

void Client::set_paused(bool paused) {
    due_now_ = true;
    keep_.turns.say(PauseWish{paused});
}

void Client::set_speed(std::uint16_t percent) {
    due_now_ = true;
    keep_.turns.say(SpeedWish{std::clamp(percent, kMinSpeedPercent, kMaxSpeedPercent)});
}

void Client::vote_kick(Seat seat, bool kick) {
    due_now_ = true;
    if (seat <= kLastSeat) {
        player_->vote(seat, kick && keep_.turns.session_state().members().contains(seat));
    }
}

void Client::continue_alone() {
    due_now_ = wants_to_go_alone_ = true;
}

void Client::chat(SeatSet to, std::string text) {
    due_now_ = true;
    const bool congested =
        hub_link_ && hub_link_->link().queued_bytes(Channel::Control) >= kMostQueuedChatBytes;
    if (keep_.roster && !congested && unsent_chat_.size() < kMostUnsentChat) {
        unsent_chat_.push_back(ChatLine::of(keep_.seat, to, std::move(text)));
    }
}

void Client::introduce(const PublicKey& key, std::span<const Address> addresses) {
    const Seat seat = keep_.roster ? seat_of(*keep_.roster, key) : Seat::None;
    for (const Address& address : addresses) {
        note_address(seat, address);
    }
}

void Client::note_address(Seat seat, const Address& address) {
    if (seat == Seat::None || !keep_.roster) {
        return;
    }
    hub_finder_.add_address(seat, address);
    // A joiner learns them from the roster.
    for (RosterSeat& player : keep_.roster->players) {
        player.addresses = hub_finder_.addresses(player.seat);
    }
}

void Client::leave() {
    due_now_ = wants_to_leave_ = true;
}

SeatSet Client::other_players() const {
    SeatSet seats;
    for (std::size_t at = 0; keep_.roster && at < keep_.roster->players.size(); ++at) {
        seats.set(keep_.roster->players[at].seat);
    }
    return seats - SeatSet{keep_.seat};
}

std::unique_ptr<Session> found_star(Time now, LocalPeer local, Roster roster) {
    return std::make_unique<Client>(now, std::move(local), std::move(roster));
}

std::unique_ptr<Session> join_star(Time now, LocalPeer local, JoinTarget target) {
    return std::make_unique<Client>(now, std::move(local), std::move(target));
}

} // namespace cohort::net::star
