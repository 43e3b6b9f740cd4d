#pragma once

#include "net/server/service/ticket_gate.hpp"
#include "net/server/tunnel.hpp"

namespace cohort::net::server {

struct Room;

/// One client, as the server holds it.
struct Connection {
    Connection(Time now, std::uint64_t serial, Link accepted, const Address& from, Origin& charged)
        : number{serial}, link{std::move(accepted)},
          tunnel{Tunnel::End::Server, link.id(), link.binding()},
          channel{relay_address(link.remote_key()).relay_channel}, pin{pin_of(link.remote_key())},
          address{from}, heard{now}, origin{charged} {}

    [[nodiscard]] const PublicKey& key() const { return link.remote_key(); }
    /// Of the room that it is in.
    [[nodiscard]] bool is_host() const { return room != nullptr && room_request.room == pin; }

    std::uint64_t number;
    Link link;
    Tunnel tunnel;
    std::uint32_t channel;
    KeyPin pin;
    Address address; ///< Proven by a ticket. Nothing but a ticket packet goes to any other.
    Time heard;      ///< From that address.
    Origin& origin;  ///< Where it first came from, and is counted wherever it moves.

    RoomRequest room_request;
    Room* room = nullptr;
    std::optional<Refusal> refusal;
    std::optional<StarRefusal> star_refusal;

    bool owed_room_state = true;
    Time told = kLongAgo;
    Digest lobbies_sent{};
    Time due = kNever;

    TokenBucket datagrams;
    TokenBucket bytes;
    TokenBucket bytes_as_caller;
    TokenBucket messages;
    TokenBucket lists;
    TokenBucket tickets;
};

} // namespace cohort::net::server
