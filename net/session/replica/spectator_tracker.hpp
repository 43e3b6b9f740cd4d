#pragma once

#include "net/session/spectators.hpp"
#include "net/session/turns/turn_dispatcher.hpp"

namespace cohort::net {

/// Who watches a match, as one peer knows it. It emits an event for each who comes or goes.
class SpectatorTracker {
public:
    explicit SpectatorTracker(TurnDispatcher& turns) : turns_{turns} {}

    /// Announces those in the list who are new.
    void add(const SpectatorList& list);
    /// Takes all who are listed anywhere. Whoever is not among them for a few seconds has left: a
    /// spectator that changes its source or its hub is back sooner.
    void update(Time now, std::vector<Spectator> listed);

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    /// Those who are not being missed.
    [[nodiscard]] std::vector<Spectator> listed() const;
    /// The names of all who have watched, those present included.
    [[nodiscard]] const std::vector<std::string>& past() const { return past_; }
    void describe(SessionStatus& status) const;

private:
    struct Tracked {
        Spectator spectator;
        std::optional<Time> missing_since;
    };

    void add(Spectator spectator);

    TurnDispatcher& turns_;
    std::vector<Tracked> entries_;
    std::vector<std::string> past_;
};

} // namespace cohort::net
