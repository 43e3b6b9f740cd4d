#pragma once

#include "net/wire/time.hpp"

namespace cohort::game {

class Peer;

/// A test's clock for a solo `LiveMatch`, whose time then passes only here, on the caller's thread.
/// So a match in a window goes the same way however fast the machine is.
class ManualClock {
public:
    /// Runs the match, if there is one, for that long.
    void advance(net::Duration duration);
    [[nodiscard]] bool has_match() const { return peer_ != nullptr; }
    /// The real time while there is no match.
    [[nodiscard]] net::Time now() const;

    /// One match at a time. It goes on from the real time.
    void attach(Peer& peer);
    void detach() { peer_ = nullptr; }

private:
    Peer* peer_ = nullptr;
    net::Time now_;
};

} // namespace cohort::game
