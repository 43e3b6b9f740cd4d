#pragma once

#include "net/session/spectators.hpp"
#include "net/session/turns/playback.hpp"

namespace cohort::net {

/// Who watches a match, as one peer knows it. It emits an event for each who comes or goes.
class Audience {
public:
    explicit Audience(Playback& playback) : playback_{playback} {}

    /// Announces those in the list who are new.
    void add(const SpectatorList& list);
    /// Takes all who are listed anywhere. Whoever is not among them for a few seconds has left: a
    /// spectator that changes its sponsor or its hub is back sooner.
    void update(Time now, std::vector<Spectator> listed);

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    /// Those who are not being missed.
    [[nodiscard]] std::vector<Spectator> listed() const;
    /// The names of all who have watched, those present included.
    [[nodiscard]] const std::vector<std::string>& past() const { return past_; }
    void describe(SessionStatus& status) const;

private:
    struct Entry {
        Spectator spectator;
        std::optional<Time> missing_since;
    };

    void add(Spectator spectator);

    Playback& playback_;
    std::vector<Entry> entries_;
    std::vector<std::string> past_;
};

} // namespace cohort::net
