// What the game makes of a lobby's bytes and of typed targets: a host's plan, which the input
// damages here and there, a guest's choice of seat, and a code or an address.

#include "engine/core/assert.hpp"
#include "game/online/discovery/target.hpp"
#include "game/online/lobby/seating.hpp"
#include "net/wire/serial.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"

namespace {

using namespace cohort;

const game::Plan& sound_plan() {
    static const game::Plan plan{engine::pocket_rules(), engine::pocket_setup(1)};
    return plan;
}

void as_plan(net::ByteView input) {
    static const net::Bytes sound = game::encode(sound_plan());
    net::Bytes bytes = sound;
    for (net::Reader reader{input}; !reader.rest().empty();) {
        std::uint16_t place = 0;
        reader.fixed(place);
        reader.fixed(bytes[place % bytes.size()]);
    }
    std::ignore = game::decode_plan(input);
    if (const auto plan = game::decode_plan(bytes)) {
        const net::Bytes again = game::encode(*plan);
        COHORT_ASSERT(again == bytes || game::decode_plan(again).has_value());
    }
}

void as_choice(net::ByteView input) {
    static const std::vector<net::Person> people{{1, "Ann", net::seat_at(1)},
                                                 {2, "Bob", net::seat_at(2)}};
    game::Plan plan = sound_plan();
    game::grant(plan, people, net::seat_at(2), game::decode_choice(input));
    COHORT_ASSERT(game::check(plan).has_value());
}

void as_target(net::ByteView input) {
    const auto target = game::read_target({input.begin(), input.end()});
    if (const auto* named = target ? std::get_if<game::HostAndPort>(&*target) : nullptr) {
        COHORT_ASSERT(!named->host.empty() && named->port != 0);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::array kWays{as_plan, as_choice, as_target};
    if (size > 0) {
        kWays[data[0] % kWays.size()]({data + 1, size - 1});
    }
    return 0;
}
