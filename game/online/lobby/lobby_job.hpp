#pragma once

#include <functional>
#include <memory>

#include "game/match/peer.hpp"
#include "game/match/transport.hpp"
#include "game/online/lobby/lobby_view.hpp"
#include "game/online/online_options.hpp"

namespace cohort::game {

class LobbyRole;

/// What a `LiveMatch` is made from.
struct Admission {
    MatchEntry entry;
    std::shared_ptr<Transport> transport;
};

/// Getting into a network match, as host or guest. It runs in the background, and no call
/// waits for the network. Dropping it leaves the lobby, with a goodbye.
class LobbyJob {
public:
    /// These fail at once if the port is taken, or if the target is not an address or a code.
    [[nodiscard]] static Result<std::unique_ptr<LobbyJob>> host(const OnlineOptions& online,
                                                                Hosting hosting);
    [[nodiscard]] static Result<std::unique_ptr<LobbyJob>> join(const OnlineOptions& online,
                                                                const Joining& joining);
    explicit LobbyJob(std::unique_ptr<LobbyRole> lobby_role);
    ~LobbyJob();
    LobbyJob(const LobbyJob&) = delete;
    LobbyJob& operator=(const LobbyJob&) = delete;

    /// Cheap enough for every frame.
    [[nodiscard]] LobbyView view() const;

    void say(const std::string& text);
    /// For one's own seat. A colour that another person has is refused; a bot's is swapped.
    void choose(const SeatChoice& choice);
    void set_ready(bool ready);

    /// The host changes the match, which clears everyone's Ready. People's seats come first and
    /// follow the people, so leave their number, order and names alone; all else is free, bots
    /// (`add_bot`, or erase the seat) and the scenario too. A plan that fails `check` is not taken.
    Result<> edit(const std::function<void(Plan&, net::MatchOptions&)>& change);
    /// The host sends someone away for good.
    void kick(net::PersonId person);
    /// The host admits one of the view's `callers`, or turns it away.
    void answer(net::lobby::CallerId caller, bool admit);
    /// The host makes a new invite code. Those who are in stay.
    void renew_code();
    /// A host who has come back after a crash types the password again.
    void set_password(const std::string& password);
    /// The host starts the match, unless the view has an `obstacle`. Open seats are dropped.
    void start();

    /// Once, when the stage is `Started`. The job then rests, and keeps the port.
    [[nodiscard]] std::optional<Admission> admission();
    /// After the admission's match has stopped. The host opens the lobby again as it was, with the
    /// same invite code and a seat kept for each player; a guest waits for that, and comes in.
    void rematch();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace cohort::game
