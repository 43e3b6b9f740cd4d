#pragma once

// CPace, the password-authenticated key exchange of draft-irtf-cfrg-cpace-21, on ristretto255 with
// SHA-512. Two ends get the same key only if they hold the same password. Whoever takes part
// without it can test one guess for each exchange, and nothing afterwards.

#include <array>
#include <optional>

#include "net/link/identity.hpp"

namespace cohort::net {

/// One end of one exchange.
class Cpace {
public:
    using Scalar = std::array<std::uint8_t, 32>;
    using Share = std::array<std::uint8_t, 32>;
    using SessionKey = std::array<std::uint8_t, 64>;
    using Tag = std::array<std::uint8_t, 32>;

    enum class Role : std::uint8_t { Initiator, Responder };

    /// The same at both ends. In the draft: PRS, CI, sid, ADa and ADb.
    struct Inputs {
        ByteView password;
        ByteView channel;
        ByteView session;
        ByteView initiator_data;
        ByteView responder_data;
    };

    /// What an exchange yields. The tags confirm the key, each for the end that sends it.
    struct Agreed {
        SessionKey key{};
        Tag own_tag{};
        Tag other_tag{};

        [[nodiscard]] bool confirmed_by(const Tag& tag) const;
    };

    [[nodiscard]] static Scalar draw_scalar(Entropy& entropy);

    /// A scalar serves for one exchange.
    Cpace(Role role, const Inputs& inputs, const Scalar& scalar);

    /// What to send to the other end.
    [[nodiscard]] const Share& share() const { return share_; }
    /// Nothing if the other end's share is not an element of the group, or is the neutral one.
    [[nodiscard]] std::optional<Agreed> finish(const Share& other) const;

private:
    Role role_;
    Scalar scalar_;
    Share share_{};
    Bytes session_;
    Bytes own_data_;
    Bytes other_data_;
};

} // namespace cohort::net
