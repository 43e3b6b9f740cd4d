#include "net/mesh/sponsor.hpp"

#include "net/mesh/spectator_lists.hpp"

namespace cohort::net {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostBacklogTurns = 2400;
constexpr std::size_t kMostQueuedTurnBytes = std::size_t{4} << 20;
constexpr Duration kCaughtUpLag = 500ms;
constexpr Duration kCaughtUpLasts = 600ms;

std::vector<Address> unrelayed(std::vector<Address> addresses) {
    // A relay's channel joins one pair of peers, and is of no use to a third.
    std::erase_if(addresses, [](const Address& address) { return address.is_relayed(); });
    return addresses;
}

} // namespace

Sponsor::Guest* Sponsor::guest_of(const Peer& peer) {
    const auto found = std::ranges::find(guests_, peer.link.id(), &Guest::link);
    return found != guests_.end() ? &*found : nullptr;
}

bool Sponsor::serves(const Peer& peer) const {
    return std::ranges::find(guests_, peer.link.id(), &Guest::link) != guests_.end();
}

std::vector<Spectator> Sponsor::spectators() const {
    std::vector<Spectator> spectators;
    for (const Guest& guest : guests_) {
        const Peer* peer = mesh_.board.find(guest.link);
        if (peer != nullptr && guest.seat == Seat::None) {
            spectators.push_back({peer->link.remote_key(), peer->name});
        }
    }
    return spectators;
}

bool Sponsor::announced(const Peer& guest) const {
    if (guest.seat != Seat::None) {
        return true;
    }
    const Spectator spectator{guest.link.remote_key(), guest.name};
    for (const Seat seat : membership_.members() - SeatSet{mesh_.seat}) {
        const Peer* member = mesh_.board.find(seat, membership_.tenure(seat).life);
        if (member == nullptr || !knows_of(*member, spectator)) {
            return false;
        }
    }
    return true;
}

void Sponsor::take(Peer& from, const JoinRequest& request) {
    const Roster& roster = *mesh_.roster;
    if (serves(from) || from.told_farewell || membership_.is_member(from.seat, from.life)) {
        return;
    }
    if (from.seat == Seat::None) {
        const bool room = roster.options.allow_spectators && spectators().size() < kMaxSpectators;
        if (!room || !roster.admits(request.pass, from.link.remote_key())) {
            from.told_farewell = true;
            PeerLinks::post(from, Channel::Control, JoinRefusal{.bad_pass = room});
            return;
        }
        from.name = spectator_name(request.name);
    } else {
        for (const Address& address : unrelayed(request.addresses)) {
            mesh_.board.add_address(from.seat, address);
        }
    }
    guests_.push_back({.link = from.link.id(), .seat = from.seat});
    if (request.wants_welcome) {
        if (!welcome_) {
            Roster shared = roster;
            for (RosterSeat& player : shared.players) {
                // Absent players too, whom the joiner may be the last one left to call.
                player.addresses = unrelayed(mesh_.board.addresses(player.seat));
            }
            welcome_ = Welcome{mesh_.baselines.pack(encode(shared))};
        }
        PeerLinks::post(from, Channel::Bulk, *welcome_);
    }
    PeerLinks::post(from, Channel::Control, directory());
}

Directory Sponsor::directory() const {
    Directory directory{.era = membership_.era()};
    for (const Seat seat : membership_.members()) {
        auto addresses =
            unrelayed(seat == mesh_.seat ? mesh_.local.addresses : mesh_.board.addresses(seat));
        addresses.resize(std::min(addresses.size(), kMaxAddresses));
        directory.members.push_back({seat, membership_.tenure(seat).life, std::move(addresses)});
    }
    return directory;
}

void Sponsor::take(const Peer& from, SnapshotRequest request) {
    if (Guest* guest = guest_of(from); guest != nullptr && guest->stage == Stage::Welcomed) {
        guest->request = std::move(request);
        guest->stage = Stage::Asking;
    }
}

