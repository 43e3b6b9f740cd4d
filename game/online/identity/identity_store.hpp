#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "game/online/discovery/target.hpp"
#include "game/online/identity/key_folder.hpp"
#include "net/lobby/access.hpp"
#include "net/lobby/invite.hpp"
#include "net/session/roster.hpp"

namespace cohort::game {

/// What a player needs to find a match again.
struct FormerMatch {
    static constexpr std::size_t kMostMembers = 64;

    net::MatchId match = 0;
    std::string name;       ///< As the player gave it.
    std::uint16_t port = 0; ///< The player's own.
    net::Duration kick_after = net::MatchOptions{}.kick_after;
    bool left = false; ///< False after a crash.
    std::vector<net::Address> members;
    std::optional<net::Venue> venue;
    std::vector<net::PublicKey> players; ///< Whom to vouch for there.
    std::optional<net::Address> host;    ///< Where a guest reached it. Nothing for the host itself.

    /// Whether somebody in that match, perhaps this player, was at `address`.
    [[nodiscard]] bool knows(const net::Address& address) const;
    void fields(auto& wire);
};

/// How a host's lobby stood when its match started.
struct FormerLobby {
    net::Bytes plan; ///< Before anything was drawn by lot, and without a saved match's world.
    net::MatchOptions options;
    std::vector<net::RosterSeat> players; ///< The host first.
    bool fixed_seats = false;
    bool start_when_full = false;
    std::string server;
    bool listed = true;

    void fields(auto& wire);
};

/// What a player who has come back to a match needs for its rematch, and to admit people. It is a
/// token for that lobby alone, holds nothing of its password, and expires after a day.
struct RematchNotes {
    net::MatchId match = 0;
    std::string name;
    net::lobby::Access access;
    std::optional<FormerLobby> lobby; ///< The host's.

    void fields(auto& wire);
};

/// An identity, and the last match that it played. A data folder keeps as many as it has had games
/// running at once, each locked while in use: so a game that is started after a crash is the same
/// player again, and one that is started beside another is a new player.
class IdentityStore {
public:
    /// Helps to tell which of several players who share a folder has come back.
    struct Clues {
        std::string name;
        std::optional<net::Address> address;
    };

    /// Where nothing can be kept it gives a `temporary` one: playing matters more than rejoining.
    [[nodiscard]] static IdentityStore claim(const std::filesystem::path& folder,
                                             const Clues& clues);
    /// Kept nowhere. Enough for a spectator.
    [[nodiscard]] static IdentityStore temporary();
    /// A `temporary` one again, from what its `seat_code` was.
    [[nodiscard]] static IdentityStore from_seat_code(const SeatCode& code);
    /// Of every player whom the data folder has had.
    [[nodiscard]] static std::vector<net::PublicKey> keys_in(const std::filesystem::path& folder);

    /// Before a match: makes sure that the key is kept. If the data folder will not keep it, the
    /// result says why, and how to get the seat back after a crash. Otherwise it is empty.
    [[nodiscard]] std::string secure_key(const std::filesystem::path& folder);

    [[nodiscard]] const net::Identity& identity() const { return identity_; }
    [[nodiscard]] const std::optional<FormerMatch>& former() const { return former_; }
    void remember(FormerMatch match);
    /// These may be large, so they are written once a match and read only on coming back.
    void keep(const RematchNotes& notes);
    [[nodiscard]] std::optional<RematchNotes> notes_on(net::MatchId match) const;

private:
    IdentityStore() = default;
    [[nodiscard]] static std::optional<IdentityStore> open(const std::filesystem::path& folder,
                                                           int number);
    [[nodiscard]] int likelihood(const Clues& clues) const;

    std::optional<KeyFolder> place_;
    std::optional<SeatCode> seat_code_; ///< Of a key that this process has made.
    net::Identity identity_;
    std::optional<FormerMatch> former_;
};

} // namespace cohort::game
