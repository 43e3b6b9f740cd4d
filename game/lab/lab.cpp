#include "game/lab/lab.hpp"

#include <algorithm>
#include <ranges>

#include "game/lab/meadow.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t kLabSubnet = 0x0a000000;
constexpr std::uint16_t kLabPort = 28800;
constexpr std::size_t kHashesKept = 16;
/// After an order by hand, the seat's own orders wait this long.
constexpr net::Duration kHandsOff = 10s;

net::Address address_of(net::Seat seat) {
    return {kLabSubnet + static_cast<std::uint32_t>(net::number_of(seat)), kLabPort};
}

net::Seat seat_of(const net::Address& address) {
    return net::seat_at(static_cast<int>(address.ip - kLabSubnet));
}

Spell::Kind spell_of(const LabStation& station) {
    if (!station.alive()) {
        return Spell::Kind::Down;
    }
    if (station.status.phase != net::Phase::Playing) {
        return Spell::Kind::Joining;
    }
    return station.status.waiting ? Spell::Kind::Stall : Spell::Kind::Turn;
}

} // namespace

Lab::Lab(std::shared_ptr<const engine::Rules> rules, const LabOptions& options)
    : now_{net::Time{} + 1h}, network_{options.seed, options.faults},
      entropy_{net::Entropy::from_seed(options.seed)}, dice_{options.seed},
      stations_(std::clamp(options.peers, LabOptions::kFewestPeers, LabOptions::kMostPeers)) {
    const Plan plan = meadow_plan(std::move(rules), static_cast<int>(stations_.size()));
    net::Roster roster{.options = {.pace = options.classic ? net::kClassicPace : net::Pace{},
                                   .pinned = options.classic,
                                   .kick_after = kKickAfter},
                       .welcome = encode(plan)};
    for (LabStation& station : stations_) {
        station.seat = net::seat_at(static_cast<int>(roster.players.size()) + 1);
        station.identity = net::Identity::generate(entropy_);
        roster.players.push_back({station.seat, station.identity.key, {address_of(station.seat)}});
    }
    for (LabStation& station : stations_) {
        launch(station, {net::found_match(now_, local_peer(station), roster), plan});
    }
}

const LabStation& Lab::station(net::Seat seat) const {
    return stations_[net::number_of(seat) - 1];
}

LabStation& Lab::edit(net::Seat seat) {
    return stations_[net::number_of(seat) - 1];
}

net::LocalPeer Lab::local_peer(const LabStation& station) {
    return {.identity = station.identity,
            .entropy = entropy_.fork(),
            .addresses = {address_of(station.seat)}};
}

void Lab::launch(LabStation& station, Entry entry) {
    station.peer = std::make_unique<Peer>(std::move(entry), PeerOptions{}, [this] { return now_; });
    station.hashes.clear();
    station.wanders_at = now_ + dice_.between(1s, 3s);
    serve(station);
}

void Lab::run_for(net::Duration duration) {
    run_until(now_ + duration, [] { return false; });
}

void Lab::step_turn() {
    net::PerSeat<net::TurnNumber> before;
    net::Duration longest = net::kTickLength;
    for (const LabStation& station : stations_) {
        before[station.seat] = station.status.turn;
        longest = std::max(longest, station.status.pace.turn);
    }
    const auto playing = [](const LabStation& station) {
        return station.alive() && station.status.phase == net::Phase::Playing;
    };
    run_until(now_ + 2 * longest, [&] {
        return std::ranges::any_of(stations_, playing) &&
               std::ranges::all_of(stations_, [&](const LabStation& station) {
                   return !playing(station) || station.status.turn > before[station.seat];
               });
    });
}

void Lab::run_until(net::Time end, const std::function<bool()>& done) {
    // Time always moves on a little, so a peer that is due at once cannot hold the clock.
    constexpr net::Duration kLeastStep = 20us;
    while (now_ < end && !done()) {
        net::Time next = network_.next_deadline();
        for (const LabStation& station : stations_) {
            next = station.alive() ? std::min(next, station.peer->next_deadline()) : next;
        }
        now_ = std::min(std::max(next, now_ + kLeastStep), end);
        while (auto flight = network_.poll(now_)) {
            if (const LabStation& receiver = station(seat_of(flight->to)); receiver.alive()) {
                receiver.peer->receive({flight->from, std::move(flight->bytes)});
            }
        }
        for (LabStation& station : stations_) {
            wander(station);
            serve(station);
        }
    }
    std::erase_if(hops_, [&](const Hop& hop) { return hop.arrives < now_ - kMemory; });
}

void Lab::serve(LabStation& station) {
    std::vector<net::Datagram> outgoing;
    if (station.peer) {
        outgoing = station.peer->update();
    }
    observe(station);
    for (net::Datagram& datagram : outgoing) {
        transmit(station, std::move(datagram));
    }
}

void Lab::transmit(const LabStation& station, net::Datagram datagram) {
    const net::Seat to = seat_of(datagram.address);
    Hop hop{.from = station.seat,
            .to = to,
            .sent = now_,
            .arrives = now_ + network_.faults().delay,
            .bytes = datagram.bytes.size(),
            .followed = journey_ && journey_->seat == station.seat && journey_->sent &&
                        !journey_->arrived[to] && !journey_->ran[station.seat]};
    const std::size_t flights_before = network_.in_flight().size();
    network_.send(now_, address_of(station.seat), std::move(datagram));
    if (network_.in_flight().size() > flights_before) {
        const net::Flight& flight =
            *std::ranges::max_element(network_.in_flight(), {}, &net::Flight::id);
        hop.id = flight.id;
        hop.ends = hop.arrives = flight.arrives;
    } else {
        hop.fate = Hop::Fate::Lost;
        hop.ends = now_ + (hop.arrives - now_) / 2;
    }
    hops_.push_back(hop);
}

