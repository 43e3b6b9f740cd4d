#pragma once

#include "game/online/lobby/lobby_view.hpp"
#include "game/online/nat/nat_traversal.hpp"

namespace cohort::game {

/// What a host can tell its friends: the invite, and whether they are likely to get through.
struct InviteDetails {
    std::string invite; ///< Empty while it is worth waiting for the router or the server.
    std::string address;
    Reachability reachability{};
    std::string note;
};

/// Keeps a host's `InviteDetails`, whose invite changes only with its addresses or its secret.
class HostInvite {
public:
    HostInvite(net::Time now, const net::KeyPin& pin, bool local)
        : opened_{now}, pin_{pin}, local_{local} {}

    [[nodiscard]] InviteDetails invite_details(net::Time now, const NatTraversal& nat_traversal,
                                               const net::InviteSecret& secret);
    void stop_waiting() { given_out_ = true; }

private:
    [[nodiscard]] bool worth_waiting(net::Time now, const NatTraversal& nat_traversal) const;

    net::Time opened_;
    net::KeyPin pin_;
    bool local_;
    bool given_out_ = false;
    bool server_suffices_ = false;
    net::Time server_heard_ = net::kLongAgo;
};

/// Why a server does not serve us, as part of a sentence. Empty if it does, or may yet.
[[nodiscard]] std::string server_trouble(const NatTraversal& nat_traversal);

} // namespace cohort::game
