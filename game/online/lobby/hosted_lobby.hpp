#pragma once

#include <functional>

#include "game/online/lobby/lobby_role.hpp"
#include "game/online/lobby/rematch_seats.hpp"
#include "net/lobby/host.hpp"

namespace cohort::game {

/// The host's side of a lobby. It owns the plan, and seats people in it as they come and go.
class HostedLobby final : public LobbyRole {
public:
    [[nodiscard]] static Result<std::unique_ptr<HostedLobby>> open(const OnlineOptions& online,
                                                                   Hosting hosting);
    /// For a rematch. Null if `lobby`, which may come from a file, is damaged.
    [[nodiscard]] static std::unique_ptr<HostedLobby> reopen(std::shared_ptr<Endpoint> endpoint,
                                                             const FormerLobby& lobby);
    /// For a rematch, `last_players` are those of the match before, the host first.
    HostedLobby(std::shared_ptr<Endpoint> endpoint, Hosting hosting,
                const std::vector<net::lobby::ReservedSeat>& last_players = {});

    void review(net::Time now) override;
    void say(const std::string& text) override { host_->say(text); }
    void choose(const SeatChoice& choice) override { take_choice(net::kHostId, choice); }
    [[nodiscard]] MatchEntry enter(net::Time now) override {
        return found(now, *host_->roster(), *host_->access(), as_started());
    }
    [[nodiscard]] std::unique_ptr<LobbyRole> rematch_lobby() const override;

    Result<> edit(const std::function<void(Plan&, net::MatchOptions&)>& change);
    void kick(net::Time now, net::PersonId person);
    void answer(net::Time now, net::lobby::CallerId caller, bool admit);
    void renew_code();
    void set_password(const std::string& password);
    /// Unless there is an obstacle.
    void start();

private:
    void follow_people();
    void follow_gate();
    void vouch_for_people();
    void seat_people(engine::MatchSetup& setup, std::span<const net::Person> people);
    [[nodiscard]] std::size_t peoples_seats(const engine::MatchSetup& setup) const;
    void advise();
    void take_choice(net::PersonId person, const SeatChoice& choice);
    void publish(Plan plan, net::lobby::Host::Ready ready);
    void begin_match();
    [[nodiscard]] std::string obstacle() const;
    [[nodiscard]] FormerLobby as_started() const;

    bool fixed_seats_;
    bool start_when_full_;
    std::size_t wait_for_;
    /// Not empty where seats never move: see saved_match_seats.hpp.
    std::vector<net::lobby::ReservedSeat> places_;
    RematchSeats rematch_seats_;
    std::shared_ptr<const Plan> agreed_; ///< As it was started, before anything was drawn by lot.
    bool advised_ = false;
    std::shared_ptr<net::lobby::Host> host_;
};

} // namespace cohort::game
