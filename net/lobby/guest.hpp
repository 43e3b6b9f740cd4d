#pragma once

#include "net/lobby/admission_client.hpp"
#include "net/lobby/forwarder.hpp"
#include "net/lobby/invite.hpp"
#include "net/lobby/lobby_link.hpp"
#include "net/lobby/messages.hpp"
#include "net/session/inquiry.hpp"

namespace cohort::net::lobby {

inline constexpr Duration kLongestSearch = 15s;

/// What a guest looks for.
struct Search {
    std::vector<Address> addresses; ///< Of the host or of any other member; all are tried.
    std::optional<KeyPin> pin;      ///< The host's, from an invite.
    std::optional<InviteSecret> code;
    bool spectate = false;
    /// If nobody answers there: a match that this identity has played in, and its members.
    MatchId former_match = 0;
    std::vector<Address> former_members;
    Time give_up_at = kNever;
    /// For a rematch: the match before. While the host is in that, the search goes on.
    MatchId past_match = 0;
    /// Addresses may still be added, so a stranger at all of the present ones is not the end.
    bool more_to_come = false;
    Credentials credentials; ///< From the match before.
};

/// Why a guest is not in the lobby, where the host did not say.
enum class JoinFailure : std::uint8_t {
    Left,
    Unreachable,
    WrongHost, ///< Somebody answers at the address, but not with the invite's key.
    HostLost,
    TheyAreNewer,
    TheyAreOlder,
    NoGate,  ///< The match runs, but none of its players' games can check the password.
    Garbled, ///< The host sent what no host may.
};

/// How a guest's stay ends, other than with a roster. `MatchInfo`: the match is under way already.
using Outcome = std::variant<FarewellReason, admission::Denial, JoinFailure, MatchInfo>;

/// Finds a lobby, or the match that it has become, and stays in it until the start.
class Guest final : public Participant {
public:
    Guest(Time now, Self self, Search search);

    void receive(Time now, const Datagram& datagram) override;
    void update(Time now) override;
    [[nodiscard]] std::optional<Datagram> poll_datagram(Time now) override;
    void say(std::string_view text) override;
    void leave(Time now) override;
    [[nodiscard]] bool finished() const override;

    /// Another place where the host may be. Once in the lobby, the best that works is used.
    void try_host(const Address& address);
    /// Another place where a member of the running match may be.
    void try_member(const Address& address);
    /// For a search that began without an invite.
    void expect_host(const KeyPin& pin) { search_.pin = pin; }
    /// Where the host is being talked to.
    [[nodiscard]] std::optional<Address> host_address() const {
        return remote_ ? std::optional{remote_->address} : std::nullopt;
    }
    /// The server that the lobby uses, once the host or another guest has named it.
    [[nodiscard]] const std::optional<Venue>& venue() const { return venue_; }
    [[nodiscard]] bool searching() const { return !outcome_ && people_.empty(); }

    /// Why it is kept waiting to be admitted, if it is.
    [[nodiscard]] std::optional<admission::Hold::Why> hold() const {
        return admission_client_.hold();
    }
    [[nodiscard]] const Credentials& credentials() const { return search_.credentials; }
    /// The players' keys, as far as it has been told them.
    [[nodiscard]] const std::vector<PublicKey>& players() const { return players_; }

    /// Asks the host for something, in at most `kMaxRequestBytes`.
    void request(Bytes bytes) { post(SeatRequest{std::move(bytes)}); }
    /// For the terms as they are now: a change that is on its way undoes it.
    void set_ready(bool ready);

    [[nodiscard]] PersonId you() const { return you_; }
    [[nodiscard]] Revision revision() const { return revision_; }
    /// Grows with each lobby state, so that the terms need only be read when it has.
    [[nodiscard]] std::uint64_t states_taken() const { return states_taken_; }
    [[nodiscard]] const std::optional<Outcome>& outcome() const { return outcome_; }

private:
    void take_inquiry_answers(Time now, const Datagram& datagram);
    void take_match(Time now, const MatchInfo& match);
    void take_admission(Time now, const Datagram& datagram);
    void apply(Time now, const Address& address, std::optional<KeyPin> gate);
    void follow_application(Time now);
    void dial();
    [[nodiscard]] Inquiry ask(std::vector<Address> addresses) {
        return {self_.identity, self_.entropy.fork(), std::move(addresses),
                search_.credentials.pass};
    }
    void take_reply(Time now, const Datagram& datagram);
    void send_join(Time now, Link link, const Address& address);
    void point_to_host(Time now, const Hello& hello, const Address& asker);
    void take_sealed(Time now, const Datagram& datagram);
    void take(const LobbyState& state);
    void take_roster(const LobbyState& state);
    void post(const GuestMessage& message);
    void end(const Outcome& outcome);
    void note_wrong_host(const Address& address);
    void note_other_version(Time now, std::uint16_t version);
    void probe_for_better_way(Time now);
    [[nodiscard]] bool last_hope() const {
        return search_.addresses.size() <= 1 && !search_.more_to_come;
    }
    [[nodiscard]] bool may_be_host(const PublicKey& key) const {
        return !search_.pin || search_.pin == pin_of(key);
    }
    [[nodiscard]] bool staying() const { return remote_ && !outcome_ && !roster_; }

    Self self_;
    Search search_;
    Time began_;
    Listener listener_;
    std::optional<Dial> dial_;
    Inquiry inquiry_;
    Inquiry former_inquiry_;
    AdmissionClient admission_client_;
    Address applied_at_;
    int applications_ = 0;
    bool applying_to_watch_ = false;
    bool may_watch_ = false; ///< Its pass is the running match's.
    std::vector<PublicKey> players_;
    Time ask_again_at_ = kLongAgo;
    bool redirected_ = false;
    std::vector<Address> strangers_;
    std::optional<JoinFailure> other_version_;
    std::optional<Venue> venue_;
    Time next_probe_ = kLongAgo;
    std::optional<LobbyLink> remote_;
    Forwarder forwarder_;
    PassKey pass_key_;
    PersonId you_ = 0;
    Revision revision_ = 0;
    std::uint64_t states_taken_ = 0;
    Baselines contents_;
    std::optional<Outcome> outcome_;
    std::deque<Datagram> outgoing_;
};

} // namespace cohort::net::lobby
