#include "game/match/bot_seats.hpp"

#include <utility>

#include "engine/state/world.hpp"
#include "engine/view/view.hpp"
#include "game/base/text/text.hpp"
#include "game/bots/own_scripts.hpp"
#include "game/match/match.hpp"

namespace cohort::game {
namespace {

std::unique_ptr<Bot> start_bot(BotScript script, const engine::World& world, engine::Seat seat) {
    const std::uint64_t seed = world.setup->seed * (engine::kMaxSeats + 1) + seat.number;
    return std::make_unique<Bot>(std::move(script), seed);
}

} // namespace

std::optional<BotScript> BotSeats::script_for(const engine::World& world, engine::Seat seat,
                                              engine::Seat local) const {
    if (seat == local) {
        return local_bot_;
    }
    const engine::SeatSetup& setup = world.setup->seats[seat.number - 1U];
    switch (setup.controller) {
    case engine::Controller::Bot:
        return BotScript{setup.bot, setup.bot_script};
    case engine::Controller::Person:
        return BotScript{std::string{kCaretakerLevel}, {}};
    case engine::Controller::Nobody:
        break;
    }
    return std::nullopt;
}

std::vector<Notice> BotSeats::assign(const engine::World& world, net::SeatSet driven,
                                     engine::Seat local) {
    std::vector<Notice> notices;
    for (const engine::Seat seat :
         std::span{engine::kPlayerSeats}.first(world.setup->seats.size())) {
        SeatBot& seat_bot = seats_[seat];
        if (seat_bot.driven == driven.contains(to_net(seat))) {
            continue;
        }
        seat_bot = {.driven = !seat_bot.driven};
        auto script = seat_bot.driven ? script_for(world, seat, local) : std::nullopt;
        if (!script) {
            continue;
        }
        if (seat != local && !script->source.empty() && !consent_->given(*script) &&
            !is_own_or_shipped(script->source)) {
            seat_bot.withheld = std::make_shared<const BotScript>(
                std::exchange(*script, {std::string{kStandInLevel}, {}}));
            consent_->ask(seat_bot.withheld);
            notices.push_back(
                {Notice::Tone::Fault,
                 tr("The bot at seat {} is someone else's script, {}, so normal plays "
                    "in its place. --trust-scripts would run it.",
                    int{seat.number}, seat_bot.withheld->name)});
        }
        seat_bot.bot = start_bot(std::move(*script), world, seat);
    }
    return notices;
}

BotSeats::Thoughts BotSeats::think(const engine::World& world,
                                   std::span<const engine::Event> events) {
    Thoughts thoughts;
    for (const engine::Seat seat : engine::kPlayerSeats) {
        SeatBot& seat_bot = seats_[seat];
        if (!seat_bot.bot || !world.players[seat].playing() || world.course.outcome.over()) {
            continue;
        }
        seat_bot.unread.insert(seat_bot.unread.end(), events.begin(), events.end());
        if (world.tick % kThinkTicks != seat.number) {
            continue;
        }
        if (seat_bot.withheld && consent_->given(*seat_bot.withheld)) {
            seat_bot.bot = start_bot(*std::exchange(seat_bot.withheld, nullptr), world, seat);
        }
        auto commands = seat_bot.bot->think(engine::make_view(world, seat, seat_bot.unread));
        seat_bot.unread.clear();
        if (!commands) {
            seat_bot.bot.reset();
            thoughts.faults.push_back(
                {Notice::Tone::Fault, tr("The bot at seat {} was stopped: {}", int{seat.number},
                                         commands.error().message)});
            continue;
        }
        for (engine::Command& command : *commands) {
            command.seat = seat;
            command.seen = world.tick;
            thoughts.commands.push_back(std::move(command));
        }
    }
    return thoughts;
}

} // namespace cohort::game
