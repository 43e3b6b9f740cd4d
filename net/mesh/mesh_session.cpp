#include "net/mesh/mesh_session.hpp"

#include "net/mesh/chat.hpp"
#include "net/mesh/follower.hpp"
#include "net/mesh/member.hpp"
#include "net/mesh/spectator_lists.hpp"

namespace cohort::net {
namespace {

/// Passes each call to the present role, and changes role when that asks for it.
class MeshSession final : public Session {
public:
    MeshSession(Time now, LocalPeer local, Roster roster) : mesh_{std::move(local)}, now_{now} {
        mesh_.links.add_players(roster.players);
        mesh_.seat = mesh_.links.seat_of(mesh_.local.identity.key);
        assert(mesh_.seat != Seat::None);
        mesh_.turns.begin(roster);
        mesh_.roster = std::move(roster);
        role_ = std::make_unique<Member>(now, mesh_, Membership{*mesh_.roster});
    }

    MeshSession(Time now, LocalPeer local, JoinTarget target)
        : mesh_{std::move(local)}, search_{std::move(target), now}, now_{now} {
        for (const Address& address : search_.target.addresses) {
            mesh_.links.add_address(Seat::None, address);
        }
        role_ = std::make_unique<Follower>(now, mesh_, search_);
    }

    void receive(Time now, const Datagram& datagram) override {
        now_ = now;
        if (!touch()) {
            return;
        }
        mesh_.links.receive(now, datagram, *role_);
        change_role();
        while (auto mail = role_ ? mesh_.links.poll_mail() : std::nullopt) {
            if (auto* line = std::get_if<ChatLine>(&mail->message)) {
                take_chat(now, mesh_, *role_, mail->from, std::move(*line));
            } else if (auto* list = std::get_if<SpectatorList>(&mail->message)) {
                take_spectator_list(mesh_, mail->from, std::move(*list));
            } else {
                role_->take(now, mail->from, mail->message);
                change_role();
            }
        }
    }

    void update(Time now) override {
        now_ = now;
        due_now_ = false;
        if (role_ && std::exchange(wants_to_leave_, false)) {
            role_->leave(now);
        }
        if (role_ && !mesh_.change) {
            role_->update(now);
        }
        change_role();
        if (role_) {
            mesh_.links.flush(now, *role_);
        }
    }

    std::optional<Event> poll_event() override { return mesh_.turns.poll_event(); }
    std::optional<Datagram> poll_datagram() override { return mesh_.links.poll_datagram(); }

    [[nodiscard]] Time next_deadline() const override {
        if (!role_) {
            return kNever;
        }
        return due_now_
                   ? now_
                   : std::max(now_, std::min(role_->next_deadline(), mesh_.links.next_deadline()));
    }

    void start(Bytes starting_world) override {
        if (touch() && mesh_.roster && !std::exchange(mesh_.loaded, true)) {
            mesh_.baselines.keep(std::move(starting_world));
        }
    }

    std::optional<CommandNumber> give(Time now, Seat seat, Bytes command) override {
        return mesh_.turns.give(now, seat, std::move(command));
    }

    void applied(Time now, TurnTicket ticket) override {
        due_now_ = due_now_ || mesh_.turns.simulation_behind();
        mesh_.turns.applied(now, ticket);
    }

    void report_hash(TurnTicket ticket, std::uint64_t hash) override {
        mesh_.turns.report_hash(ticket, hash);
    }

    void provide_snapshot(TurnTicket ticket, Bytes world) override {
        if (touch() && world.size() <= kMaxSnapshotBytes) {
            role_->provide_snapshot(ticket, world);
        }
    }

    void keep_baseline(Bytes world) override {
        if (mesh_.loaded) {
            mesh_.baselines.keep(std::move(world));
        }
    }

    void set_paused(bool paused) override { mesh_.turns.say(PauseWish{paused}); }

    void set_speed(std::uint16_t percent) override {
        mesh_.turns.say(SpeedWish{std::clamp(percent, kMinSpeedPercent, kMaxSpeedPercent)});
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
            send_chat(mesh_, *role_, to, std::move(text));
        }
    }

    void introduce(const PublicKey& key, std::span<const Address> addresses) override {
        if (touch()) {
            mesh_.links.introduce(key, addresses);
        }
    }

    void leave() override { wants_to_leave_ = touch(); }

    [[nodiscard]] std::vector<PendingCommand> pending_commands() const override {
        return mesh_.turns.pending();
    }

    [[nodiscard]] SessionStatus status(Time now) const override {
        SessionStatus status{.phase = Phase::Ended, .seat = mesh_.seat};
        mesh_.stalls.describe(now, status);
        status.dropped = mesh_.links.drops();
        for (std::size_t at = 0; mesh_.roster && at < mesh_.roster->players.size(); ++at) {
            if (const Seat seat = mesh_.roster->players[at].seat; seat != mesh_.seat) {
                status.peers.push_back(mesh_.links.describe(now, seat));
            }
        }
        mesh_.turns.describe(status);
        mesh_.spectators.describe(status);
        status.own_name = search_.target.spectate ? spectator_name(search_.target.name) : "";
        if (role_) {
            role_->describe(now, status);
        }
        return status;
    }

private:
    /// Makes `update` due, and returns whether the session still runs.
    bool touch() {
        due_now_ = true;
        return role_ != nullptr;
    }

    void change_role() {
        auto change = std::exchange(mesh_.change, {});
        if (!change) {
            return;
        }
        due_now_ = true;
        const TurnNumber next_turn = mesh_.turns.session_state().turn();
        mesh_.stalls.abandon(now_, next_turn);
        if (auto* handover = std::get_if<Handover>(&*change)) {
            Membership membership{std::move(*handover), next_turn};
            if (membership.is_member(mesh_.seat, mesh_.incarnation)) {
                role_ = std::make_unique<Member>(now_, mesh_, std::move(membership));
                return;
            }
        }
        // Our last acks let the others stop waiting for them.
        for (const auto& peer : mesh_.links.peers()) {
            if (!peer->closed) {
                role_->transmit(now_, *peer);
            }
        }
        if (const auto* ending = std::get_if<Ending>(&*change)) {
            role_.reset();
            mesh_.turns.lose_seat();
            mesh_.turns.emit(Ended{*ending});
            return;
        }
        if (dynamic_cast<const Member*>(role_.get()) != nullptr) {
            search_.last_contact = now_;
        }
        role_ = std::make_unique<Follower>(now_, mesh_, search_);
    }

    Mesh mesh_;
    Follower::Search search_;
    std::unique_ptr<MeshRole> role_;
    Time now_;
    bool due_now_ = true;
    bool wants_to_leave_ = false;
};

} // namespace

std::unique_ptr<Session> found_mesh(Time now, LocalPeer local, Roster roster) {
    return std::make_unique<MeshSession>(now, std::move(local), std::move(roster));
}

std::unique_ptr<Session> join_mesh(Time now, LocalPeer local, JoinTarget target) {
    return std::make_unique<MeshSession>(now, std::move(local), std::move(target));
}

} // namespace cohort::net
