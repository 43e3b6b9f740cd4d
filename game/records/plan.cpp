#include "game/records/plan.hpp"

#include "engine/rules/rules.hpp"
#include "engine/rules/validate.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"
#include "game/base/text/text.hpp"
#include "game/records/resume_point.hpp"

namespace cohort::game {

engine::MapSize usual_size(std::size_t seats) {
    if (seats <= 2) {
        return engine::MapSize::Small;
    }
    return seats <= 4 ? engine::MapSize::Medium : engine::MapSize::Large;
}

void refit_map(engine::MatchSetup& setup, std::size_t seats_before) {
    if (setup.map_size == usual_size(seats_before)) {
        setup.map_size = usual_size(setup.seats.size());
    }
}

std::string bot_name(std::size_t seat_number, const BotScript& script) {
    const char* level = script.name.c_str();
    for (const char* shipped :
         {tr_noop("easy"), tr_noop("normal"), tr_noop("hard"), tr_noop("idle")}) {
        level = script.name == shipped ? tr(shipped) : level;
    }
    return tr("Bot {} ({})", seat_number, script.source.empty() ? level : tr("script"));
}

engine::SeatSetup& add_bot(engine::MatchSetup& setup, BotScript script) {
    engine::SeatSetup& seat = engine::add_seat(setup, engine::Controller::Bot);
    seat.name = bot_name(setup.seats.size(), script);
    seat.bot = std::move(script.name);
    seat.bot_script = std::move(script.source);
    return seat;
}

engine::Tick first_tick(const Plan& plan) {
    return plan.resumed ? plan.resumed->tick : 0;
}

void settle(Plan& plan) {
    // In a scenario, only what it lists exists.
    if (!plan.setup.scenario && !plan.resumed) {
        engine::draw_civilisations(plan.setup, *plan.rules);
    }
}

Result<> check(const Plan& plan) {
    if (const auto fault = engine::find_fault(*plan.rules)) {
        return fail(tr("the rules cannot be played: {}", *fault));
    }
    if (const auto fault = engine::find_fault(plan.setup, *plan.rules)) {
        return fail(tr("the match cannot be played: {}", *fault));
    }
    return {};
}

net::Bytes encode(const Plan& plan) {
    net::Bytes bytes;
    engine::serial::Writer writer{bytes};
    writer("rules", *plan.rules);
    writer("setup", plan.setup);
    if (plan.resumed) {
        writer("resumed", *plan.resumed);
    }
    return bytes;
}

Result<Plan> decode_plan(net::ByteView bytes) {
    const auto rules = std::make_shared<engine::Rules>();
    Plan plan{.rules = rules};
    engine::serial::Reader reader{bytes};
    reader("rules", *rules);
    reader("setup", plan.setup);
    if (!reader.rest().empty()) {
        const auto resumed = std::make_shared<ResumePoint>();
        reader("resumed", *resumed);
        plan.resumed = resumed;
    }
    if (!reader.ok() || !reader.rest().empty()) {
        return fail(tr("the match's rules and set-up arrived damaged"));
    }
    return check(plan).map([&] { return std::move(plan); });
}

} // namespace cohort::game
