#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/records/plan.hpp"
#include "net/lobby/callers.hpp"
#include "net/lobby/people.hpp"
#include "net/session/roster.hpp"

namespace cohort::game {

/// What a player decides about their own seat. What is left out stays as it is.
struct SeatChoice {
    std::optional<std::uint8_t> colour;
    std::optional<engine::CivilisationId> civilisation; ///< An empty id is "random".
    std::optional<std::uint8_t> team;
};

/// A line of a lobby's chat.
struct LobbyLine {
    std::uint64_t number = 0; ///< Counts from 1, so that a reader can tell which lines are new.
    std::string speaker;      ///< Empty for news, such as an arrival.
    std::string text;
};

/// From how far a host looks reachable.
enum class Reachability : std::uint8_t { Checking, Nearby, Internet };

/// All that a lobby screen shows.
struct LobbyView {
    enum class Stage : std::uint8_t { Connecting, Lobby, Failed, Started };

    Stage stage = Stage::Connecting;
    std::string failure;           ///< One plain message, once it has failed.
    bool password_refused = false; ///< It failed for want of the right password.
    std::string key_warning; ///< That the player's key cannot be saved, a line for each sentence.
    std::string hold;        ///< Why a guest is kept waiting to be admitted.
    bool hosting = false;
    std::uint16_t port = 0; ///< This process's own.
    std::string invite;  ///< The host's. Empty for a moment, while the router or server is asked.
    std::string address; ///< The host's own, "192.168.1.4:28800", or whom a guest is calling.
    Reachability reachability{}; ///< The host's.
    bool has_server = false;     ///< Whether this game is in a room on a server.
    /// A sentence or two. For the host: who can get in, and what to do. For a guest: its route.
    std::string reach_note;

    /// For the host: who gets in.
    enum class AdmissionMode : std::uint8_t { Code, Open, Password, PasswordForgotten };
    AdmissionMode admission_mode{};
    std::vector<net::lobby::Caller> callers; ///< Those who wait for the host's click.

    net::PersonId you = 0;
    std::vector<net::Person> people; ///< The host first, then in order of arrival.
    /// Set from the stage `Lobby` on, and a new pointer after each change. A seat whose controller
    /// is `Person`, and which nobody in `people` has, is open.
    std::shared_ptr<const Plan> plan;
    net::MatchOptions options;
    std::vector<LobbyLine> chat; ///< The last hundred, oldest first.
    std::string obstacle;        ///< Why the host cannot start yet. Empty if it can.
    std::string advice;          ///< To the host: that a star would spare the others a bad link.
    std::string awaited_host;    ///< For a guest who is ready for a rematch before the host is.
};

} // namespace cohort::game
