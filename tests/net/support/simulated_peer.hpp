#pragma once

#include "net/session/session.hpp"
#include "tests/net/support/history.hpp"

#include <deque>

namespace cohort::net {

/// Stands in for the game's world.
struct ToyWorld {
    Chain chain = 0;
    std::uint64_t damage = 0; ///< Not zero after a desync.
    std::uint32_t tick = 0;
    Bytes ballast; ///< Gives snapshots a size.

    [[nodiscard]] std::uint64_t hash() const { return mix(chain, damage); }

    void fields(auto& wire) {
        wire(fixed(chain), fixed(damage), fixed(tick), at_most(ballast, kMaxSnapshotBytes));
    }
};

/// One process: a real session, with a toy game on top and a clock of its own.
class SimulatedPeer {
public:
    /// A branch that the peer gave up. If it was told from which turn on, `void_from` says.
    struct Abandoned {
        Chain head = 0;
        std::optional<TurnNumber> void_from;
    };

    SimulatedPeer(History& history, Address at, Duration clock_offset, double clock_drift)
        : address{at}, history_{history}, clock_offset_{clock_offset}, clock_drift_{clock_drift} {}

    [[nodiscard]] Time local(Time now) const;
    /// When it next has something to do, on the network's clock.
    [[nodiscard]] Time next_deadline(Time now) const;
    /// Reads its inbox, updates the session and plays its events.
    void step(Time now);

    [[nodiscard]] bool running() const { return !crashed && !ending; }
    [[nodiscard]] bool awake(Time now) const { return running() && now >= frozen_until; }
    [[nodiscard]] bool playing() const { return running() && mine.contains(seat); }
    [[nodiscard]] Session& session() const { return *owned_session; }
    /// The turns that led to its world.
    [[nodiscard]] std::vector<Chain> history() const { return history_.branch(world.chain); }
    [[nodiscard]] std::vector<TurnCommand> executed() const;
    /// The notes of one kind in the turns that it ran itself.
    [[nodiscard]] std::vector<LogEntry> noted(TurnNote::Kind kind) const;
    [[nodiscard]] std::vector<Seat> kicked() const;

    template <class Kind>
    [[nodiscard]] std::vector<Kind> heard() const {
        std::vector<Kind> found;
        for (const Event& event : events) {
            if (const auto* one = std::get_if<Kind>(&event)) {
                found.push_back(*one);
            }
        }
        return found;
    }

    std::unique_ptr<Session> owned_session;
    Seat seat{};
    Address address;
    std::vector<Datagram> inbox;
    ToyWorld world;
    Bytes later_ballast; ///< If not empty, what the first turn makes of the ballast.

    bool crashed = false;
    Time loads_at = kLongAgo;
    Time frozen_until = kLongAgo; ///< The whole process stands still.
    Time simulates_at = kLongAgo; ///< Only its simulation does.
    bool always_desyncs = false;

    std::optional<Ending> ending;
    SeatSet mine;
    TurnNumber next_turn = 0;
    std::vector<Event> events; ///< All but turns.
    std::vector<LogEntry> notes;
    std::vector<Abandoned> abandoned;
    std::vector<TurnCommand> owed; ///< Its own commands since it last became a member.
    std::string complaint;         ///< The first breach of the session's promises.

private:
    void play(Time now, const Turn& turn);
    void load(const LoadSnapshot& snapshot);
    void handle(Time now, Event event);
    void complain(const std::string& what);

    History& history_;
    Duration clock_offset_;
    double clock_drift_;
    bool started_ = false;
    bool welcomed_ = false;
    bool events_unread_ = false;
    bool void_told_ = false;
    Chain before_repair_ = 0;
    TurnNumber repeats_until_ = 0;
};

} // namespace cohort::net
