#pragma once

#include <memory>

#include "game/match/match.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/report.hpp"
#include "game/match/shared_session.hpp"
#include "game/records/plan.hpp"
#include "net/lobby/callers.hpp"

namespace cohort::game {

/// A way into a match: a session, and for a founding member the plan that it was founded on. A
/// joiner's plan comes through the session.
struct MatchEntry {
    std::unique_ptr<net::Session> session;
    std::optional<Plan> plan;
    bool networked = true;
    std::vector<net::RosterSeat>
        players; ///< A founder's, so that a save knows whose seats they are.
};

/// A match with no other person in it, played from seat 1 or from a saved match's own.
[[nodiscard]] MatchEntry solo_entry(net::Time now, Plan plan);

/// One process's part in a match: its session, world and bots. It has three sides (the player's,
/// the network's and the simulation's), and each may be on a thread of its own, as a
/// `LiveMatch`'s jobs are. Or one thread drives them all, on any clock:
///
///     peer.receive(datagram);              // for each that has arrived
///     for (auto& out : peer.update()) ...; // send them
///     // then move the clock on to peer.next_deadline()
class Peer final : public Match {
public:
    Peer(MatchEntry entry, PeerOptions options, Clock clock);
    ~Peer() override;

    // The network's side.
    void receive(const net::Datagram& datagram);
    /// Runs the session, and returns what to send.
    [[nodiscard]] std::vector<net::Datagram> exchange();
    [[nodiscard]] net::Time exchange_deadline() const;

    /// Tells this player, and of a wrong password the others too.
    void tell(const net::lobby::GateNews& news);
    /// Calls `use(session, now)`, for what only the way into the match knows: a new route, say.
    void with_session(const std::function<void(net::Session&, net::Time)>& use);

    // The simulation's side.
    /// Runs the ticks that are due.
    void simulate();
    /// When `simulate` next has something to do, unless another side gives it work sooner.
    [[nodiscard]] net::Time simulation_deadline() const;
    /// `wake` is called when one does, on that side's thread. Set it before any side runs.
    void on_simulation_work(std::function<void()> wake);
    /// Only while nothing else drives the simulation's side.
    [[nodiscard]] Report report() const;

    // Both, for one thread.
    [[nodiscard]] std::vector<net::Datagram> update();
    [[nodiscard]] net::Time next_deadline() const;

    // The player's side.
    [[nodiscard]] Frame frame() override;
    [[nodiscard]] net::SessionStatus status() const override;
    [[nodiscard]] bool networked() const override;
    [[nodiscard]] std::optional<Finish> finish() const override;
    [[nodiscard]] std::vector<GraphSample> graph_samples() const override;
    void give(engine::Command command) override;
    void watch(engine::Seat seat) override;
    void set_prediction(bool on) override;
    void set_paused(bool paused) override;
    void set_speed(std::int32_t percent) override;
    void chat(std::string text, bool allies_only) override;
    void vote_kick(engine::Seat seat, bool kick) override;
    void continue_alone() override;
    [[nodiscard]] bool can_save() const override;
    void save(const std::filesystem::path& file, const SaveDone& done) override;
    void keep_shortcuts(const format::Shortcuts& shortcuts) override;
    void leave() override;
    [[nodiscard]] net::Faults faults() const override;
    void set_faults(const net::Faults& faults) override;
    void corrupt() override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace cohort::game