void Lab::observe(LabStation& station) {
    if (station.peer) {
        station.status = station.peer->status();
    }
    const Spell::Kind kind = spell_of(station);
    // The status names the next turn to run, and a spell the one that is running.
    const net::TurnNumber turn =
        kind == Spell::Kind::Turn ? std::max(station.status.turn, 1U) - 1 : 0;
    if (station.spells.empty() || station.spells.back().kind != kind ||
        station.spells.back().turn != turn) {
        station.spells.push_back({kind, turn, now_});
    }
    while (station.spells.size() > 1 && station.spells[1].since < now_ - kMemory) {
        station.spells.pop_front();
    }
    if (journey_ && station.alive()) {
        follow_journey(station);
    }
}

void Lab::follow_journey(LabStation& station) {
    Journey& journey = *journey_;
    if (!journey.sent && station.seat == journey.seat) {
        station.peer->with_session([&](net::Session& session, net::Time now) {
            for (const net::PendingCommand& pending : session.pending_commands()) {
                if (pending.command.seat == journey.seat &&
                    pending.command.number == journey.number && pending.turn) {
                    journey.sent = journey.arrived[journey.seat] = now;
                    journey.stamp = *pending.turn;
                }
            }
        });
    }
    const auto column =
        std::ranges::find(station.status.timeline, journey.stamp, &net::TimelineTurn::turn);
    if (!journey.sent || column == station.status.timeline.end()) {
        return;
    }
    const net::BundleState bundle = column->bundles[journey.seat];
    if (bundle == net::BundleState::OnTime || bundle == net::BundleState::Late) {
        journey.arrived[station.seat] = journey.arrived[station.seat].value_or(now_);
        if (column->executed) {
            journey.ran[station.seat] = journey.ran[station.seat].value_or(now_);
        }
    }
}

void Lab::wander(LabStation& station) {
    if (!wandering_ || now_ < station.wanders_at || spell_of(station) != Spell::Kind::Turn ||
        !station.frame.view) {
        return;
    }
    station.wanders_at = now_ + dice_.between(3s, 6s);
    const auto coordinate = [&] {
        return static_cast<std::int32_t>(kMeadowSideTiles / 2 +
                                         dice_.between(-kMeadowRadiusTiles, kMeadowRadiusTiles));
    };
    const engine::Tile tile{coordinate(), coordinate()};
    station.peer->give(march_command(*station.frame.view, engine::centre_of(tile)));
}

void Lab::collect_frames() {
    for (LabStation& station : stations_) {
        Frame frame = station.peer ? station.peer->frame() : Frame{};
        if (!frame.view) {
            station.frame.events.clear();
            continue;
        }
        station.frame = std::move(frame);
        station.hashes.erase(station.hashes.upper_bound(station.frame.hash_tick),
                             station.hashes.end());
        station.hashes[station.frame.hash_tick] = station.frame.hash;
        if (station.hashes.size() > kHashesKept) {
            station.hashes.erase(station.hashes.begin());
        }
    }
}

std::optional<bool> Lab::hash_agrees(net::Seat seat) const {
    const auto& own = station(seat).hashes;
    for (const auto& [tick, hash] : std::views::reverse(own)) {
        int same = 0;
        int different = 0;
        bool awaited = false;
        for (const LabStation& other : stations_) {
            const auto found = other.hashes.find(tick);
            if (other.seat != seat && found != other.hashes.end()) {
                ++(found->second == hash ? same : different);
            } else if (other.seat != seat) {
                awaited = awaited || spell_of(other) == Spell::Kind::Turn;
            }
        }
        // A lone voice against is no verdict while a third peer's is about to come.
        if (same > 0 || (different > 0 && !awaited)) {
            return same > 0;
        }
    }
    return std::nullopt;
}

void Lab::order(net::Seat seat, engine::Vec place) {
    LabStation& station = edit(seat);
    if (!station.alive() || station.status.phase != net::Phase::Playing || !station.frame.view) {
        return;
    }
    station.wanders_at = now_ + kHandsOff;
    station.peer->give(march_command(*station.frame.view, place));
    station.peer->with_session([&](net::Session& session, net::Time now) {
        for (const net::PendingCommand& pending : session.pending_commands()) {
            if (pending.command.seat == seat && pending.given == now) {
                journey_ = {.seat = seat,
                            .number = pending.command.number,
                            .given = now,
                            .given_in = std::max(station.status.turn, 1U) - 1};
            }
        }
    });
    serve(station);
}

bool Lab::drop(std::uint64_t hop_id) {
    const auto hop = std::ranges::find(hops_, hop_id, &Hop::id);
    if (hop == hops_.end() || !network_.drop(hop_id)) {
        return false;
    }
    hop->fate = Hop::Fate::Dropped;
    hop->ends = now_;
    return true;
}

void Lab::set_cut(net::Seat from, net::Seat to, bool cut) {
    network_.set_cut(address_of(from), address_of(to), cut);
}

bool Lab::is_cut(net::Seat from, net::Seat to) const {
    return network_.is_cut(address_of(from), address_of(to));
}

void Lab::corrupt(net::Seat seat) {
    if (station(seat).alive()) {
        station(seat).peer->corrupt();
    }
}

void Lab::crash(net::Seat seat) {
    edit(seat).peer.reset();
    observe(edit(seat));
}

void Lab::restart(net::Seat seat) {
    net::JoinTarget target;
    for (const LabStation& other : stations_) {
        if (other.seat != seat) {
            target.addresses.push_back(address_of(other.seat));
        }
    }
    LabStation& station = edit(seat);
    launch(station, {net::join_match(now_, local_peer(station), std::move(target))});
}

} // namespace cohort::game
