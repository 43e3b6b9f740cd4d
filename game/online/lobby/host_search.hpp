#pragma once

#include "game/online/lobby/endpoint.hpp"
#include "net/lobby/guest.hpp"

namespace cohort::game {

/// What a guest knows of the match whose rematch it comes to.
struct PastMatch {
    net::MatchId match = 0;
    std::string host_name;
    std::optional<net::KeyPin> host;
    std::vector<net::Address> addresses; ///< Of its members, the host among them.
};

/// Finds a guest every way to its host, or to the match under way, and goes on doing so while the
/// guest is in the lobby. Without a target it looks for a seat to take back, or else for a game.
class HostSearch {
public:
    /// An endpoint with the identity, and the port, that suit the target best.
    [[nodiscard]] static Result<std::shared_ptr<Endpoint>>
    open_endpoint(const OnlineOptions& online, const Joining& joining, const Target& target);

    /// The endpoint starts to serve `guest()`.
    HostSearch(net::Time now, Endpoint& endpoint, const Joining& joining, Target target,
               const std::optional<PastMatch>& past);

    /// Fails as soon as the search is known to be in vain.
    [[nodiscard]] Result<> update(net::Time now);
    [[nodiscard]] const std::shared_ptr<net::lobby::Guest>& guest() const { return guest_; }

    /// What was given, or else the game that it has chosen.
    [[nodiscard]] const Target& target() const { return target_; }
    /// Whom it calls, in a few words. Empty while it is still looking.
    [[nodiscard]] const std::string& callee() const { return callee_; }
    /// The way to the host, as a sentence. Empty until there is one.
    [[nodiscard]] std::string route() const;
    /// The addresses that the target gave.
    [[nodiscard]] std::string list_attempts() const;
    /// When nobody has answered: what was tried, and what to do.
    [[nodiscard]] std::string explain_silence() const;

private:
    /// A game on the LAN or in the server's list.
    struct Offer {
        net::Invite invite;
        net::server::Listing listing;
    };

    void expect_host(const net::KeyPin& pin);
    void follow(const net::Invite& invite);
    void seek_former_match();
    [[nodiscard]] Result<> await_name(net::Time now);
    void choose_game(net::Time now);
    [[nodiscard]] std::vector<Offer> offers() const;
    [[nodiscard]] int merit_of(const net::server::Listing& listing) const;
    void take_leads_from_lan();
    void take_leads_from_server();
    [[nodiscard]] std::string explain_no_game() const;

    Endpoint& endpoint_;
    Joining joining_;
    Target target_;
    std::optional<FormerMatch> former_;
    bool rematch_;
    std::optional<net::KeyPin> host_; ///< Once it is known who the host must be.
    bool seeks_former_ = false;
    net::Time began_;
    net::Time give_up_at_;
    std::optional<net::Time> first_offer_;
    std::future<std::optional<net::Address>> lookup_;
    std::vector<net::Address> tried_;
    std::string callee_;
    std::shared_ptr<net::lobby::Guest> guest_;
};

} // namespace cohort::game
