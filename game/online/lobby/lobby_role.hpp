#pragma once

#include "game/match/peer.hpp"
#include "game/online/lobby/endpoint.hpp"
#include "game/online/lobby/lobby_view.hpp"

namespace cohort::game {

/// A host's or a guest's way through a lobby: it gives the lobby's bytes their meaning in the game,
/// and keeps the view. It is not thread-safe.
class LobbyRole {
public:
    explicit LobbyRole(std::shared_ptr<Endpoint> endpoint);
    LobbyRole(const LobbyRole&) = delete;
    LobbyRole& operator=(const LobbyRole&) = delete;
    virtual ~LobbyRole() = default;

    /// Acts on what has changed in the lobby.
    virtual void review(net::Time now) = 0;
    virtual void say(const std::string& text) = 0;
    virtual void choose(const SeatChoice& choice) = 0;
    /// Once the stage is `Started`.
    [[nodiscard]] virtual MatchEntry enter(net::Time now) = 0;
    /// For a player, once: makes sure that the key is kept, and warns if it is not.
    void secure_key();
    /// After the match: a new lobby on the same endpoint, hosted by whoever hosted this one.
    [[nodiscard]] virtual std::unique_ptr<LobbyRole> rematch_lobby() const = 0;

    [[nodiscard]] const LobbyView& view() const { return view_; }
    [[nodiscard]] const std::shared_ptr<Endpoint>& endpoint() const { return endpoint_; }

protected:
    /// Copies people and chat to the view, with news of who has come and gone. Keeps the host's
    /// invite and what browsers show up to date.
    void follow(net::lobby::Participant& participant);
    void announce(std::string speaker, std::string text);
    /// Enters as one of the players that the match starts with. The host gives its `lobby`.
    [[nodiscard]] MatchEntry found(net::Time now, net::Roster roster,
                                   const net::lobby::Access& access,
                                   std::optional<FormerLobby> lobby = {});

    std::shared_ptr<Endpoint> endpoint_;
    LobbyView view_;
};

} // namespace cohort::game
