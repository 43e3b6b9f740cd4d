#pragma once

#include "net/session/replica/spectator_tracker.hpp"
#include "net/session/session.hpp"
#include "net/star/client/hub_election.hpp"
#include "net/star/client/hub_finder.hpp"
#include "net/star/client/turn_player.hpp"

namespace cohort::net::star {

/// One process's part in a star: a member or a follower of a hub, which may be its own.
class Client final : public Session {
public:
    Client(Time now, LocalPeer local, Roster roster);
    Client(Time now, LocalPeer local, JoinTarget target);

    void receive(Time now, const Datagram& datagram) override;
    void update(Time now) override;
    std::optional<Event> poll_event() override { return keep_.turns.poll_event(); }
    std::optional<Datagram> poll_datagram() override;
    [[nodiscard]] Time next_deadline() const override;

    void start(Bytes starting_world) override;
    std::optional<CommandNumber> give(Time now, Seat seat, Bytes command) override;
    void applied(Time now, TurnTicket ticket) override;
    void report_hash(TurnTicket ticket, std::uint64_t hash) override;
    void provide_snapshot(TurnTicket ticket, Bytes world) override;
    void keep_baseline(Bytes world) override;

    void set_paused(bool paused) override;
    void set_speed(std::uint16_t percent) override;
    void vote_kick(Seat seat, bool kick) override;
    void continue_alone() override;
    void chat(SeatSet to, std::string text) override;
    void introduce(const PublicKey& key, std::span<const Address> addresses) override;
    void leave() override;

    [[nodiscard]] std::vector<PendingCommand> pending_commands() const override {
        return keep_.turns.pending();
    }
    [[nodiscard]] SessionStatus status(Time now) const override;

private:
    struct Farewell {
        Time since;
        Ending why{};
        bool said = false; ///< Our `ClientGoodbye` is on this hub's stream.
        bool done = false; ///< Only our own hub is still waited for.
    };

    // The calls of `Session`, and the way of datagrams: star_session.cpp.
    void dispatch(Time now, const Datagram& datagram);
    void run_own_hub(Time now);
    void flush(Time now);

    // What a hub or another player says: hearing.cpp.
    void take_hello(Time now, const Datagram& datagram);
    void take_call(Time now, const Datagram& datagram);
    void take_found(Time now, HubFinder::Found found);
    void take_rival(Time now, const HubFinder::Found& found);
    void take_sealed(Time now, const Datagram& datagram);
    void take_disconnect(Time now, const Disconnect& disconnect);
    void take_closing(Time now, const HubClosed& closing);
    void take_table(Time now, const StatusTable& table);
    void take_cargo(Time now, TransferPayload cargo);
    void take_welcome(Time now, const Packed& packed);

    // Staying in the match, and leaving it: staying.cpp.
    void review_as_member(Time now);
    void review_as_host(Time now);
    void review_as_follower(Time now);
    void take_over(Time now, HubElection::Occasion occasion);
    [[nodiscard]] StarHello member_call() const;
    void open_hub(Time now, HubSetup setup);
    void dismissed(Time now, KickReason reason, TurnNumber turn, TurnNumber void_from);
    void start_over(Time now);
    void go_on_leaving(Time now);
    void end(Time now, Ending why);

    // The overlay's numbers: describing.cpp.
    [[nodiscard]] Phase phase() const;
    [[nodiscard]] PeerStatus describe(Time now, Seat seat) const;

    void note_address(Seat seat, const Address& address);
    [[nodiscard]] SeatSet other_players() const;
    [[nodiscard]] bool hosting() const { return hub_ && !hub_->closed(); }

    LocalPeer local_;
    JoinTarget target_;
    TurnPlayer::Keep keep_;
    HubFinder hub_finder_;
    HubRedirect hub_redirect_;
    std::optional<HubLink> hub_link_;
    std::optional<TurnPlayer> player_{std::in_place, keep_, hub_link_};
    std::optional<Hub> hub_;
    Time hub_opened_ = kLongAgo;
    HubElection hub_election_;

    Incarnation incarnation_ = 0;
    TermHistory history_; ///< Of the last hub that answered.
    Seat host_{};         ///< Whose game runs that hub.
    bool ever_linked_ = false;
    bool loaded_ = false;
    bool asked_for_world_ = false;
    std::optional<HubClosed> closing_; ///< The last hub's, until another has sent a world.
    PerSeat<StatusTable::Row> table_;
    PerSeat<PeerStatus> last_known_; ///< Outlives a link, for the report.
    LinkStats last_link_;
    SpectatorTracker spectator_tracker_{keep_.turns};
    std::vector<Spectator> spectators_; ///< As the present hub last listed them.
    std::vector<ChatLine> unsent_chat_;
    SeatSet sought_;
    Time sought_since_;
    bool majority_lost_ = false;
    bool wants_to_go_alone_ = false;
    bool wants_to_leave_ = false;
    std::optional<Farewell> farewell_;
    bool ended_ = false;

    Time now_;
    bool due_now_ = true;
    Time wanted_at_ = kNever; ///< The deadline that the last `update` left.
    Time next_review_ = kLongAgo;
    std::deque<Datagram> outgoing_;
    DropCounts drops_;
};

} // namespace cohort::net::star
