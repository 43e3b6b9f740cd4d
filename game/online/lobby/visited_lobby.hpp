#pragma once

#include "game/online/lobby/host_search.hpp"
#include "game/online/lobby/lobby_role.hpp"

namespace cohort::game {

/// A guest's side: it looks up the host, and then stays in its lobby or finds the match under way.
class VisitedLobby final : public LobbyRole {
public:
    [[nodiscard]] static Result<std::unique_ptr<VisitedLobby>> open(const OnlineOptions& online,
                                                                    const Joining& joining);
    VisitedLobby(std::shared_ptr<Endpoint> endpoint, const Joining& joining, Target target,
                 std::optional<PastMatch> past = {});

    void review(net::Time now) override;
    void say(const std::string& text) override;
    void choose(const SeatChoice& choice) override;
    [[nodiscard]] MatchEntry enter(net::Time now) override;
    [[nodiscard]] std::unique_ptr<LobbyRole> rematch_lobby() const override;

    void set_ready(bool ready);

private:
    void read_terms(net::Time now);
    void conclude(const net::lobby::Outcome& outcome);
    [[nodiscard]] bool would_watch_own_match();
    void give_up(std::string why);
    [[nodiscard]] std::string explain(net::lobby::JoinFailure join_failure) const;
    [[nodiscard]] MatchEntry come_late(net::Time now, const net::MatchInfo& match);

    bool spectate_;
    std::optional<PastMatch> past_;
    std::optional<FormerLobby> own_lobby_; ///< Of a host who has come back to their own match.
    HostSearch search_;
    std::shared_ptr<net::lobby::Guest> guest_;
    std::uint64_t lobby_states_read_ = 0;
    net::lobby::Revision revision_read_ = 0;
    net::Bytes content_read_;
    std::vector<net::PublicKey> players_checked_;
};

} // namespace cohort::game
