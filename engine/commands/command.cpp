#include "engine/commands/command.hpp"

#include "engine/commands/packed_ids.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"
#include "engine/state/entities.hpp"

#include <algorithm>
#include <cstdlib>

namespace cohort::engine {
namespace {

/// The first byte holds the type, and above it these flags.
constexpr std::uint8_t kTypeBits = 0x1F;
constexpr std::uint8_t kQueuedFlag = 0x20;
constexpr std::uint8_t kLineFlag = 0x40;

constexpr int kWireShift = Fixed::kFractionBits - 4;

/// The fields that a type of command carries.
enum Carries : std::uint16_t {
    kUnits = 1 << 0,
    kBuildings = 1 << 1,
    kPoint = 1 << 2,
    kTarget = 1 << 3,
    kUnitKind = 1 << 4,
    kBuildingKind = 1 << 5,
    kTechnology = 1 << 6,
    kStance = 1 << 7,
    kResource = 1 << 8,
    kRecipient = 1 << 9,
    kAmount = 1 << 10,
};

unsigned carried_by(CommandType type) {
    using enum CommandType;
    switch (type) {
    case Move:
    case AttackMove:
    case Patrol:
        return kUnits | kPoint;
    case Attack:
        return kUnits | kBuildings | kTarget;
    case Heal:
    case Deliver:
    case Repair:
    case Garrison:
        return kUnits | kTarget;
    case Gather:
        return kUnits | kPoint | kTarget;
    case Build:
        return kUnits | kPoint | kBuildingKind;
    case Ungarrison:
    case Delete:
        return kUnits | kBuildings;
    case Stop:
        return kUnits;
    case SetStance:
        return kUnits | kStance;
    case Train:
        return kBuildings | kUnitKind | kAmount;
    case Research:
        return kBuildings | kTechnology;
    case Cancel:
        return kBuildings | kAmount;
    case CancelJob:
        return kBuildings | kUnitKind | kTechnology | kAmount;
    case Repeat:
        return kBuildings | kUnitKind;
    case SetRally:
        return kBuildings | kPoint | kTarget;
    case Flare:
        return kPoint;
    case RingBell:
        return kBuildings;
    case Buy:
    case Sell:
        return kResource | kAmount;
    case Tribute:
        return kRecipient | kResource | kAmount;
    case AllClear:
    case Resign:
    case Count:
        break;
    }
    return 0;
}

void transfer_point(serial::Writer& writer, Vec point) {
    for (const Fixed coordinate : {point.x, point.y}) {
        const std::int32_t raw = std::clamp(coordinate.raw, 0, kMaxMapSide * Fixed::kOne);
        writer("", static_cast<std::uint16_t>(raw >> kWireShift));
    }
}

void transfer_point(serial::Reader& reader, Vec& point) {
    for (Fixed* coordinate : {&point.x, &point.y}) {
        std::uint16_t sixteenths = 0;
        reader("", sixteenths);
        *coordinate =
            Fixed::from_raw(std::min(sixteenths << kWireShift, kMaxMapSide * Fixed::kOne));
    }
}

/// Both writes and reads everything between the first byte and the ids.
void transfer_arguments(auto& stream, auto& command) {
    const unsigned carried = carried_by(command.type);
    const auto transfer = [&](Carries field, auto& value) {
        if ((carried & field) != 0) {
            stream("", value);
        }
    };
    if ((carried & kPoint) != 0) {
        transfer_point(stream, command.point);
    }
    if (command.line_end) {
        transfer_point(stream, *command.line_end);
    }
    transfer(kTarget, command.target);
    transfer(kUnitKind, command.unit_kind);
    transfer(kBuildingKind, command.building_kind);
    transfer(kTechnology, command.technology);
    transfer(kStance, command.stance);
    transfer(kResource, command.resource);
    transfer(kRecipient, command.recipient);
    transfer(kAmount, command.amount);
}

template <class Id>
void write_ids(const std::vector<Id>& ids, std::vector<std::uint8_t>& bytes) {
    std::vector<UnitId> plain;
    plain.reserve(ids.size());
    for (const Id id : ids) {
        plain.push_back(UnitId::from_bits(id.bits()));
    }
    pack_ids(std::move(plain), bytes);
}

template <class Id>
bool read_ids(std::span<const std::uint8_t>& bytes, std::vector<Id>& ids) {
    const std::optional<std::vector<UnitId>> plain = unpack_ids(bytes);
    if (!plain) {
        return false;
    }
    ids.reserve(plain->size());
    for (const UnitId id : *plain) {
        ids.push_back(Id::from_bits(id.bits()));
    }
    return true;
}

} // namespace

std::vector<std::uint8_t> encode(const Command& command) {
    std::vector<std::uint8_t> bytes;
    serial::Writer writer{bytes};
    writer("", static_cast<std::uint8_t>(static_cast<unsigned>(command.type) |
                                         (command.queued ? kQueuedFlag : 0U) |
                                         (command.line_end ? kLineFlag : 0U)));
    const unsigned carried = carried_by(command.type);
    if ((carried & kTarget) != 0) {
        writer("", command.seen == Command::kSeenNow
                       ? 0U
                       : static_cast<std::uint32_t>(std::max(command.seen, 0)) + 1);
    }
    transfer_arguments(writer, command);
    if ((carried & kUnits) != 0) {
        write_ids(command.units, bytes);
    }
    if ((carried & kBuildings) != 0) {
        write_ids(command.buildings, bytes);
    }
    return bytes;
}

std::optional<Command> decode(std::span<const std::uint8_t> bytes, Seat sender) {
    serial::Reader reader{bytes};
    std::uint8_t head = 0;
    reader("", head);
    Command command{.type = static_cast<CommandType>(head & kTypeBits),
                    .seat = sender,
                    .queued = (head & kQueuedFlag) != 0};
    if (command.type >= CommandType::Count || head > (kTypeBits | kQueuedFlag | kLineFlag)) {
        return std::nullopt;
    }
    if ((head & kLineFlag) != 0) {
        command.line_end.emplace();
    }
    const unsigned carried = carried_by(command.type);
    if ((carried & kTarget) != 0) {
        std::uint32_t seen = 0;
        reader("", seen);
        command.seen = static_cast<Tick>(std::min<std::uint32_t>(seen - 1, Command::kSeenNow));
    }
    transfer_arguments(reader, command);
    bytes = reader.rest();
    const bool whole = reader.ok() && command.resource <= kResources.back() &&
                       ((carried & kUnits) == 0 || read_ids(bytes, command.units)) &&
                       ((carried & kBuildings) == 0 || read_ids(bytes, command.buildings));
    return whole && bytes.empty() ? std::optional{std::move(command)} : std::nullopt;
}

Command cancel_command(BuildingId building, std::span<const Job> queue, std::size_t place) {
    const Job& job = queue[place];
    const auto behind = std::ranges::count_if(queue.subspan(place + 1), [&](const Job& other) {
        return other.unit == job.unit && other.technology == job.technology;
    });
    return {.type = CommandType::CancelJob,
            .buildings = {building},
            .unit_kind = job.unit,
            .technology = job.technology,
            .amount = static_cast<std::int32_t>(behind)};
}

std::vector<Tile> wall_tiles(Tile from, Tile to) {
    const auto sign = [](std::int32_t value) { return std::clamp(value, -1, 1); };
    std::vector<Tile> tiles{from};
    while (from != to && std::ssize(tiles) < kMaxWallTiles) {
        const Tile left = to - from;
        from.x += std::abs(left.x) >= std::abs(left.y) ? sign(left.x) : 0;
        from.y += std::abs(left.y) >= std::abs(left.x) ? sign(left.y) : 0;
        tiles.push_back(from);
    }
    return tiles;
}

} // namespace cohort::engine
