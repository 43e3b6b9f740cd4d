#pragma once

// How a caller gets a pass. It links to a gate and sends an `Application`. If there is a password
// to show, or else an invite code, the two run CPace on it: `Challenge`, then `Proof`. The gate
// ends with a `Grant` or a `Rejection`, and sends a `Hold` first if that will take a while.

#include <string>
#include <variant>
#include <vector>

#include "net/link/cpace.hpp"
#include "net/link/link.hpp"
#include "net/lobby/access.hpp"
#include "net/lobby/people.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net::lobby::admission {

/// A gate keeps a caller waiting for no longer.
inline constexpr Duration kLongestHold = 60s;

struct Application {
    std::string name;
    bool spectate = false;
    bool has_code = false;
    bool has_password = false;

    void fields(auto& wire) {
        wire(at_most(name, kMaxNameBytes), spectate, has_code, has_password);
    }
};

struct Proof {
    Cpace::Share share{};
    Cpace::Tag tag{};

    void fields(auto& wire) { wire(share, tag); }
};

using CallerMessage = std::variant<Application, Proof>;

struct Challenge {
    bool of_password = false; ///< Otherwise of the invite code.
    Cpace::Share share{};

    void fields(auto& wire) { wire(of_password, share); }
};

struct Hold {
    enum class Why : std::uint8_t {
        WrongPasswords, ///< There have been some, so the next is not looked at yet.
        Click,          ///< A player is being asked.
    };

    Why why{};

    void fields(auto& wire) { wire(at_most(why, Why::Click)); }
};

struct Grant {
    Pass pass{};
    PasswordId password = 0;
    Cpace::Tag tag{}; ///< Shows that the gate knows the password too.
    std::vector<PublicKey> players;

    void fields(auto& wire) { wire(pass, fixed(password), tag, at_most(players, kMaxSeats)); }
};

/// Why a caller gets no pass.
enum class Denial : std::uint8_t {
    PasswordNeeded,
    WrongPassword,
    TooManyGuesses,
    PasswordUnknown, ///< The host has come back after a crash, and has yet to type it again.
    CodeNeeded,      ///< It is from outside, and nobody can be asked.
    OldCode,         ///< Likewise, with a code that is not the present one.
    TurnedAway,
    Unanswered,
    NoSpectators,
};

struct Rejection {
    Denial why{};

    void fields(auto& wire) { wire(at_most(why, Denial::NoSpectators)); }
};

using GateMessage = std::variant<Challenge, Hold, Grant, Rejection>;

inline constexpr std::size_t kLongestMessage = 512;

/// One end of CPace on `secret`. It is bound to the link, so nobody in between can pass it on.
[[nodiscard]] inline Cpace exchange_on(const Link& link, Cpace::Role role, ByteView secret,
                                       Entropy& entropy) {
    return {
        role,
        {.password = secret, .channel = text_bytes("Cohort admission"), .session = link.binding()},
        Cpace::draw_scalar(entropy)};
}

/// A caller's datagram on its way from a `Forwarder` to a gate, or a gate's on the way back.
struct Envelope {
    static constexpr std::uint8_t kToGate = first_byte(Service::Admission, 4);
    static constexpr std::uint8_t kToCaller = first_byte(Service::Admission, 5);

    std::uint8_t first = 0;
    std::uint64_t caller = 0; ///< The forwarder's name for it, which nobody else can guess.
    bool nearby = false;      ///< It is on the forwarder's own network.
    Bytes datagram;

    [[nodiscard]] static std::optional<Envelope> read(std::uint8_t kind, ByteView bytes) {
        return !bytes.empty() && bytes.front() == kind ? decode<Envelope>(bytes) : std::nullopt;
    }
    /// Longer datagrams are not passed on. No message needs one.
    static constexpr std::size_t kMostBytes = 2 * kLongestMessage;

    void fields(auto& wire) {
        wire(fixed(first), fixed(caller), nearby, at_most(datagram, kMostBytes));
    }
};

} // namespace cohort::net::lobby::admission
