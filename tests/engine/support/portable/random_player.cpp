#include "tests/engine/support/portable/random_player.hpp"

#include "engine/state/world.hpp"
#include "engine/view/view.hpp"

#include <array>

namespace cohort::engine {
namespace {

constexpr std::int32_t kCommandPercent = 20;
constexpr std::int32_t kGarbledPercent = 15;
constexpr std::int32_t kStrayTiles = 6;

/// Drawn more often than the rest, so that towns grow.
constexpr std::array kStapleCommands{CommandType::Gather, CommandType::Gather, CommandType::Build,
                                     CommandType::Train, CommandType::Repair};

} // namespace

std::vector<Command> RandomPlayer::commands(const World& world) {
    std::vector<Command> given;
    while (random_.chance(kCommandPercent)) {
        given.push_back(
            plausible(make_view(world, kPlayerSeats[index_below(world.setup->seats.size())])));
        if (random_.chance(kGarbledPercent)) {
            garble(given.back());
        }
    }
    return given;
}

Command RandomPlayer::plausible(const View& view) {
    const Rules& rules = *view.rules;
    Command command{.seat = view.seat};
    command.type =
        static_cast<CommandType>(random_.below(static_cast<std::int32_t>(CommandType::Resign)));
    if (random_.chance(35) || (command.type == CommandType::Delete && random_.chance(70))) {
        command.type = kStapleCommands[index_below(kStapleCommands.size())];
    }
    command.unit_kind = UnitKindId::at(index_below(rules.units.size()));
    command.building_kind = BuildingKindId::at(index_below(rules.buildings.size()));
    command.technology = TechnologyId::at(index_below(rules.technologies.size()));
    command.stance = static_cast<Stance>(random_.below(static_cast<std::int32_t>(Stance::Count)));
    command.resource = kResources[index_below(kResources.size())];
    command.recipient = kPlayerSeats[index_below(view.setup->seats.size())];
    command.amount = random_.below(command.type == CommandType::Tribute ? 100 : 3);
    command.queued = random_.chance(25);
    command.seen = view.tick - random_.below(2 * kLagCompensationTicks);
    choose_actors(view, command);
    choose_target(view, command);
    return command;
}

void RandomPlayer::choose_actors(const View& view, Command& command) {
    const bool deleting = command.type == CommandType::Delete;
    const std::int32_t percent = deleting ? 5 : random_.between(5, 40);
    for (const auto* units : {&view.units, &view.sheltered}) {
        for (const UnitView& unit : *units) {
            if (unit.owner == view.seat && random_.chance(percent)) {
                command.units.push_back(unit.id);
            }
        }
    }
    for (const BuildingView& building : view.buildings) {
        const bool spared = deleting && building.id.slot < view.setup->seats.size();
        if (building.owner == view.seat && !spared && random_.chance(deleting ? 15 : 80)) {
            command.buildings.push_back(building.id);
        }
    }
}

void RandomPlayer::choose_target(const View& view, Command& command) {
    const auto stray_from = [&](Vec point) {
        const Fixed dx =
            Fixed::from_raw(random_.between(-kStrayTiles * Fixed::kOne, kStrayTiles * Fixed::kOne));
        const Fixed dy =
            Fixed::from_raw(random_.between(-kStrayTiles * Fixed::kOne, kStrayTiles * Fixed::kOne));
        return point + Vec{dx, dy};
    };
    Vec anchor = centre_of(view.land.bounds());
    const std::int32_t sort = random_.below(3);
    if (sort == 0 && !view.units.empty()) {
        const UnitView& unit = view.units[index_below(view.units.size())];
        command.target = unit.id;
        anchor = unit.position;
    } else if (sort == 1 && !view.buildings.empty()) {
        const BuildingView& building = view.buildings[index_below(view.buildings.size())];
        command.target = building.id;
        anchor = centre_of(building.area);
    } else if (command.type == CommandType::Gather || command.type == CommandType::SetRally) {
        anchor = view.me.home;
    }
    command.point = stray_from(anchor);
    for (int tries = 0; tries < 40 && command.type == CommandType::Gather &&
                        !view.land.deposit(tile_of(command.point));
         ++tries) {
        command.point = stray_from(anchor);
    }
    if (random_.chance(30)) {
        command.line_end = stray_from(command.point);
    }
}

void RandomPlayer::garble(Command& command) {
    const auto bits = static_cast<std::uint32_t>(random_.next());
    const auto byte = static_cast<std::uint8_t>(bits);
    const auto extreme = static_cast<std::int32_t>(bits % 3 == 0 ? bits : INT32_MAX + bits % 2);
    const UnitId stranger{static_cast<std::uint16_t>(byte % 64), 1};
    switch (random_.below(9)) {
    case 0:
        command.seat = {static_cast<std::uint8_t>(byte % 12)};
        break;
    case 1:
        command.point = {{extreme}, {extreme}};
        break;
    case 2:
        command.line_end = Vec{{extreme}, {}};
        break;
    case 3:
        command.amount = command.seen = extreme;
        break;
    case 4:
        command.units.insert(command.units.end(), {stranger, stranger, UnitId::from_bits(bits)});
        break;
    case 5:
        command.buildings.push_back(BuildingId::from_bits(bits));
        break;
    case 6:
        command.target.unit = stranger;
        break;
    case 7:
        command.unit_kind = {byte};
        command.building_kind = {byte};
        command.technology = {byte};
        break;
    default:
        command.recipient = {byte};
        command.stance = static_cast<Stance>(byte % 8);
        command.resource = static_cast<Resource>(byte % 6);
    }
}

std::size_t RandomPlayer::index_below(std::size_t size) {
    return static_cast<std::size_t>(random_.below(static_cast<std::int32_t>(size)));
}

} // namespace cohort::engine
