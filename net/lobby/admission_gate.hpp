#pragma once

#include <deque>
#include <list>
#include <map>

#include "net/link/handshake.hpp"
#include "net/lobby/admission.hpp"
#include "net/lobby/callers.hpp"
#include "net/lobby/guess_limiter.hpp"
#include "net/lobby/lobby_link.hpp"

namespace cohort::net::lobby {

/// Decides who is admitted, and gives each a pass. The host runs one for its lobby, and each player
/// one for the match. A password is asked of everyone. With none, it admits whoever is nearby or
/// has the invite code, and asks its player about the rest. It does no I/O and reads no clock.
class AdmissionGate {
public:
    struct Policy {
        Access access;
        std::string password;  ///< Empty if there is none, or if this game does not know it.
        bool attended = false; ///< Somebody is there to click.
        bool spectators = true;
        std::vector<PublicKey> players; ///< Told to whoever is admitted.
    };

    AdmissionGate(const Identity& identity, Entropy entropy, Locate locate, Policy policy)
        : entropy_{entropy}, locate_{std::move(locate)}, policy_{std::move(policy)},
          nearby_listener_{Service::Admission, identity, entropy_.fork()},
          outside_listener_{Service::Admission, identity, entropy_.fork()} {}

    /// Callers are judged by what it says when their turn comes.
    [[nodiscard]] Policy& policy() { return policy_; }
    [[nodiscard]] const Policy& policy() const { return policy_; }

    /// Any datagram of `Service::Admission`.
    void receive(Time now, const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram(Time now);

    /// Those who wait for a click, in order of arrival.
    [[nodiscard]] std::vector<Caller> waiting() const;
    /// Whoever is turned away cannot ask again for some minutes, nor can others at that address.
    void answer(Time now, CallerId caller, bool admit);
    [[nodiscard]] std::optional<GateNews> poll_news() { return take_first(news_); }
    /// The last few to be admitted.
    [[nodiscard]] const std::deque<PublicKey>& admitted() const { return admitted_; }

private:
    /// The way to a caller: an address, or a forwarder there.
    struct Path {
        Address address;
        std::optional<std::uint64_t> forwarded;
    };

    /// One caller's dealings with the gate.
    struct Attempt {
        enum class Stage : std::uint8_t { Linked, Challenged, Queued, Asking, Decided };

        LobbyLink remote;
        Path path;
        CallerOrigin origin;
        Caller caller;
        Time drop_at;
        Stage stage = Stage::Linked;
        bool ack_owed = false;
        bool held = false;
        bool has_code = false;
        InviteSecret code{}; ///< The one that it was challenged on.
        std::optional<Cpace> exchange;
        admission::Proof proof;
    };

    void take(Time now, const Path& path, const CallerOrigin& origin, ByteView datagram);
    [[nodiscard]] Attempt* attempt_for(Time now, const Path& path, const CallerOrigin& origin,
                                       ByteView datagram);
    void make_room();
    void take(Time now, Attempt& attempt, const admission::Application& application);
    void take(Time now, Attempt& attempt, const admission::Proof& proof);
    void challenge(Attempt& attempt, ByteView secret);
    void check_passwords(Time now);
    void ask_player(Time now, Attempt& attempt);
    void hold(Time now, Attempt& attempt, admission::Hold::Why why);
    void grant(Time now, Attempt& attempt, const Cpace::Tag& tag = {});
    void conclude(Time now, Attempt& attempt, const admission::GateMessage& verdict);
    void tell(Time now, GateNews news);
    [[nodiscard]] static Datagram sent_along(const Path& path, Bytes bytes);

    Entropy entropy_;
    Locate locate_;
    Policy policy_;
    // A source address can be forged. This listener's replies go only to nearby addresses, so
    // whoever completes a handshake with it hears at one.
    Listener nearby_listener_;
    Listener outside_listener_;
    GuessLimiter limiter_;
    std::list<Attempt> attempts_;
    std::map<std::uint64_t, Time> turned_away_; ///< Origins, and until when.
    CallerId next_caller_ = 1;
    std::deque<PublicKey> admitted_;
    std::deque<GateNews> news_;
    /// Anyone can make news, and must not be able to bury the chat in it.
    RateLimit news_limit_{5s, 30s - 1us};
    std::deque<Datagram> replies_;
};

} // namespace cohort::net::lobby
