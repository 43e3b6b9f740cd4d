#include <fmt/ranges.h>

#include "game/base/text/text.hpp"
#include "game/online/lobby/host_invite.hpp"
#include "game/online/lobby/host_search.hpp"

namespace cohort::game {

std::string HostSearch::route() const {
    const std::optional<net::Address> host = guest_->host_address();
    if (!host) {
        return {};
    }
    if (host->is_relayed()) {
        return tr("You reach the host through the server's relay.");
    }
    return net::is_public(*host)
               ? tr("You reach the host directly over the internet, at {}.", net::to_string(*host))
               : tr("You reach the host directly on your network, at {}.", net::to_string(*host));
}

std::string HostSearch::list_attempts() const {
    std::vector<std::string> attempts;
    attempts.reserve(tried_.size());
    for (const net::Address& address : tried_) {
        attempts.push_back(net::to_string(address));
    }
    return fmt::format("{}", fmt::join(attempts, ", "));
}

std::string HostSearch::explain_no_game() const {
    const NatTraversal& nat_traversal = endpoint_.nat_traversal();
    if (joining_.only_rejoin || (endpoint_.online().local && !endpoint_.chosen_server())) {
        return tr("nobody from your last match answers: it may be over");
    }
    if (!offers().empty()) {
        return tr("every game that was found has begun without you; you can still spectate");
    }
    if (!endpoint_.chosen_server()) {
        return tr("no game was found on your network: ask the host for the invite code, and check "
                  "that your firewalls let Cohort through");
    }
    if (nat_traversal.server() != nullptr && nat_traversal.server()->lobbies()) {
        return tr("the server at {} lists no game: ask the host for the invite code",
                  nat_traversal.server_name());
    }
    const std::string trouble = server_trouble(nat_traversal);
    return trouble.empty() ? tr("the server at {} does not answer", nat_traversal.server_name())
                           : trouble;
}

std::string HostSearch::explain_silence() const {
    if (std::holds_alternative<std::monostate>(target_)) {
        return explain_no_game();
    }
    if (const auto* named = std::get_if<HostAndPort>(&target_)) {
        return lookup_.valid()
                   ? tr("cannot find a host named {}", named->host)
                   : tr("nobody answers at {}: check the address, and that the host's "
                        "firewall and router let that UDP port through; or ask for the invite code",
                        named->text());
    }
    const NatTraversal& nat_traversal = endpoint_.nat_traversal();
    // The server of a former match may have been asked too, and says nothing about this code.
    const bool by_server = std::get<net::Invite>(target_).server || guest_->venue();
    if (const std::string trouble = server_trouble(nat_traversal); by_server && !trouble.empty()) {
        return tried_.empty() ? trouble
                              : tr("nobody answers at {}, and {}: check your connection, or ask "
                                   "the host for a new code",
                                   list_attempts(), trouble);
    }
    if (by_server && nat_traversal.server() != nullptr) {
        return tr("the server at {} knows the game, but its host answers neither directly nor by "
                  "the relay, and may have left: ask for a new code",
                  nat_traversal.server_name());
    }
    if (std::ranges::any_of(tried_, net::is_public)) {
        return tr(
            "nobody answers at {}, and the code names no server: the host must check that the "
            "lobby is open and that the firewall lets Cohort through, or host with a server",
            list_attempts());
    }
    return tr(
        "nobody answers at {}, and the code works only on the host's own network: to be "
        "joined over the internet, the host must turn on UPnP in the router, or host with a server",
        list_attempts());
}

} // namespace cohort::game
