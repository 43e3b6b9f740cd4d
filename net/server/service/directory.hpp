#pragma once

#include "net/server/service/connection.hpp"
#include "net/server/service/operator_log.hpp"
#include "net/star/hub/hub.hpp"

#include <functional>
#include <list>

namespace cohort::net::server {

struct HostedStar {
    HostedStar(Time now, std::uint64_t serial, Room& home, const Identity& identity,
               Entropy entropy, const Roster& charter)
        : number{serial}, room{home}, match{charter.match},
          channel{star::address_on_server(charter.match).relay_channel}, opened{now},
          hub{now, identity, entropy, charter} {}

    std::uint64_t number;
    Room& room;
    MatchId match;
    std::uint32_t channel;
    Time opened;
    star::Hub hub;
    Time due = kNever;
};

struct Room {
    RoomId id{};
    /// Its name in the log. The id is a way in, so it stays out of there.
    std::uint64_t number = 0;
    Origin* origin = nullptr;
    std::vector<Connection*> members;
    std::list<HostedStar> stars;
    std::vector<PublicKey> kicked;
    Time deserted = kNever;

    [[nodiscard]] Connection* member_at(std::uint32_t channel) const;
    [[nodiscard]] HostedStar* star_at(std::uint32_t channel) {
        return find_by(stars, &HostedStar::channel, channel);
    }
    [[nodiscard]] const Connection* host() const;
    [[nodiscard]] std::string title() const { return "lobby " + std::to_string(number); }
};

/// The rooms, and who is in which.
class RoomDirectory {
public:
    /// Called for each client whose `RoomState` has changed.
    using Notify = std::function<void(Connection&)>;

    RoomDirectory(const Limits& limits, OperatorLog& operator_log, Notify notify)
        : limits_{limits}, operator_log_{operator_log}, notify_{std::move(notify)} {}

    /// Takes a client's new room request. `spare_memory` says whether another room may be opened.
    void grant(Time now, Connection& client, RoomRequest room_request, bool spare_memory);
    void remove(Time now, Connection& client);
    /// Something that all of a room's members see has changed.
    void announce(const Room& room) const;
    /// Closes a room if it has neither members nor stars.
    void close_if_empty(Time now, Room& room);

    /// The encoded `Lobbies`, at most a moment old.
    [[nodiscard]] const Bytes& lobbies(Time now);
    [[nodiscard]] const Digest& lobbies_digest() const { return lobbies_digest_; }
    [[nodiscard]] std::size_t size() const { return rooms_.size(); }

private:
    [[nodiscard]] std::optional<Refusal> enter(Time now, Connection& client, bool spare_memory);
    [[nodiscard]] std::optional<Refusal> join(Connection& client, Room& room);
    void put_out(Connection& client, std::optional<Refusal> why);
    void obey_host(Time now, const Connection& host, const std::optional<Listing>& before);

    const Limits& limits_;
    OperatorLog& operator_log_;
    Notify notify_;
    std::map<RoomId, Room> rooms_;
    std::uint64_t rooms_opened_ = 0;
    Bytes lobbies_;
    Digest lobbies_digest_{};
    Time lobbies_made_ = kLongAgo;
};

} // namespace cohort::net::server
