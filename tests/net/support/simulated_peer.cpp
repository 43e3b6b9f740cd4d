#include "tests/net/support/simulated_peer.hpp"

#include "net/wire/serial.hpp"

namespace cohort::net {
namespace {

constexpr std::uint32_t kTicksPerBaseline = 100;

} // namespace

Time SimulatedPeer::local(Time now) const {
    return now + clock_offset_ + from_ms(to_ms(now.time_since_epoch()) * clock_drift_);
}

Time SimulatedPeer::next_deadline(Time now) const {
    if (!running()) {
        return kNever;
    }
    Time due = kNever;
    if (const Time wanted = session().next_deadline(); wanted != kNever) {
        const Duration wait = wanted - local(now);
        due =
            wait > Duration{} ? now + from_ms(to_ms(wait) / (1 + clock_drift_)) + Duration{2} : now;
    }
    for (const Time own : {loads_at, simulates_at}) {
        due = own > now ? std::min(due, own) : due;
    }
    const bool work_waits = !inbox.empty() || (events_unread_ && now >= simulates_at);
    return std::max(work_waits ? now : due, frozen_until);
}

void SimulatedPeer::step(Time now) {
    const Time time = local(now);
    for (const Datagram& datagram : inbox) {
        session().receive(time, datagram);
    }
    inbox.clear();
    if (!started_ && now >= loads_at &&
        (welcomed_ || session().status(time).phase != Phase::Connecting)) {
        started_ = true;
        session().start(encode(ToyWorld{.ballast = world.ballast}));
    }
    session().update(time);
    events_unread_ = now < simulates_at;
    while (auto event = now >= simulates_at ? session().poll_event() : std::nullopt) {
        handle(time, std::move(*event));
    }
}

void SimulatedPeer::handle(Time now, Event event) {
    if (const auto* turn = std::get_if<Turn>(&event)) {
        play(now, *turn);
        return;
    }
    if (const auto* wanted = std::get_if<SnapshotWanted>(&event)) {
        session().provide_snapshot(wanted->ticket, encode(world));
    } else if (const auto* snapshot = std::get_if<LoadSnapshot>(&event)) {
        load(*snapshot);
    } else if (const auto* dismissed = std::get_if<WasKicked>(&event)) {
        abandoned.push_back({world.chain, dismissed->turn});
        void_told_ = true;
        mine = {};
        owed.clear();
    } else if (const auto* ended = std::get_if<Ended>(&event)) {
        ending = ended->why;
    }
    welcomed_ = welcomed_ || std::holds_alternative<Welcomed>(event);
    events.push_back(std::move(event));
}

void SimulatedPeer::play(Time now, const Turn& turn) {
    if (turn.number != next_turn++ || turn.first_tick != world.tick) {
        complain("turn " + std::to_string(turn.number) + " came out of order");
    }
    world.chain = history_.extend(world.chain, turn);
    world.tick += turn.ticks;
    if (turn.number == 0 && !later_ballast.empty()) {
        world.ballast = later_ballast;
    }
    world.damage = always_desyncs ? 1 : world.damage;
    if (turn.repeated != (turn.number < repeats_until_)) {
        complain("a repair repeated the wrong turns");
    }
    if (next_turn == repeats_until_ && world.chain != before_repair_) {
        complain("a repair changed the turns that had run");
    }
    mine = turn.mine;
    for (const TurnNote& note : turn.repeated ? std::vector<TurnNote>{} : turn.notes) {
        notes.push_back({turn.number, turn.first_tick, note});
    }
    session().applied(now, turn.ticket);
    if (turn.hash_wanted) {
        session().report_hash(turn.ticket, world.hash());
    }
    if (world.tick / kTicksPerBaseline != turn.first_tick / kTicksPerBaseline) {
        session().keep_baseline(encode(world));
    }
}

void SimulatedPeer::load(const LoadSnapshot& snapshot) {
    repeats_until_ = snapshot.desynced_world ? next_turn : 0;
    before_repair_ = world.chain;
    if (!snapshot.desynced_world && !std::exchange(void_told_, false)) {
        abandoned.push_back({world.chain});
    }
    const auto loaded = decode<ToyWorld>(snapshot.world);
    if (!loaded || loaded->tick != snapshot.tick) {
        complain("a snapshot was damaged");
        return;
    }
    world = *loaded;
    next_turn = snapshot.turn;
}

void SimulatedPeer::complain(const std::string& what) {
    complaint = complaint.empty() ? what : complaint;
}

std::vector<TurnCommand> SimulatedPeer::executed() const {
    std::vector<TurnCommand> commands;
    for (const Chain chain : history()) {
        const auto& more = history_.node(chain).commands;
        commands.insert(commands.end(), more.begin(), more.end());
    }
    return commands;
}

std::vector<LogEntry> SimulatedPeer::noted(TurnNote::Kind kind) const {
    std::vector<LogEntry> found = notes;
    std::erase_if(found, [&](const LogEntry& entry) { return entry.note.kind != kind; });
    return found;
}

std::vector<Seat> SimulatedPeer::kicked() const {
    std::vector<Seat> seats;
    for (const LogEntry& entry : noted(TurnNote::Kind::Kicked)) {
        seats.push_back(entry.note.seat);
    }
    return seats;
}

} // namespace cohort::net
