#pragma once

#include "game/match/peer.hpp"
#include "game/online/lobby_view.hpp"
#include "game/online/station.hpp"

namespace cohort::game {

/// A host's or a guest's way through a lobby: it gives the lobby's bytes their meaning in the game,
/// and keeps the view. It is not thread-safe.
class Attendance {
public:
    explicit Attendance(std::shared_ptr<Station> station);
    Attendance(const Attendance&) = delete;
    Attendance& operator=(const Attendance&) = delete;
    virtual ~Attendance() = default;

    /// Acts on what has changed in the lobby.
    virtual void review(net::Time now) = 0;
    virtual void say(const std::string& text) = 0;
    virtual void choose(const SeatChoice& choice) = 0;
    /// Once the stage is `Started`.
    [[nodiscard]] virtual Entry enter(net::Time now) = 0;
    /// For a player, once: makes sure that the key is kept, and warns if it is not.
    void secure_key();
    /// After the match: a new lobby on the same station, hosted by whoever hosted this one.
    [[nodiscard]] virtual std::unique_ptr<Attendance> sequel() const = 0;

    [[nodiscard]] const LobbyView& view() const { return view_; }
    [[nodiscard]] const std::shared_ptr<Station>& station() const { return station_; }

protected:
    /// Copies people and chat to the view, with news of who has come and gone. Keeps the host's
    /// directions and what browsers show up to date.
    void follow(net::lobby::Party& party);
    void announce(std::string speaker, std::string text);
    /// Enters as one of the players that the match starts with. The host gives its `lobby`.
    [[nodiscard]] Entry found(net::Time now, net::Roster roster, const net::lobby::Access& access,
                              std::optional<FormerLobby> lobby = {});

    std::shared_ptr<Station> station_;
    LobbyView view_;
};

} // namespace cohort::game
