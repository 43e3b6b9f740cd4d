// Any text is either refused, or gives a scenario that a joiner would accept.

#include "engine/core/assert.hpp"
#include "engine/rules/setup.hpp"
#include "engine/rules/validate.hpp"
#include "game/content/scenario_loader.hpp"
#include "tests/engine/support/shipped_rules.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cohort::engine;
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    // That key would have the fuzzer open files of its own choosing.
    if (text.find("terrain_file") != std::string_view::npos) {
        return -1;
    }
    if (auto scenario = cohort::game::parse_scenario(text, *shipped_rules())) {
        MatchSetup setup;
        use_scenario(setup, std::move(*scenario));
        COHORT_ASSERT(!find_fault(setup, *shipped_rules()));
    }
    return 0;
}
