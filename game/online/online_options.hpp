#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "game/base/files/folders.hpp"
#include "game/base/jobs/job_runner.hpp"
#include "game/records/plan.hpp"
#include "net/session/roster.hpp"
#include "net/virtual/faults.hpp"

namespace cohort::game {

/// Who comes to a network match, and how this process uses the network.
struct OnlineOptions {
    std::string name; ///< Empty: "Player", and the seat's number.
    std::string password;
    bool local = false; ///< Talk to this machine alone.
    bool upnp = true;   ///< Whether the router may be asked for a port.
    /// Zero is any. With none, a host takes the first free one from 28800, a guest any.
    std::optional<std::uint16_t> port;
    net::Faults faults;        ///< For outgoing datagrams, until the match takes over.
    bool always_ready = false; ///< A bot plays the seat, or nobody is there to press Ready.
    bool headless = false;     ///< Nobody can be asked to admit a caller, or to go on alone.
    std::filesystem::path folder = data_folder(); ///< Keeps the identity that owns a seat.
    std::string server; ///< `HOST[:PORT]` of a `cohort serve`, to host on or to look in. Or empty.
    bool listed = true; ///< Whether a host's lobby is in that server's public list.
    /// A host admits strangers who have no invite code, as it does in a listed lobby.
    bool open = false;
    JobRunner* jobs = &default_job_runner(); ///< Never null. Runs what serves the socket.
};

/// For whoever prints how to get in. Each is called once, in this order, on any thread.
struct InviteCallbacks {
    std::function<void(std::uint16_t port)> listening;
    std::function<void(const std::string& code)> invite_ready;
};

/// The match that a host opens.
struct Hosting {
    /// Its first seats are people's, the host's first. Those not yet taken are open.
    /// A saved match's may be anywhere: people get back those that they had.
    Plan plan;
    net::MatchOptions options; ///< Its speed is taken from the plan.
    /// No more players come in than the plan has seats for. Otherwise each arrival adds a seat.
    bool fixed_seats = false;
    bool start_when_full = false; ///< As soon as no seat is open, ready or not.
    std::size_t wait_for = 0;     ///< If not zero, so many players are enough to count as full.
    InviteCallbacks invite_callbacks;
};

/// The match that a guest looks for: in its lobby or under way, to play, play again or watch.
struct Joining {
    /// `HOST[:PORT]` of any member, or an invite code. Empty: the match that was last played from
    /// this data folder, or else a game in the list of the chosen server, or else on the LAN.
    /// A seat code may follow the first two.
    std::string target;
    bool spectate = false;
    bool only_rejoin = false; ///< With no target, no other game will do.
};

/// Says what is wrong with a target as typed, without asking the network.
[[nodiscard]] Result<> check_target(const std::string& target);
[[nodiscard]] Result<> check_server(const std::string& server);

} // namespace cohort::game
