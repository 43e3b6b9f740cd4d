#include "net/mesh/mesh_session.hpp"

#include "net/mesh/chat.hpp"
#include "net/mesh/follower.hpp"
#include "net/mesh/member.hpp"
#include "net/mesh/spectator_lists.hpp"
#include "net/session/replica/replica_session.hpp"

namespace cohort::net {
namespace {

/// Passes each call to the present role, and changes role when that asks for it.
class MeshSession final : public ReplicaSession<Mesh> {
public:
    MeshSession(Time now, LocalPeer local, Roster roster)
        : ReplicaSession{now, std::move(local), JoinTarget{}} {
        replica_.take_roster(std::move(roster));
        replica_.seat = replica_.own_seat();
        assert(replica_.seat != Seat::None);
        become(std::make_unique<Member>(now, replica_, Membership{*replica_.roster}));
    }

    MeshSession(Time now, LocalPeer local, JoinTarget target)
        : ReplicaSession{now, std::move(local), std::move(target)}, search_{now} {
        replica_.addresses.add_all(Seat::None, replica_.target.addresses);
        become(std::make_unique<Follower>(now, replica_, search_));
    }

    void receive(Time now, const Datagram& datagram) override {
        now_ = now;
        if (!touch()) {
            return;
        }
        replica_.links.receive(now, datagram);
        change_role();
        while (auto mail = role_ ? replica_.links.poll_mail() : std::nullopt) {
            if (auto* line = std::get_if<ChatLine>(&mail->message)) {
                take_chat(now, replica_, *role_, mail->from, std::move(*line));
            } else if (auto* list = std::get_if<SpectatorList>(&mail->message)) {
                take_spectator_list(replica_, mail->from, std::move(*list));
            } else {
                role_->take(now, mail->from, mail->message);
                change_role();
            }
        }
    }

    void update(Time now) override {
        now_ = now;
        replica_.due_now = false;
        if (role_ && std::exchange(wants_to_leave_, false)) {
            role_->leave(now);
        }
        if (role_ && !replica_.change) {
            role_->update(now);
        }
        change_role();
        if (role_) {
            replica_.links.flush(now);
        }
    }

    [[nodiscard]] Time next_deadline() const override {
        if (!role_) {
            return kNever;
        }
        return replica_.due_now ? now_
                                : std::max(now_, std::min(role_->next_deadline(),
                                                          replica_.links.next_deadline()));
    }

    std::optional<CommandNumber> give(Time now, Seat seat, Bytes command) override {
        return replica_.turns.give(now, seat, std::move(command));
    }

    void provide_snapshot(TurnTicket ticket, Bytes world) override {
        if (touch() && world.size() <= kMaxSnapshotBytes) {
            role_->provide_snapshot(ticket, world);
        }
    }

    void vote_kick(Seat seat, bool kick) override {
        if (touch() && seat <= kLastSeat) {
            role_->vote_kick(seat, kick);
        }
    }

    void continue_alone() override {
        if (touch()) {
            role_->continue_alone();
        }
    }

    void chat(SeatSet to, std::string text) override {
        if (touch()) {
            send_chat(replica_, *role_, to, std::move(text));
        }
    }

    void introduce(const PublicKey& key, std::span<const Address> addresses) override {
        if (touch()) {
            replica_.peer_addresses.introduce(key, addresses);
        }
    }

    [[nodiscard]] SessionStatus status(Time now) const override {
        SessionStatus status{.phase = Phase::Ended};
        for (std::size_t at = 0; replica_.roster && at < replica_.roster->players.size(); ++at) {
            if (const Seat seat = replica_.roster->players[at].seat; seat != replica_.seat) {
                status.peers.push_back(replica_.links.describe(now, seat));
            }
        }
        replica_.describe(now, status);
        if (role_) {
            role_->describe(now, status);
        }
        return status;
    }

private:
    /// Makes `update` due, and returns whether the session still runs.
    bool touch() {
        replica_.due_now = true;
        return role_ != nullptr;
    }

    void become(std::unique_ptr<MeshRole> role) {
        role_ = std::move(role);
        replica_.links.set_owner(role_.get());
    }

    void change_role() {
        auto change = std::exchange(replica_.change, {});
        if (!change) {
            return;
        }
        replica_.due_now = true;
        replica_.abandon_stall(now_);
        if (auto* handover = std::get_if<Handover>(&*change)) {
            Membership membership{std::move(*handover), replica_.state().turn()};
            if (membership.is_member(replica_.seat, replica_.incarnation)) {
                become(std::make_unique<Member>(now_, replica_, std::move(membership)));
                return;
            }
        }
        // Our last acks let the others stop waiting for them.
        for (const auto& peer : replica_.peers) {
            if (!peer->closed) {
                role_->transmit(now_, *peer);
            }
        }
        if (const auto* ending = std::get_if<Ending>(&*change)) {
            become(nullptr);
            replica_.turns.lose_seat();
            replica_.turns.emit(Ended{*ending});
            return;
        }
        if (dynamic_cast<const Member*>(role_.get()) != nullptr) {
            search_.last_contact = now_;
        }
        become(std::make_unique<Follower>(now_, replica_, search_));
    }

    Follower::SourceSearch search_;
    std::unique_ptr<MeshRole> role_;
};

} // namespace

std::unique_ptr<Session> found_mesh(Time now, LocalPeer local, Roster roster) {
    return std::make_unique<MeshSession>(now, std::move(local), std::move(roster));
}

std::unique_ptr<Session> join_mesh(Time now, LocalPeer local, JoinTarget target) {
    return std::make_unique<MeshSession>(now, std::move(local), std::move(target));
}

} // namespace cohort::net
