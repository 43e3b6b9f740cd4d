#include "engine/view/fog_filter.hpp"

#include "engine/state/world.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace cohort::engine {
namespace {

constexpr std::int32_t kTilesPerByte = 8;

/// For each byte, its bits as eight bytes of 0 or 1.
constexpr auto kSpreadBits = [] {
    std::array<std::array<std::uint8_t, kTilesPerByte>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::size_t bit = 0; bit < kTilesPerByte; ++bit) {
            table[byte][bit] = byte >> bit & 1U;
        }
    }
    return table;
}();

/// A visible tile is always explored, so the sum of the two bits is the `Fog`.
std::vector<Fog> spread_fog(const TeamSight& sight) {
    const TileRect map = sight.explored.bounds();
    const auto tiles = static_cast<std::size_t>(map.width()) * map.height();
    // Whole bytes are spread, so a row runs over into the next and the last needs room to.
    std::vector<Fog> fog(tiles + kTilesPerByte);
    for (std::int32_t y = 0; y < map.height(); ++y) {
        Fog* row = &fog[static_cast<std::size_t>(y) * map.width()];
        for (std::int32_t x = 0; x < map.width(); x += kTilesPerByte) {
            const auto explored = kSpreadBits[sight.explored.byte_at({x, y})];
            const auto visible = kSpreadBits[sight.visible.byte_at({x, y})];
            // No byte carries into the next, so the order of bytes in a word does not matter.
            const std::uint64_t sums =
                std::bit_cast<std::uint64_t>(explored) + std::bit_cast<std::uint64_t>(visible);
            std::memcpy(row + x, &sums, sizeof sums);
        }
    }
    fog.resize(tiles);
    return fog;
}

} // namespace

FogFilter::FogFilter(const World& world, Seat seat)
    : world_{world}, seat_{seat.number <= world.setup->seats.size() ? seat : kNature} {
    // While an ally fights on, a beaten player sees no more than the team does, or could tell it.
    const bool team_plays = std::ranges::any_of(kPlayerSeats, [&](Seat ally) {
        return world.allies(seat_).contains(ally) && world.players[ally].playing();
    });
    all_seeing_ = !team_plays || world.course.outcome.over();
    confiding_ = all_seeing_ ? SeatSet::all() : world.allies(seat_);
}

bool FogFilter::sees(Vec point) const {
    const Tile tile = tile_of(point);
    return all_seeing_ || (world_.terrain.contains(tile) && world_.sight[seat_].visible[tile]);
}

bool FogFilter::sees(Target target) const {
    if (world_.units.contains(target.unit)) {
        return all_seeing_ || world_.motion[target.unit].seen_by.contains(seat_);
    }
    const Building* building = world_.buildings.find(target.building);
    return building != nullptr && (all_seeing_ || building->seen_by.contains(seat_));
}

std::optional<Event> FogFilter::told_of(const Event& event) const {
    const auto only_if = [&](bool told) { return told ? std::optional{event} : std::nullopt; };
    if (event.type >= EventType::AgeReached) {
        const bool placed =
            world_.setup->victory == Victory::Wonder || confides(event.seat) || sees(event.subject);
        return placed ? event
                      : Event{.type = event.type,
                              .tick = event.tick,
                              .seat = event.seat,
                              .building_kind = event.building_kind,
                              .amount = event.amount};
    }
    if (event.type >= EventType::BuildingPlaced) {
        return only_if(confides(event.seat));
    }
    if (event.type >= EventType::Attacked) {
        return only_if(seat_ == event.seat ||
                       (event.type == EventType::Tribute && seat_ == event.other));
    }
    if (confides(event.seat) || (event.type != EventType::Landed && sees(event.subject))) {
        return event;
    }
    if (event.type == EventType::BuildingDestroyed) {
        const std::int32_t side = (*world_.rules)[event.building_kind].size_tiles;
        const Tile corner = tile_of(event.position - Vec{kHalfTile * side, kHalfTile * side});
        return only_if(world_.sight[seat_].visible.any(TileRect::square(corner, side)));
    }
    if (event.type == EventType::Landed && sees(event.position)) {
        return Event{.type = event.type,
                     .tick = event.tick,
                     .seat = event.seat,
                     .position = event.position,
                     .projectile = event.projectile,
                     .amount = event.amount};
    }
    return only_if(sees(event.position));
}

KnownMap FogFilter::known_map() const {
    const Terrain& terrain = world_.terrain;
    if (all_seeing_) {
        return {terrain, std::vector<Fog>(terrain.ground.cells().size(), Fog::Visible)};
    }
    const TeamSight& sight = world_.sight[seat_];
    Terrain known{terrain.ground, world_.memory.deposits[seat_]};
    std::ranges::copy_if(terrain.remainders, std::back_inserter(known.remainders),
                         [&](const Remainder& remainder) { return sight.visible[remainder.tile]; });
    return {std::move(known), spread_fog(sight)};
}

} // namespace cohort::engine
