#include "game/ui/lab/lab.hpp"

#include <algorithm>
#include <ranges>

#include "game/ui/lab/meadow.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kHashesKept = 16;
/// After an order by hand, the seat's own orders wait this long.
constexpr net::Duration kHandsOff = 10s;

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
    : peers_{meadow_plan(std::move(rules), std::clamp(options.peers, LabOptions::kFewestPeers,
                                                      LabOptions::kMostPeers)),
             {.match = {.pace = options.classic ? net::kClassicPace : net::Pace{},
                        .pinned = options.classic,
                        .kick_after = kKickAfter},
              .link = options.faults,
              .seed = options.seed},
             {.served =
                  [this](int number) {
                      observe(edit(net::seat_at(number)));
                      wander(edit(net::seat_at(number)));
                  },
              .sent =
                  [this](int from, int to, std::size_t bytes, const net::Flight* flight) {
                      note_hop(net::seat_at(from), net::seat_at(to), bytes, flight);
                  }}},
      dice_{options.seed}, stations_(peers_.size()) {
    for (int number = 1; number <= peers_.size(); ++number) {
        stations_[number - 1].seat = net::seat_at(number);
        adopt(stations_[number - 1]);
    }
}

const LabStation& Lab::station(net::Seat seat) const {
    return stations_[net::number_of(seat) - 1];
}

LabStation& Lab::edit(net::Seat seat) {
    return stations_[net::number_of(seat) - 1];
}

void Lab::adopt(LabStation& station) {
    station.peer = peers_.peer(net::number_of(station.seat));
    station.hashes.clear();
    station.wanders_at = now() + dice_.between(1s, 3s);
    peers_.serve(net::number_of(station.seat));
}

void Lab::run_for(net::Duration duration) {
    run_until(now() + duration, [] { return false; });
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
    run_until(now() + 2 * longest, [&] {
        return std::ranges::any_of(stations_, playing) &&
               std::ranges::all_of(stations_, [&](const LabStation& station) {
                   return !playing(station) || station.status.turn > before[station.seat];
               });
    });
}

void Lab::run_until(net::Time end, const std::function<bool()>& done) {
    peers_.run_until(end, done);
    std::erase_if(hops_, [&](const Hop& hop) { return hop.arrives < now() - kMemory; });
}

void Lab::note_hop(net::Seat from, net::Seat to, std::size_t bytes, const net::Flight* flight) {
    Hop hop{.from = from,
            .to = to,
            .sent = now(),
            .arrives = now() + peers_.network().faults().delay,
            .bytes = bytes,
            .followed = journey_ && journey_->seat == from && journey_->sent &&
                        !journey_->arrived[to] && !journey_->ran[from]};
    if (flight != nullptr) {
        hop.id = flight->id;
        hop.ends = hop.arrives = flight->arrives;
    } else {
        hop.fate = Hop::Fate::Lost;
        hop.ends = now() + (hop.arrives - now()) / 2;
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
        station.spells.push_back({kind, turn, now()});
    }
    while (station.spells.size() > 1 && station.spells[1].since < now() - kMemory) {
        station.spells.pop_front();
    }
    if (journey_ && station.alive()) {
        follow_journey(station);
    }
}

void Lab::follow_journey(LabStation& station) {
    Journey& journey = *journey_;
    if (!journey.sent && station.seat == journey.seat) {
        station.peer->with_session([&](net::Session& session, net::Time at) {
            for (const net::PendingCommand& pending : session.pending_commands()) {
                if (pending.command.seat == journey.seat &&
                    pending.command.number == journey.number && pending.turn) {
                    journey.sent = journey.arrived[journey.seat] = at;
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
        journey.arrived[station.seat] = journey.arrived[station.seat].value_or(now());
        if (column->executed) {
            journey.ran[station.seat] = journey.ran[station.seat].value_or(now());
        }
    }
}

void Lab::wander(LabStation& station) {
    if (!wandering_ || now() < station.wanders_at || spell_of(station) != Spell::Kind::Turn ||
        !station.frame.view) {
        return;
    }
    station.wanders_at = now() + dice_.between(3s, 6s);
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
    station.wanders_at = now() + kHandsOff;
    station.peer->give(march_command(*station.frame.view, place));
    station.peer->with_session([&](net::Session& session, net::Time at) {
        for (const net::PendingCommand& pending : session.pending_commands()) {
            if (pending.command.seat == seat && pending.given == at) {
                journey_ = {.seat = seat,
                            .number = pending.command.number,
                            .given = at,
                            .given_in = std::max(station.status.turn, 1U) - 1};
            }
        }
    });
    peers_.serve(net::number_of(seat));
}

bool Lab::drop(std::uint64_t hop_id) {
    const auto hop = std::ranges::find(hops_, hop_id, &Hop::id);
    if (hop == hops_.end() || !peers_.network().drop(hop_id)) {
        return false;
    }
    hop->fate = Hop::Fate::Dropped;
    hop->ends = now();
    return true;
}

void Lab::set_cut(net::Seat from, net::Seat to, bool cut) {
    peers_.set_cut(net::number_of(from), net::number_of(to), cut);
}

bool Lab::is_cut(net::Seat from, net::Seat to) const {
    return peers_.is_cut(net::number_of(from), net::number_of(to));
}

void Lab::corrupt(net::Seat seat) {
    if (station(seat).alive()) {
        station(seat).peer->corrupt();
    }
}

void Lab::crash(net::Seat seat) {
    peers_.crash(net::number_of(seat));
    edit(seat).peer = nullptr;
    observe(edit(seat));
}

void Lab::restart(net::Seat seat) {
    std::vector<int> others;
    for (const LabStation& other : stations_) {
        if (other.seat != seat) {
            others.push_back(net::number_of(other.seat));
        }
    }
    peers_.rejoin(net::number_of(seat), others);
    adopt(edit(seat));
}

} // namespace cohort::game
