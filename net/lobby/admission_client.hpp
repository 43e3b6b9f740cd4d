#pragma once

#include <deque>
#include <span>

#include "net/link/handshake.hpp"
#include "net/lobby/admission.hpp"
#include "net/lobby/lobby_link.hpp"

namespace cohort::net::lobby {

/// A caller's side of admission: it finds a gate, and asks it for a pass until it has a verdict.
class AdmissionClient {
public:
    /// Who asks, and with what.
    struct Details {
        Identity identity;
        std::string name;
        bool spectate = false;
        std::string password;
        std::optional<InviteSecret> code;
    };
    using Verdict = std::variant<admission::Grant, admission::Denial>;

    AdmissionClient(Details details, Entropy entropy)
        : details_{std::move(details)}, entropy_{entropy} {}

    /// Begins to ask, or begins again. With a `gate`, no other key will do.
    void apply(Time now, std::optional<KeyPin> gate);

    /// Any datagram of `Service::Admission`.
    void receive(Time now, const Datagram& datagram);
    /// `addresses` are where a gate, or a forwarder to one, may be.
    void update(Time now, std::span<const Address> addresses);
    [[nodiscard]] std::optional<Datagram> poll_datagram(Time now);

    /// Once for each `apply`.
    [[nodiscard]] std::optional<Verdict> take_verdict();
    /// Why the gate keeps it waiting, if it does.
    [[nodiscard]] std::optional<admission::Hold::Why> hold() const {
        return remote_ ? hold_ : std::nullopt;
    }

private:
    void dial();
    void take_reply(Time now, const Datagram& datagram);
    void take(const admission::Challenge& challenge);
    void take(const admission::Hold& hold) { hold_ = hold.why; }
    void take(const admission::Grant& grant);
    void take(const admission::Rejection& refusal) { verdict_ = refusal.why; }

    Details details_;
    Entropy entropy_;
    std::optional<KeyPin> gate_;
    Time began_;
    std::optional<Dial> dial_;
    std::optional<LobbyLink> remote_;
    bool challenged_ = false;
    std::optional<Cpace::Agreed> password_agreed_;
    int password_proofs_ = 0;
    std::optional<admission::Hold::Why> hold_;
    std::optional<Verdict> verdict_;
    std::deque<Datagram> outgoing_;
};

} // namespace cohort::net::lobby
