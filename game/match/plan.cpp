#include "game/match/plan.hpp"

#include "engine/rules/rules.hpp"
#include "engine/rules/validate.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"
#include "game/support/text.hpp"

namespace cohort::game {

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
    return bytes;
}

Result<Plan> decode_plan(net::ByteView bytes) {
    const auto rules = std::make_shared<engine::Rules>();
    Plan plan{.rules = rules};
    engine::serial::Reader reader{bytes};
    reader("rules", *rules);
    reader("setup", plan.setup);
    if (!reader.ok() || !reader.rest().empty()) {
        return fail(tr("the match's rules and set-up arrived damaged"));
    }
    return check(plan).map([&] { return std::move(plan); });
}

} // namespace cohort::game
