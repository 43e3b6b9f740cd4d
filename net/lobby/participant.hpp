#pragma once

#include "net/lobby/access.hpp"
#include "net/lobby/people.hpp"
#include "net/session/roster.hpp"
#include "net/wire/datagram.hpp"
#include "net/wire/non_copyable.hpp"

namespace cohort::net::lobby {

inline constexpr std::size_t kMaxRequestBytes = 64;

/// Who this process is.
struct Self {
    Identity identity;
    Entropy entropy = Entropy::from_system();
    std::string name;
    std::string password;
    std::vector<Address> addresses; ///< Its own, for the other players to try.
    std::uint32_t release = 0;      ///< The game's version. Higher is newer; only equals can play.
    /// What a host calls someone who gives no name. Null: in English.
    std::string (*name_for)(Seat seat) = nullptr;
    Locate locate = locate_by_address;
};

/// What the host proposes.
struct Terms {
    Bytes content; ///< The rules and set-up, which become `Roster::welcome`. Opaque here.
    MatchOptions options;
    SeatSet bots;
    std::uint8_t room = kMaxSeats; ///< How many players there may be, the host included.
};

struct LobbyChatLine {
    std::string name;
    std::string text;

    bool operator==(const LobbyChatLine&) const = default;

    void fields(auto& wire) { wire(at_most(name, kMaxNameBytes), at_most(text, kMaxChatBytes)); }
};

/// One process's part in a lobby, as host or guest. Like a `Session` it does no I/O and reads no
/// clock. Its loop: `receive` each datagram, `update`, act on what has changed, `poll_datagram`
/// until there is none. Keep that going beside the match until it is `finished`.
class Participant : NonCopyable {
public:
    virtual ~Participant() = default;

    virtual void receive(Time now, const Datagram& datagram) = 0;
    virtual void update(Time now) = 0;
    [[nodiscard]] virtual std::optional<Datagram> poll_datagram(Time now) = 0;

    virtual void say(std::string_view text) = 0;
    virtual void leave(Time now) = 0;
    /// Nothing is left that the others must hear.
    [[nodiscard]] virtual bool finished() const = 0;

    /// The host first, then in order of arrival. Empty until a guest is admitted.
    [[nodiscard]] const std::vector<Person>& people() const { return people_; }
    [[nodiscard]] const Terms& terms() const { return terms_; }
    /// Chat, one's own included, in the same order for everyone.
    [[nodiscard]] std::optional<LobbyChatLine> poll_chat() { return take_first(chat_); }
    /// Once the match has started: what to found it on, or for a spectator whom to ask.
    [[nodiscard]] const std::optional<Roster>& roster() const { return roster_; }
    /// The host's, and once the match has started every player's.
    [[nodiscard]] const std::optional<Access>& access() const { return access_; }

protected:
    std::vector<Person> people_;
    Terms terms_;
    std::deque<LobbyChatLine> chat_;
    std::optional<Roster> roster_;
    std::optional<Access> access_;
};

} // namespace cohort::net::lobby