void Sponsor::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    for (Guest& guest : guests_) {
        Peer* peer = mesh_.board.find(guest.link);
        if (peer == nullptr || guest.stage != Stage::Waiting ||
            guest.session_state.turn() != ticket.turn) {
            continue;
        }
        PeerLinks::post(*peer, Channel::Bulk,
                        Snapshot{std::exchange(guest.session_state, {}),
                                 mesh_.baselines.pack(world, guest.request.baselines)});
        for (const TurnRecord& record : std::exchange(guest.backlog, {})) {
            PeerLinks::post(*peer, Channel::Bulk, record);
        }
        guest.most_queued_bytes = peer->link.queued_bytes(Channel::Bulk) + kMostQueuedTurnBytes;
        guest.stage = Stage::Fed;
    }
}

void Sponsor::feed(const TurnRecord& record) {
    for (Guest& guest : guests_) {
        Peer* peer = mesh_.board.find(guest.link);
        if (guest.stage == Stage::Waiting) {
            guest.backlog.push_back(record);
        } else if (guest.stage == Stage::Fed && peer != nullptr) {
            PeerLinks::post(*peer, Channel::Bulk, record);
        }
    }
}

void Sponsor::take(Time now, const Peer& from, const CaughtUp& caught_up) {
    const SessionState& session_state = mesh_.playback.session_state();
    Guest* guest = guest_of(from);
    const TurnNumber behind = session_state.turn() - std::min(caught_up.turn, session_state.turn());
    if (guest != nullptr && guest->stage == Stage::Fed &&
        session_state.turn_length() * behind <=
            kCaughtUpLag + from.link.round_trip().mean() + session_state.turn_length()) {
        guest->caught_up_at = now;
        guest->caught_up_era = caught_up.era;
    }
}

std::optional<Admission> Sponsor::candidate(Time now) const {
    for (const Guest& guest : guests_) {
        const Peer* peer = mesh_.board.find(guest.link);
        if (peer != nullptr && guest.seat != Seat::None &&
            !membership_.members().contains(guest.seat) &&
            now - guest.caught_up_at < kCaughtUpLasts && guest.caught_up_era == membership_.era()) {
            return Admission{.seat = guest.seat,
                             .life = peer->life,
                             .first = membership_.vacant_from(guest.seat),
                             .addresses = unrelayed(mesh_.board.addresses(guest.seat))};
        }
    }
    return std::nullopt;
}

void Sponsor::begin_era() {
    std::erase_if(guests_, [&](const Guest& guest) {
        Peer* peer = mesh_.board.find(guest.link);
        const bool admitted = peer != nullptr && membership_.is_member(peer->seat, peer->life);
        if (admitted) {
            PeerLinks::post(*peer, Channel::Bulk,
                            membership_.hand_over(mesh_.playback.session_state().turn()));
        } else if (peer != nullptr) {
            PeerLinks::post(*peer, Channel::Control, directory());
        }
        return admitted;
    });
}

void Sponsor::review(FailureDetector& watch) {
    std::erase_if(guests_,
                  [&](const Guest& guest) { return mesh_.board.find(guest.link) == nullptr; });
    bool asked = false;
    for (Guest& guest : guests_) {
        Peer& peer = *mesh_.board.find(guest.link);
        // A guest that died before the seat's member came is not that member's successor.
        if (membership_.members().contains(guest.seat) &&
            peer.link.alive_at() > watch.member_since(guest.seat)) {
            watch.note_replaced(guest.seat);
        }
        if (guest.stage == Stage::Asking && mesh_.loaded && announced(peer)) {
            if (!std::exchange(asked, true)) {
                mesh_.playback.want_snapshot();
            }
            guest.session_state = mesh_.playback.session_state();
            guest.stage = Stage::Waiting;
        }
        if (guest.backlog.size() > kMostBacklogTurns ||
            (guest.stage == Stage::Fed &&
             peer.link.queued_bytes(Channel::Bulk) > guest.most_queued_bytes)) {
            mesh_.board.close(peer);
        }
    }
}

} // namespace cohort::net
