#include "game/match/bot_seats.hpp"

#include "engine/view/view.hpp"
#include "engine/world/world.hpp"
#include "game/match/match.hpp"
#include "game/support/text.hpp"

namespace cohort::game {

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

void BotSeats::assign(const engine::World& world, net::SeatSet driven, engine::Seat local) {
    for (const engine::Seat seat :
         std::span{engine::kPlayerSeats}.first(world.setup->seats.size())) {
        Post& post = posts_[seat];
        if (post.driven == driven.contains(to_net(seat))) {
            continue;
        }
        post = {.driven = !post.driven};
        if (auto script = script_for(world, seat, local); script && post.driven) {
            const std::uint64_t seed = world.setup->seed * (engine::kMaxSeats + 1) + seat.number;
            post.bot = std::make_unique<Bot>(std::move(*script), seed);
        }
    }
}

BotSeats::Thoughts BotSeats::think(const engine::World& world,
                                   std::span<const engine::Event> events) {
    Thoughts thoughts;
    for (const engine::Seat seat : engine::kPlayerSeats) {
        Post& post = posts_[seat];
        if (!post.bot || !world.players[seat].playing() || world.course.outcome.over()) {
            continue;
        }
        post.unread.insert(post.unread.end(), events.begin(), events.end());
        if (world.tick % kThinkTicks != seat.number) {
            continue;
        }
        auto commands = post.bot->think(engine::make_view(world, seat, post.unread));
        post.unread.clear();
        if (!commands) {
            post.bot.reset();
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
