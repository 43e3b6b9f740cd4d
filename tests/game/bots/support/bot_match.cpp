#include "tests/game/bots/support/bot_match.hpp"

#include <algorithm>

#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {
namespace {

constexpr engine::Tick kCommandDelayTicks = 2;
constexpr engine::Tick kMinuteTicks = 60 * engine::kTicksPerSecond;
constexpr engine::Fixed kTownRadius = engine::Fixed::from_int(22);

} // namespace

engine::MatchSetup duel_setup(std::uint64_t seed, engine::MapType map) {
    engine::MatchSetup setup{.seed = seed, .map = map};
    add_seat(setup, engine::Controller::Person);
    add_seat(setup, engine::Controller::Person);
    draw_civilisations(setup, *engine::shipped_rules());
    return setup;
}

BotMatch::BotMatch(const engine::MatchSetup& setup, const std::vector<BotScript>& scripts)
    : world{start_world(engine::shipped_rules(), setup)} {
    for (std::size_t index = 0; index < scripts.size(); ++index) {
        seat(engine::kPlayerSeats[index], scripts[index]);
    }
}

void BotMatch::seat(engine::Seat seat, BotScript script) {
    const std::uint64_t seed = world.setup->seed * (engine::kMaxSeats + 1) + seat.number;
    posts_[seat] = {std::make_unique<Bot>(std::move(script), seed)};
}

void BotMatch::run_seconds(std::int32_t seconds) {
    const engine::Tick end = world.tick + seconds * engine::kTicksPerSecond;
    while (world.tick < end && !world.course.outcome.over()) {
        run_tick();
    }
}

void BotMatch::run_tick() {
    std::vector<engine::Command> due;
    while (!on_the_way_.empty() && on_the_way_.front().seen + kCommandDelayTicks <= world.tick) {
        due.push_back(std::move(on_the_way_.front()));
        on_the_way_.pop_front();
    }
    events_.clear();
    step(world, due, events_);
    for (const engine::Event& event : events_) {
        note(event);
    }
    for (const engine::Seat seat : engine::kPlayerSeats) {
        Post& post = posts_[seat];
        if (post.bot && world.players[seat].playing()) {
            post.unread.insert(post.unread.end(), events_.begin(), events_.end());
            if (world.tick % kThinkTicks == seat.number) {
                think(seat);
            }
        }
    }
}

void BotMatch::note(const engine::Event& event) {
    if (event.type == engine::EventType::AgeReached) {
        records[event.seat].ages_reached.push_back(world.tick);
    }
    if (event.type == engine::EventType::Attacked && records[event.other].first_struck == 0 &&
        within(event.position, world.players[event.seat].home, kTownRadius)) {
        records[event.other].first_struck = world.tick;
    }
}

void BotMatch::think(engine::Seat seat) {
    Post& post = posts_[seat];
    Record& record = records[seat];
    const engine::View view = make_view(world, seat, post.unread);
    post.unread.clear();
    for (const engine::UnitView& unit : view.units) {
        if (unit.owner == seat && view.stats(seat)[unit.kind].carry > 0) {
            ++record.worker_samples;
            record.idle_worker_samples += unit.activity == engine::Activity::Idle ? 1 : 0;
        }
    }
    auto commands = post.bot->think(view);
    if (!commands) {
        record.fault = commands.error().message;
        post.bot.reset();
        return;
    }
    for (engine::Command& command : *commands) {
        command.seen = world.tick;
        if (auto received = engine::decode(encode(command), seat)) {
            received->seen = world.tick;
            on_the_way_.push_back(std::move(*received));
        } else {
            record.fault = "a command did not survive the wire";
        }
        post.recent_orders.push_back(world.tick);
    }
    std::erase_if(post.recent_orders,
                  [&](engine::Tick given) { return given + kMinuteTicks <= world.tick; });
    record.most_orders_in_a_minute = std::max(record.most_orders_in_a_minute,
                                              static_cast<std::int32_t>(post.recent_orders.size()));
}

} // namespace cohort::game
