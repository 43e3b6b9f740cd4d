#pragma once

// Hello -> Reply -> the first sealed datagram. Each side brings its identity and a fresh key, and
// the link's keys hash three exchanges between them (fresh with fresh, and each fresh key with the
// other's identity) with all that was said. The reply proves the listener; the first sealed
// datagram proves the dialler. A reply is never longer than the hello that it answers.

#include "net/link/link.hpp"
#include "net/wire/rate_limit.hpp"
#include <functional>

namespace cohort::net {

inline constexpr std::uint16_t kProtocolVersion = 2;
/// The limits on what a hello, and a reply, may carry for its service.
inline constexpr std::size_t kMaxHelloBodyBytes = 88;
inline constexpr std::size_t kMaxAnswerBytes = 64;

/// A dialler's first datagram. Nothing in it is proven, or secret.
struct Hello {
    std::uint16_t version = kProtocolVersion; ///< If it is not ours, only `link` is read.
    LinkId link = 0;
    PublicKey key{};
    PublicKey fresh_key{};
    Bytes body;

    /// Those after the preamble.
    void fields(auto& wire) { wire(key, fresh_key, at_most(body, kMaxHelloBodyBytes)); }
};

[[nodiscard]] std::optional<Hello> read_hello(Service service, ByteView datagram);

/// The dialling side of one handshake.
class Dial {
public:
    struct Answered {
        Link link;    ///< Check its `remote_key`, then send on it: that completes the handshake.
        Bytes answer; ///< Came encrypted, from the holder of that key.
    };

    Dial(Service service, const Identity& identity, Entropy& entropy, Bytes body);

    /// Whether to send `hello` now, to every candidate address. True at once, then a few times a
    /// second.
    [[nodiscard]] bool take_turn(Time now);
    [[nodiscard]] Time next_deadline() const { return next_try_; }
    [[nodiscard]] const Bytes& hello() const { return hello_bytes_; }
    [[nodiscard]] LinkId id() const { return hello_.link; }

    /// Nothing unless this is a genuine reply to our hello. Drop the dial once a link is in use:
    /// a second link from the same reply would repeat its nonces.
    [[nodiscard]] std::optional<Answered> take_reply(Time now, ByteView datagram) const;
    /// The listener's version, if this datagram says that it is not ours.
    [[nodiscard]] std::optional<std::uint16_t> other_version(ByteView datagram) const;

private:
    Service service_;
    Identity identity_;
    Identity fresh_;
    Hello hello_;
    Bytes hello_bytes_;
    Time next_try_ = kLongAgo;
    int tries_ = 0;
};

/// The listening side of all handshakes. It holds a bounded number that are still unproven.
class Listener {
public:
    struct Accepted {
        Link link; ///< The datagram is not consumed: pass it to `link.open`.
        Bytes body;
    };

    Listener(Service service, const Identity& identity, Entropy entropy,
             std::size_t most_unproven = 32)
        : service_{service}, identity_{identity}, entropy_{entropy}, most_unproven_{most_unproven} {
    }

    /// The datagram to send back, with `answer` inside. A repeated hello gets the same one again.
    /// Nothing if the hello's keys are bad, or if too many key exchanges were asked for of late.
    [[nodiscard]] std::optional<Bytes> reply(Time now, const Hello& hello, ByteView answer);
    /// For an answer that is costly to make: `answer` is called only for a new reply.
    [[nodiscard]] std::optional<Bytes> reply_lazily(Time now, const Hello& hello,
                                                    const std::function<Bytes()>& answer);
    /// For a sealed datagram that no known link claims: the new link, if this proves its dialler.
    [[nodiscard]] std::optional<Accepted> accept(Time now, ByteView datagram);

private:
    struct Unproven {
        PublicKey fresh_key{};
        Bytes body;
        Bytes reply;
        LinkKeys keys;
        bool accepted = false;
    };

    Service service_;
    Identity identity_;
    Entropy entropy_;
    std::size_t most_unproven_;
    std::deque<Unproven> unproven_;
    RateLimit exchanges_{1ms, 200ms}; ///< Holds key exchanges to a fraction of one core.
};

} // namespace cohort::net
