#include "net/star/client/star_session.hpp"

#include "net/session/replica/joining.hpp"
#include "net/session/replica/replica_session.hpp"
#include "net/star/client/hub_reader.hpp"
#include "net/star/hub_location.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kClientReview = 100ms;
constexpr Duration kOverslept = 20ms;
constexpr Duration kLongestExit = 2s;
constexpr std::size_t kMostUnsentChat = 50;
constexpr std::size_t kMostDatagramsWaiting = 4096;

/// One process's part in a star. It hands each datagram to the part that it is for, runs those
/// parts and its own hub in turn, and sees to the leaving.
class StarSession final : public ReplicaSession<ClientState> {
public:
    StarSession(Time now, LocalPeer local, Roster roster)
        : ReplicaSession{now, now, std::move(local), JoinTarget{.hub = hub_of(roster)}} {
        replica_.host = roster.options.on_server ? Seat::None : roster.players.front().seat;
        replica_.seat = roster.seat_of(replica_.local.identity.key);
        assert(replica_.seat != Seat::None);
        replica_.take_roster(std::move(roster));
        replica_.roster_arrived(now);
        replica_.player->take_seat();
        if (replica_.host == replica_.seat) {
            takeover_.open_hub(now, {.host = replica_.host, .session_state = replica_.state()});
        }
    }

    StarSession(Time now, LocalPeer local, JoinTarget target)
        : ReplicaSession{now, now, std::move(local), std::move(target)} {
        replica_.start_over(now);
    }

    void receive(Time now, const Datagram& datagram) override {
        now_ = now;
        if (!ended_ && datagram.address != kOwnHub &&
            replica_.outgoing.size() <= kMostDatagramsWaiting) {
            replica_.due_now = true;
            dispatch(now, datagram);
        }
    }

    void update(Time now) override {
        now_ = now;
        if (ended_) {
            return;
        }
        run_own_hub(now);
        TurnPlayer& player = *replica_.player;
        replica_.due_now = false;
        replica_.election.look(now, player.first_lacking());
        next_review_ = now + kClientReview;
        if (!replica_.exit && (wants_to_leave_ || player.beyond_repair())) {
            replica_.exit = {now, wants_to_leave_ ? Ending::Left : Ending::BeyondRepair};
            replica_.abandon_stall(now);
        }
        if (!replica_.exit) {
            player.play(now, replica_.host);
            player.seal(now);
            if (player.running()) {
                replica_.spectators.update(now, reader_.spectators());
            }
            player.member() ? takeover_.review(now) : joiner_.review(now);
        }
        if (replica_.exit) {
            go_on_leaving(now, *replica_.exit);
        }
        replica_.flush(now);
        wanted_at_ = next_deadline();
    }

    [[nodiscard]] Time next_deadline() const override {
        if (ended_ || replica_.due_now) {
            return ended_ ? kNever : now_;
        }
        return std::max(now_,
                        std::min({next_review_, replica_.finder.next_deadline(),
                                  replica_.exit ? kNever : replica_.player->next_deadline(),
                                  replica_.link ? replica_.link->next_deadline() : kNever,
                                  replica_.own_hub ? replica_.own_hub->next_deadline() : kNever}));
    }

    void start(Bytes starting_world) override {
        ReplicaSession::start(std::move(starting_world));
        if (replica_.player->member()) {
            replica_.player->begin();
        }
    }

    std::optional<CommandNumber> give(Time now, Seat seat, Bytes command) override {
        replica_.due_now = true;
        return replica_.exit ? std::nullopt : replica_.turns.give(now, seat, std::move(command));
    }

    void provide_snapshot(TurnTicket ticket, Bytes world) override {
        replica_.due_now = true;
        if (world.size() <= kMaxSnapshotBytes) {
            replica_.player->provide_snapshot(ticket, world);
        }
    }

    void vote_kick(Seat seat, bool kick) override {
        replica_.due_now = true;
        if (seat <= kLastSeat) {
            replica_.player->vote(seat, kick && replica_.state().members().contains(seat));
        }
    }

    void continue_alone() override {
        replica_.due_now = true;
        takeover_.continue_alone();
    }

    void chat(SeatSet to, std::string text) override {
        replica_.due_now = true;
        const bool congested = replica_.link && replica_.link->link().queued_bytes(
                                                    Channel::Control) >= kMostQueuedChatBytes;
        if (replica_.roster && !congested && replica_.unsent_chat.size() < kMostUnsentChat) {
            replica_.unsent_chat.push_back(ChatLine::of(replica_.seat, to, std::move(text)));
        }
    }

    void introduce(const PublicKey& key, std::span<const Address> addresses) override {
        for (const Address& address : addresses) {
            replica_.note_address(replica_.seat_of(key), address);
        }
    }

