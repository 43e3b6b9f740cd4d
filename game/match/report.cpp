#include "game/match/report.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/combat/orders.hpp"
#include "engine/state/world.hpp"

namespace cohort::game {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) {
    constexpr double kPlaces = 10'000;
    return std::round(value * kPlaces) / kPlaces;
}

Json star_json(const net::StarStatus& star) {
    return {{"hub", net::number_of(star.hub)},
            {"rtt_ms", rounded(net::to_ms(star.link.rtt))},
            {"cushion_ms", std::llround(net::to_ms(star.jitter_buffer))},
            {"hub_late_ms", std::llround(net::to_ms(star.hub_late))}};
}

Json net_json(const net::SessionStatus& status) {
    Json kicked = Json::array();
    Json rejoined = Json::array();
    for (const net::LogEntry& entry : status.log) {
        Json line{{"seat", net::number_of(entry.note.seat)}, {"turn", entry.turn}};
        if (entry.note.kind == net::TurnNote::Kind::Kicked) {
            line["reason"] = to_string(entry.note.reason);
            kicked.push_back(line);
        } else if (entry.note.kind == net::TurnNote::Kind::Joined) {
            rejoined.push_back(line);
        }
    }
    Json peers = Json::array();
    for (const net::PeerStatus& peer : status.peers) {
        peers.push_back({{"seat", net::number_of(peer.seat)},
                         {"route", to_string(peer.route)},
                         {"rtt_ms", rounded(net::to_ms(peer.link.rtt))},
                         {"jitter_ms", rounded(net::to_ms(peer.link.jitter))},
                         {"loss", rounded(peer.loss)},
                         {"commands", peer.commands},
                         {"bytes_sent", peer.link.bytes_sent},
                         {"bytes_received", peer.link.bytes_received}});
    }
    const net::DropCounts& dropped = status.dropped;
    return {{"turn_ms", std::lround(net::to_ms(status.pace.turn))},
            {"delay", status.pace.delay},
            {"latency_ms",
             {{"mean", rounded(status.latency.mean_ms)}, {"p95", rounded(status.latency.p95_ms)}}},
            {"stalls", status.stalls},
            {"stalled_ms", std::llround(net::to_ms(status.stalled))},
            {"desyncs", status.desyncs},
            {"repairs", status.repairs},
            {"split", status.split},
            {"commands_given", status.commands_given},
            {"star", status.star ? star_json(*status.star) : Json{}},
            {"dropped",
             {{"malformed", dropped.malformed},
              {"replayed", dropped.replayed},
              {"unauthenticated", dropped.unauthenticated},
              {"oversized", dropped.oversized}}},
            {"kicked", kicked},
            {"rejoined", rejoined},
            {"spectators", status.past_spectators},
            {"peers", peers}};
}

} // namespace

void describe(const engine::World& world, Report& report) {
    report.seed = world.setup->seed;
    report.tick = world.tick;
    report.winners = world.course.outcome.winners;
    report.peak_units = world.course.peak_units;
    const engine::MatchSetup& setup = *world.setup;
    for (std::size_t index = 0; index < setup.seats.size(); ++index) {
        const engine::Seat seat = engine::kPlayerSeats[index];
        const engine::SeatSetup& chosen = setup.seats[index];
        const engine::Player& player = world.players[seat];
        report.players.push_back(
            {.seat = seat,
             .name = chosen.name,
             .civilisation = chosen.civilisation ? (*world.rules)[chosen.civilisation].id : "",
             .team = chosen.team,
             .age = player.advancement.age,
             .commands = player.tally.commands,
             .units_lost = player.tally.units_lost,
             .gathered = static_cast<int>(player.tally.gathered.total())});
    }
    for (const engine::Unit& unit : world.units) {
        if (unit.owner == engine::kNature) {
            continue;
        }
        const engine::Body& body = world.motion[unit.id];
        report.units.push_back(
            {.seat = unit.owner,
             .kind = world.kind(unit).id,
             .group = setup.scenario ? setup.scenario->groups[unit.group] : "",
             .x = body.position.x.as<double>(),
             .y = body.position.y.as<double>(),
             .hp = unit.hp,
             .walked = static_cast<double>(body.walked) / engine::Body::kWalkedPerTile,
             .idle = engine::is_idle(world, unit)});
    }
}

std::string to_json(const Report& report) {
    Json winners = Json::array();
    for (const engine::Seat seat : engine::kPlayerSeats) {
        if (report.winners.contains(seat)) {
            winners.push_back(seat.number);
        }
    }
    Json::object_t hashes;
    for (const auto& [second, hash] : report.hashes) {
        // Appended, since looking for each key first would take quadratic time.
        hashes.emplace_back(std::to_string(second), fmt::format("{:016x}", hash));
    }
    Json players = Json::array();
    for (const Report::Player& player : report.players) {
        players.push_back({{"seat", player.seat.number},
                           {"name", player.name},
                           {"civilisation", player.civilisation},
                           {"team", player.team},
                           {"age", player.age},
                           {"commands", player.commands},
                           {"units_lost", player.units_lost},
                           {"gathered", player.gathered}});
    }
    Json units = Json::array();
    for (const Report::Unit& unit : report.units) {
        units.push_back({{"seat", unit.seat.number},
                         {"kind", unit.kind},
                         {"group", unit.group},
                         {"x", rounded(unit.x)},
                         {"y", rounded(unit.y)},
                         {"hp", unit.hp},
                         {"walked", rounded(unit.walked)},
                         {"idle", unit.idle}});
    }
    const Json whole{{"seat", report.seat.number},
                     {"seed", report.seed},
                     {"seconds", static_cast<double>(report.tick) / engine::kTicksPerSecond},
                     {"winners", winners},
                     {"peak_units", report.peak_units},
                     {"frames", report.frames},
                     {"hashes", hashes},
                     {"players", players},
                     {"units", units},
                     {"net", net_json(report.net)}};
    // A name may be any bytes that its owner typed.
    return whole.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace cohort::game
