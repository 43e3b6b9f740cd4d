#pragma once

#include "net/link/handshake.hpp"
#include "net/lobby/admission_gate.hpp"
#include "net/lobby/lobby_link.hpp"
#include "net/lobby/messages.hpp"
#include "net/lobby/reserved_seats.hpp"

namespace cohort::net::lobby {

/// Keeps a lobby: admits people, tells them all of every change, and starts the match.
class Host final : public Participant {
public:
    /// What a guest asks for its own seat. The bytes are opaque here, and untrusted.
    struct GuestRequest {
        PersonId person = 0;
        Bytes bytes;
    };
    /// Whether new terms need everyone's consent again.
    enum class Ready : std::uint8_t { Keep, Clear };

    /// With `reserved`, the host's first, players take those seats rather than the first ones.
    Host(Self self, Terms terms, Access access, std::vector<ReservedSeat> reserved = {});

    void receive(Time now, const Datagram& datagram) override;
    void update(Time now) override;
    [[nodiscard]] std::optional<Datagram> poll_datagram(Time now) override;
    void say(std::string_view text) override;
    void leave(Time now) override;
    [[nodiscard]] bool finished() const override { return !open_ && connections_.empty(); }

    [[nodiscard]] std::optional<GuestRequest> poll_request() { return take_first(requests_); }
    /// The content is at most `kMaxWelcomeBytes` long.
    void set_terms(Terms terms, Ready ready);
    void set_venue(const std::optional<Venue>& venue) { venue_ = venue; }
    /// Whether somebody is there to answer the callers who wait at the gate.
    void set_attended(bool attended) { gate_.policy().attended = attended; }
    [[nodiscard]] AdmissionGate& gate() { return gate_; }
    /// Those who are in stay. Anyone else needs the new code.
    void renew_code();
    /// For a host that has come back without its password. It is not checked against the old one.
    void set_password(std::string password);
    /// For good: the same identity is not let in again.
    void kick(Time now, PersonId person);
    /// Of one of the `people`, while the lobby is open.
    [[nodiscard]] PublicKey key_of(PersonId person) const;
    /// Whether every player has received the terms. Until then the match cannot start.
    [[nodiscard]] bool all_settled() const;
    /// A server introduces a guest only once it is admitted, so it comes by the relay. True while
    /// one who has just come may yet find a direct way.
    [[nodiscard]] bool awaits_direct_way(Time now) const;
    /// Closes the lobby and makes the `roster`, which is then delivered to everyone.
    void start();

private:
    /// The other end of a link: a stranger until it has asked to join, then a person.
    struct Connection {
        LobbyLink remote;
        std::optional<Pass> pass;
        Time drop_at = kNever; ///< Set for a stranger, and after a farewell.
        bool dismissed = false;
        PersonId person = 0;
        Time came_at = kLongAgo;
        std::vector<Address> addresses;
        bool settled = false;
        bool up_to_date = false;
        BaselineId holds = 0;
        /// Of its own datagrams, as it says. From here, its probes for a better way look lost too.
        std::uint8_t loss_percent = 0;
        RateLimit ration{200ms, 10s - 1us}; ///< Of its chat and requests.
    };

    [[nodiscard]] Connection* connection_for(Time now, const Datagram& datagram);
    void take(Time now, Connection& connection, const GuestMessage& message);
    void take_join(Time now, Connection& connection, const LobbyJoin& join);
    [[nodiscard]] std::optional<FarewellReason> objection(const Connection& connection,
                                                          const LobbyJoin& join) const;
    void admit(Connection& connection, const LobbyJoin& join);
    void dismiss(Time now, Connection& connection, FarewellReason why);
    void remove_person(Connection& connection);
    void seat_players();
    void spread(const std::string& name, std::string_view text);
    void note_change();
    void share_access();
    [[nodiscard]] Bytes hello_reply_for(const Hello& hello) const;
    void send_lobby_state(Connection& connection);
    [[nodiscard]] Pings pings() const;
    [[nodiscard]] int players() const;
    [[nodiscard]] Person* find(PersonId id) { return find_by(people_, &Person::id, id); }

    Self self_;
    std::vector<ReservedSeat> reserved_;
    Listener listener_;
    AdmissionGate gate_;
    PassKey pass_key_;
    std::optional<Venue> venue_;
    bool open_ = true;
    Revision revision_ = 1;
    PersonId next_person_ = kHostId + 1;
    Baselines contents_;
    std::vector<Connection> connections_;
    std::deque<PublicKey> kicked_;
    std::deque<GuestRequest> requests_;
    std::deque<Datagram> replies_;
};

} // namespace cohort::net::lobby
