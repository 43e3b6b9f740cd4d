#include "net/server/service/directory.hpp"

namespace cohort::net::server {
namespace {

constexpr Duration kListLifetime = 200ms;
/// A host that has crashed is off the list long before it is given up.
constexpr Duration kListedSilence = 4s;

} // namespace

Connection* Room::member_at(std::uint32_t channel) const {
    return find_pointee(members, [&](const Connection& one) { return one.channel == channel; });
}

const Connection* Room::host() const {
    return find_pointee(members, [&](const Connection& one) { return one.pin == id; });
}

void RoomDirectory::grant(Time now, Connection& client, RoomRequest room_request,
                          bool spare_memory) {
    tidy(room_request.addresses);
    if (room_request.listing) {
        tidy(*room_request.listing);
    }
    const RoomRequest before = std::exchange(client.room_request, std::move(room_request));
    notify_(client);
    // It has yet to hear, and must not take the place back from the process that took it.
    if (client.refusal == Refusal::Replaced && client.room_request.visit == before.visit) {
        return;
    }
    if (client.room != nullptr && client.room_request.room != client.room->id) {
        remove(now, client);
    }
    if (client.room == nullptr) {
        client.refusal = client.room_request.room ? enter(now, client, spare_memory) : std::nullopt;
    } else if (client.room_request.addresses != before.addresses ||
               client.room_request.vouched != before.vouched) {
        announce(*client.room);
    }
    if (client.is_host()) {
        obey_host(now, client, before.listing);
    }
}

std::optional<Refusal> RoomDirectory::enter(Time now, Connection& client, bool spare_memory) {
    const RoomId& id = *client.room_request.room;
    if (const auto found = rooms_.find(id); found != rooms_.end()) {
        return join(client, found->second);
    }
    if (client.pin != id && !client.room_request.reopen) {
        return Refusal::NoSuchRoom;
    }
    const bool too_many =
        !client.origin.exempt && client.origin.lobbies >= limits_.lobbies_per_address;
    if (too_many || rooms_.size() >= limits_.lobbies || !spare_memory) {
        const Refusal why = too_many ? Refusal::TooManyFromAddress : Refusal::ServerFull;
        if (client.refusal != why) {
            operator_log_.note(now,
                               "refused " + to_string(client.address) + " a lobby: " +
                                   (too_many ? "its address has too many" : "the server is full"));
        }
        return why;
    }
    Room& room = rooms_[id];
    room.id = id;
    room.number = ++rooms_opened_;
    room.origin = &client.origin;
    ++client.origin.lobbies;
    operator_log_.note(now, room.title() + (client.pin == id ? " opened by " : " reopened by ") +
                                to_string(client.address));
    return join(client, room);
}

std::optional<Refusal> RoomDirectory::join(Connection& client, Room& room) {
    const bool is_host = client.pin == room.id;
    if (!is_host && is_among(client.key(), room.kicked)) {
        return Refusal::Kicked;
    }
    if (Connection* twin = room.member_at(client.channel)) {
        if (twin->key() != client.key()) {
            return Refusal::RoomFull;
        }
        // A room request from a link that its client has given up may straggle in after the next
        // link's.
        if (twin->number > client.number) {
            return Refusal::Replaced;
        }
        put_out(*twin, Refusal::Replaced);
    } else if (!is_host) {
        // One place is the host's, and no one address may take more than a full lobby needs.
        const auto neighbours = std::ranges::count_if(room.members, [&](const Connection* other) {
            return &other->origin == &client.origin;
        });
        if (room.members.size() + (room.host() != nullptr ? 0 : 1) >= kMaxRoomMembers ||
            (!client.origin.exempt && static_cast<std::size_t>(neighbours) >= kMaxPeople)) {
            return Refusal::RoomFull;
        }
    } else if (room.members.size() >= kMaxRoomMembers) {
        return Refusal::RoomFull;
    }
    room.members.push_back(&client);
    room.deserted = kNever;
    client.room = &room;
    announce(room);
    return std::nullopt;
}

void RoomDirectory::obey_host(Time now, const Connection& host,
                              const std::optional<Listing>& before) {
    Room& room = *host.room;
    const std::optional<Listing>& listing = host.room_request.listing;
    if (listing && (!before || before->name != listing->name)) {
        operator_log_.note(now, room.title() + " is listed as: " + listing->name);
    }
    room.kicked = host.room_request.kicked;
    for (Connection* member : std::vector{room.members}) {
        if (member != &host && is_among(member->key(), room.kicked)) {
            put_out(*member, Refusal::Kicked);
        }
    }
}

void RoomDirectory::put_out(Connection& client, std::optional<Refusal> why) {
    Room& room = *client.room;
    announce(room);
    std::erase(room.members, &client);
    client.room = nullptr;
    client.refusal = why;
}

void RoomDirectory::remove(Time now, Connection& client) {
    if (Room* room = client.room) {
        put_out(client, std::nullopt);
        room->deserted = room->members.empty() ? now : kNever;
        close_if_empty(now, *room);
    }
}

void RoomDirectory::announce(const Room& room) const {
    for (Connection* member : room.members) {
        notify_(*member);
    }
}

void RoomDirectory::close_if_empty(Time now, Room& room) {
    if (room.members.empty() && room.stars.empty()) {
        operator_log_.note(now, room.title() + " closed");
        --room.origin->lobbies;
        rooms_.erase(RoomId{room.id});
    }
}

const Bytes& RoomDirectory::lobbies(Time now) {
    if (now < lobbies_made_ + kListLifetime) {
        return lobbies_;
    }
    std::vector<const Connection*> hosts;
    for (const auto& [id, room] : rooms_) {
        const Connection* host = room.host();
        if (host != nullptr && host->room_request.listing && now < host->heard + kListedSilence) {
            hosts.push_back(host);
        }
    }
    // Those that can be joined first, and of those the longest waiting, so that rows keep still.
    std::ranges::sort(hosts, {}, [](const Connection* host) {
        const Listing& listing = *host->room_request.listing;
        return std::tuple{listing.started, listing.players >= listing.seats, host->room->number};
    });
    keep_first(hosts, kMaxListedLobbies);
    Lobbies list;
    for (const Connection* host : hosts) {
        list.all.push_back({host->room->id, *host->room_request.listing});
    }
    lobbies_ = encode(ServerMessage{std::move(list)});
    lobbies_digest_ = digest({lobbies_});
    lobbies_made_ = now;
    return lobbies_;
}

} // namespace cohort::net::server
