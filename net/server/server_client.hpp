#pragma once

#include "net/server/rooms.hpp"
#include "net/wire/datagram.hpp"

#include <memory>

namespace cohort::net::server {

/// A game's end of `cohort serve`. It does no I/O, reads no clock and is not thread-safe. Say what
/// is wanted at any time: it is asked for once connected, and again after the server has restarted.
/// It stands between the socket and everything else:
///
///     in:   if (auto other = client.receive(now, arrived)) pass it on;
///     out:  if (auto wrapped = client.route(datagram)) socket.send(*wrapped);
///     then: client.update(now); while (auto own = client.poll_datagram()) socket.send(*own);
class ServerClient {
public:
    enum class State : std::uint8_t {
        Connecting,   ///< No answer yet, or none of late. It never gives up.
        Connected,    ///< In no room, or not yet.
        InRoom,       ///< `members` is current.
        Refused,      ///< See `refusal`. It goes on asking, unless `Replaced` or `Expelled`.
        OtherVersion, ///< See `server_version`.
    };

    ServerClient(const Address& server, const Identity& identity, Entropy entropy);
    ~ServerClient();
    ServerClient(const ServerClient&) = delete;
    ServerClient& operator=(const ServerClient&) = delete;

    /// What is not the server's comes back as it is, and what the server relayed comes back
    /// unwrapped, from its sender's `relay_address`.
    [[nodiscard]] std::optional<Datagram> receive(Time now, Datagram datagram);
    /// A datagram for a plain address comes back as it is. One for a relayed address comes back
    /// wrapped for the server, or not at all if there is no connection.
    [[nodiscard]] std::optional<Datagram> route(Datagram datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram();
    /// When `update` is next due. After any other call it may be at once.
    [[nodiscard]] Time next_deadline() const;

    /// Enters a room, and leaves any other. The pin of one's own key opens one, as its host.
    void enter(const RoomId& room);
    /// Like `enter`, for a member of a running match: the room is opened if it is gone.
    void come_back(const RoomId& room);
    /// Where else the other members may try this one.
    void set_addresses(std::vector<Address> own);
    /// Vouches for these, at most `kMaxPeople`: a host for the people in its lobby, and each player
    /// for the players of its match. Others are not told where this one is, unless it is the host.
    void vouch_for(std::vector<PublicKey> keys);
    /// For the host: makes the lobby public, or with nothing private.
    void set_listing(std::optional<Listing> listing);
    /// For the host: puts somebody out of the room, and keeps them out.
    void expel(const PublicKey& key);
    /// For the host: has the server run the match of this `star::charter_of`. It then shows in
    /// every member's `star`, or the host gets a `star_refusal`.
    void open_star(const Roster& charter);
    /// While on, `lobbies` is kept fresh.
    void browse(bool on);
    /// Says goodbye, in datagrams that are ready at once. Nothing more is sent after those.
    void leave(Time now);

    [[nodiscard]] const Address& server() const;
    [[nodiscard]] State state() const;
    [[nodiscard]] std::optional<Refusal> refusal() const;
    /// To compare with `kProtocolVersion`: the lower must update.
    [[nodiscard]] std::optional<std::uint16_t> server_version() const;
    /// This socket's public address.
    [[nodiscard]] std::optional<Address> observed() const;
    /// Those in the room whom it can talk to, in order of arrival. Kept while the server is away.
    [[nodiscard]] const std::vector<RoomMember>& members() const;
    /// The newest star that runs in the room.
    [[nodiscard]] const std::optional<Star>& star() const;
    [[nodiscard]] std::optional<Refusal> star_refusal() const;
    /// Once the server has answered `browse`. Those that have not started come first.
    [[nodiscard]] const std::optional<std::vector<ListedLobby>>& lobbies() const;
    /// Rises whenever any of the above changes.
    [[nodiscard]] std::uint64_t revision() const;

private:
    class Inner;
    std::unique_ptr<Inner> inner_;
};

} // namespace cohort::net::server