    [[nodiscard]] SessionStatus status(Time now) const override {
        return status_.describe(now, ended_);
    }

private:
    void dispatch(Time now, const Datagram& datagram) {
        const auto kind = kind_of(Service::Star, datagram.bytes);
        const auto inquiry_kind = kind_of(Service::Session, datagram.bytes);
        if (datagram.bytes.size() > kMaxDatagramBytes) {
            ++replica_.drops.oversized;
        } else if (ElectionAuthenticator::is_election_message(datagram.bytes)) {
            takeover_.take_election_message(now, datagram);
        } else if (!kind && !inquiry_kind) {
            ++replica_.drops.malformed;
        } else if (kind == DatagramKind::Sealed) {
            if (replica_.link && addressee_of(datagram.bytes) == replica_.link->link().id()) {
                reader_.receive(now, datagram, now - kOverslept > wanted_at_);
            } else if (replica_.own_hub && datagram.address != kOwnHub) {
                replica_.own_hub->receive(now, datagram);
            } else {
                ++replica_.drops.unauthenticated;
            }
        } else if (kind == DatagramKind::Hello || inquiry_kind == DatagramKind::Hello) {
            take_hello(now, datagram);
        } else if (auto found = replica_.finder.receive(now, datagram)) {
            replica_.finder.seeking() ? takeover_.take_rival(now, *found)
                                      : link_to(now, std::move(*found));
        }
    }

    void take_hello(Time now, const Datagram& datagram) {
        if (!replica_.roster || (replica_.exit && !replica_.hosting())) {
            return;
        }
        const HubLocation& hub = replica_.finder.location();
        if (auto answer = replica_.player->member()
                              ? redirect_.answer(now, datagram, *replica_.roster, hub)
                              : std::nullopt) {
            replica_.outgoing.push_back(std::move(*answer));
        } else if (replica_.hosting()) {
            replica_.own_hub->receive(now, datagram);
        } else if (const auto hello = read_hello(Service::Star, datagram.bytes)) {
            // A player who has not been welcomed yet knows no keys, and so can send nothing else.
            const auto said = decode<StarHello>(hello->body);
            if (said && said->purpose == Purpose::Rejoin && said->match == 0) {
                replica_.finder.add_unproven_address(replica_.seat_of(hello->key),
                                                     datagram.address);
            }
        }
    }

    void link_to(Time now, HubFinder::Found found) {
        const bool member = replica_.player->member();
        if ((replica_.hosting() && found.address != kOwnHub) ||
            !(member ? takeover_.accepts(now, found.answer) : joiner_.accepts(now, found.answer))) {
            return;
        }
        replica_.finder.stop_dialling();
        replica_.link.emplace(std::move(found.link), found.address, found.answer);
        replica_.player->change_hub();
        if (replica_.exit) {
            replica_.exit->said = false;
        }
        if (!member) {
            replica_.link->post(join_request(replica_));
        }
    }

    void run_own_hub(Time now) {
        std::optional<Hub>& hub = replica_.own_hub;
        if (!hub) {
            return;
        }
        if (now >= hub->next_deadline()) {
            hub->update(now);
        }
        // What the hub says to this client may end that hub, so it is all taken out first.
        std::deque<Datagram> own;
        while (auto datagram = hub->poll_datagram()) {
            (datagram->address == kOwnHub ? own : replica_.outgoing)
                .push_back(std::move(*datagram));
        }
        if (hub->finished()) {
            hub.reset();
        }
        for (const Datagram& datagram : own) {
            dispatch(now, datagram);
        }
    }

    void go_on_leaving(Time now, ClientState::Exit& exit) {
        const bool out_of_time = now - exit.since >= kLongestExit;
        if (!exit.done && replica_.player->member() && (replica_.link || replica_.hosting()) &&
            !out_of_time) {
            if (replica_.player->seal(now) && !takeover_.awaits_members(now) &&
                !std::exchange(exit.said, true)) {
                replica_.link->write(ClientGoodbye{});
            }
            // Our own hub goes on until it has let us go, and so has named its successor.
            if (!exit.said || replica_.hosting() || replica_.link->unacked_bytes() > 0) {
                return;
            }
        }
        if (!exit.done) {
            replica_.end(now, exit.why);
        }
        if (replica_.own_hub && !out_of_time) {
            replica_.own_hub->close(now);
            return;
        }
        replica_.own_hub.reset();
        ended_ = true;
        replica_.turns.emit(Ended{exit.why});
    }

    HubRedirect redirect_{replica_.local.identity, replica_.local.entropy.fork()};
    Takeover takeover_{now_, replica_};
    Joiner joiner_{replica_};
    ClientStatus status_{replica_};
    HubReader reader_{replica_, takeover_, joiner_, status_};
    Time wanted_at_ = kNever; ///< The deadline that the last `update` left.
    Time next_review_ = kLongAgo;
    bool ended_ = false;
};

} // namespace

std::unique_ptr<Session> found_star(Time now, LocalPeer local, Roster roster) {
    return std::make_unique<StarSession>(now, std::move(local), std::move(roster));
}

std::unique_ptr<Session> join_star(Time now, LocalPeer local, JoinTarget target) {
    return std::make_unique<StarSession>(now, std::move(local), std::move(target));
}

} // namespace cohort::net::star
