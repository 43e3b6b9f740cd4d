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
inline constexpr Duration kLongestHold = std::chrono::seconds{60};

struct Application {
    std::string name;
    bool spectate = false;
    bool has_code = false;
    bool has_password = false;

    void fields(auto& wire) {
        wire.text(name, kMaxNameBytes);
        wire.flag(spectate);
        wire.flag(has_code);
        wire.flag(has_password);
    }
};

struct Proof {
    Cpace::Share share{};
    Cpace::Tag tag{};

    void fields(auto& wire) {
        wire.value(share);
        wire.value(tag);
    }
};

using CallerMessage = std::variant<Application, Proof>;

struct Challenge {
    bool of_password = false; ///< Otherwise of the invite code.
    Cpace::Share share{};

    void fields(auto& wire) {
        wire.flag(of_password);
        wire.value(share);
    }
};

struct Hold {
    enum class Why : std::uint8_t {
        WrongPasswords, ///< There have been some, so the next is not looked at yet.
        Click,          ///< A player is being asked.
    };

    Why why{};

    void fields(auto& wire) { wire.choice(why, Why::Click); }
};

struct Grant {
    Pass pass{};
    PasswordId password = 0;
    Cpace::Tag tag{}; ///< Shows that the gate knows the password too.
    std::vector<PublicKey> players;

    void fields(auto& wire) {
        wire.value(pass);
        wire.fixed(password);
        wire.value(tag);
        wire.list(players, kMaxSeats);
    }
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

    void fields(auto& wire) { wire.choice(why, Denial::NoSpectators); }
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
    enum class Kind : std::uint8_t { ToGate = 4, ToCaller };

    std::uint8_t first = 0;
    std::uint64_t caller = 0; ///< The forwarder's name for it, which nobody else can guess.
    bool nearby = false;      ///< It is on the forwarder's own network.
    Bytes datagram;

    [[nodiscard]] static constexpr std::uint8_t lead(Kind kind) {
        return first_byte(Service::Admission, static_cast<std::uint8_t>(kind));
    }
    [[nodiscard]] static std::optional<Envelope> read(Kind kind, ByteView bytes) {
        return !bytes.empty() && bytes.front() == lead(kind) ? decode<Envelope>(bytes)
                                                             : std::nullopt;
    }
    /// Longer datagrams are not passed on. No message needs one.
    static constexpr std::size_t kMostBytes = 2 * kLongestMessage;

    void fields(auto& wire) {
        wire.fixed(first);
        wire.fixed(caller);
        wire.flag(nearby);
        wire.bytes(datagram, kMostBytes);
    }
};

} // namespace cohort::net::lobby::admission
