#pragma once

#include <string>

#include "game/platform/image.hpp"
#include "net/session/status.hpp"

namespace cohort::game {

struct Frame;

/// Puts a session's numbers into words.
class Wording {
public:
    /// Names and colours come from the frame's view. Without one, seats go by number.
    explicit Wording(const Frame& frame);

    [[nodiscard]] const std::string& name(net::Seat seat) const { return names_[seat]; }
    /// The seat's colour, made light enough to read on a dark ground.
    [[nodiscard]] Pixel colour(net::Seat seat) const { return colours_[seat]; }
    [[nodiscard]] std::string names(net::SeatSet seats) const;
    /// The same for those whom a stall is put down to: with none, that is a star's server.
    [[nodiscard]] std::string awaited(net::SeatSet seats) const;

    /// All that the collapsed overlay says.
    [[nodiscard]] std::string summary(const net::SessionStatus& status) const;
    /// What the session is doing, if that is anything but playing smoothly.
    [[nodiscard]] std::string trouble(const net::SessionStatus& status) const;
    [[nodiscard]] std::string route(const net::PeerStatus& peer) const;
    [[nodiscard]] std::string stall(const net::Stall& stall) const;
    [[nodiscard]] std::string note(const net::TurnNote& note) const;

private:
    net::PerSeat<std::string> names_;
    net::PerSeat<Pixel> colours_;
};

/// "812 B", "4.1 kB" or "2.3 MB".
[[nodiscard]] std::string byte_count(double bytes);
/// As many of a hash's digits as the eye can compare.
[[nodiscard]] std::string short_hash(std::uint64_t hash);

} // namespace cohort::game
