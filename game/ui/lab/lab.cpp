#include "game/ui/lab/lab.hpp"

#include <algorithm>
#include <ranges>

#include "game/ui/lab/lab_map.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kHashesKept = 16;
/// After an order by hand, the seat's own orders wait this long.
constexpr net::Duration kHandsOff = 10s;

ActivitySpan::Kind span_of(const LabNode& node) {
    if (!node.alive()) {
        return ActivitySpan::Kind::Down;
    }
    if (node.status.phase != net::Phase::Playing) {
        return ActivitySpan::Kind::Joining;
    }
    return node.status.waiting ? ActivitySpan::Kind::Stall : ActivitySpan::Kind::Turn;
}

} // namespace

Lab::Lab(std::shared_ptr<const engine::Rules> rules, const LabOptions& options)
    : peers_{lab_plan(std::move(rules),
                      std::clamp(options.peers, LabOptions::kFewestPeers, LabOptions::kMostPeers)),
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
      dice_{options.seed}, nodes_(peers_.size()) {
    for (int number = 1; number <= peers_.size(); ++number) {
        nodes_[number - 1].seat = net::seat_at(number);
        adopt(nodes_[number - 1]);
    }
}

const LabNode& Lab::node(net::Seat seat) const {
    return nodes_[net::number_of(seat) - 1];
}

LabNode& Lab::edit(net::Seat seat) {
    return nodes_[net::number_of(seat) - 1];
}

void Lab::adopt(LabNode& node) {
    node.peer = peers_.peer(net::number_of(node.seat));
    node.hashes.clear();
    node.wanders_at = now() + dice_.between(1s, 3s);
    peers_.serve(net::number_of(node.seat));
}

void Lab::run_for(net::Duration duration) {
    run_until(now() + duration, [] { return false; });
}

void Lab::step_turn() {
    net::PerSeat<net::TurnNumber> before;
    net::Duration longest = net::kTickLength;
    for (const LabNode& node : nodes_) {
        before[node.seat] = node.status.turn;
        longest = std::max(longest, node.status.pace.turn);
    }
    const auto playing = [](const LabNode& node) {
        return node.alive() && node.status.phase == net::Phase::Playing;
    };
    run_until(now() + 2 * longest, [&] {
        return std::ranges::any_of(nodes_, playing) &&
               std::ranges::all_of(nodes_, [&](const LabNode& node) {
                   return !playing(node) || node.status.turn > before[node.seat];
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
            .followed = trace_ && trace_->seat == from && trace_->sent && !trace_->arrived[to] &&
                        !trace_->ran[from]};
    if (flight != nullptr) {
        hop.id = flight->id;
        hop.ends = hop.arrives = flight->arrives;
    } else {
        hop.fate = Hop::Fate::Lost;
        hop.ends = now() + (hop.arrives - now()) / 2;
    }
    hops_.push_back(hop);
}

void Lab::observe(LabNode& node) {
    if (node.peer) {
        node.status = node.peer->status();
    }
    const ActivitySpan::Kind kind = span_of(node);
    // The status names the next turn to run, and a span the one that is running.
    const net::TurnNumber turn =
        kind == ActivitySpan::Kind::Turn ? std::max(node.status.turn, 1U) - 1 : 0;
    if (node.spans.empty() || node.spans.back().kind != kind || node.spans.back().turn != turn) {
        node.spans.push_back({kind, turn, now()});
    }
    while (node.spans.size() > 1 && node.spans[1].since < now() - kMemory) {
        node.spans.pop_front();
    }
    if (trace_ && node.alive()) {
        extend_trace(node);
    }
}

void Lab::extend_trace(LabNode& node) {
    CommandTrace& trace = *trace_;
    if (!trace.sent && node.seat == trace.seat) {
        node.peer->with_session([&](net::Session& session, net::Time at) {
            for (const net::PendingCommand& pending : session.pending_commands()) {
                if (pending.command.seat == trace.seat && pending.command.number == trace.number &&
                    pending.turn) {
                    trace.sent = trace.arrived[trace.seat] = at;
                    trace.stamp = *pending.turn;
                }
            }
        });
    }
    const auto column =
        std::ranges::find(node.status.timeline, trace.stamp, &net::TimelineTurn::turn);
    if (!trace.sent || column == node.status.timeline.end()) {
        return;
    }
    const net::BundleState bundle = column->bundles[trace.seat];
    if (bundle == net::BundleState::OnTime || bundle == net::BundleState::Late) {
        trace.arrived[node.seat] = trace.arrived[node.seat].value_or(now());
        if (column->executed) {
            trace.ran[node.seat] = trace.ran[node.seat].value_or(now());
        }
    }
}

void Lab::wander(LabNode& node) {
    if (!wandering_ || now() < node.wanders_at || span_of(node) != ActivitySpan::Kind::Turn ||
        !node.frame.view) {
        return;
    }
    node.wanders_at = now() + dice_.between(3s, 6s);
    const auto coordinate = [&] {
        return static_cast<std::int32_t>(
            kLabMapSideTiles / 2 + dice_.between(-kClearingRadiusTiles, kClearingRadiusTiles));
    };
    const engine::Tile tile{coordinate(), coordinate()};
    node.peer->give(march_command(*node.frame.view, engine::centre_of(tile)));
}

void Lab::collect_frames() {
    for (LabNode& node : nodes_) {
        Frame frame = node.peer ? node.peer->frame() : Frame{};
        if (!frame.view) {
            node.frame.events.clear();
            continue;
        }
        node.frame = std::move(frame);
        node.hashes.erase(node.hashes.upper_bound(node.frame.hash_tick), node.hashes.end());
        node.hashes[node.frame.hash_tick] = node.frame.hash;
        if (node.hashes.size() > kHashesKept) {
            node.hashes.erase(node.hashes.begin());
        }
    }
}

std::optional<bool> Lab::hash_agrees(net::Seat seat) const {
    const auto& own = node(seat).hashes;
    for (const auto& [tick, hash] : std::views::reverse(own)) {
        int same = 0;
        int different = 0;
        bool awaited = false;
        for (const LabNode& other : nodes_) {
            const auto found = other.hashes.find(tick);
            if (other.seat != seat && found != other.hashes.end()) {
                ++(found->second == hash ? same : different);
            } else if (other.seat != seat) {
                awaited = awaited || span_of(other) == ActivitySpan::Kind::Turn;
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
    LabNode& node = edit(seat);
    if (!node.alive() || node.status.phase != net::Phase::Playing || !node.frame.view) {
        return;
    }
    node.wanders_at = now() + kHandsOff;
    node.peer->give(march_command(*node.frame.view, place));
    node.peer->with_session([&](net::Session& session, net::Time at) {
        for (const net::PendingCommand& pending : session.pending_commands()) {
            if (pending.command.seat == seat && pending.given == at) {
                trace_ = {.seat = seat,
                          .number = pending.command.number,
                          .given = at,
                          .given_in = std::max(node.status.turn, 1U) - 1};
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
    if (node(seat).alive()) {
        node(seat).peer->corrupt();
    }
}

void Lab::crash(net::Seat seat) {
    peers_.crash(net::number_of(seat));
    edit(seat).peer = nullptr;
    observe(edit(seat));
}

void Lab::restart(net::Seat seat) {
    std::vector<int> others;
    for (const LabNode& other : nodes_) {
        if (other.seat != seat) {
            others.push_back(net::number_of(other.seat));
        }
    }
    peers_.rejoin(net::number_of(seat), others);
    adopt(edit(seat));
}

} // namespace cohort::game
