#include "tests/engine/support/shipped_rules.hpp"

#include <stdexcept>

#include "game/content/rules_loader.hpp"

namespace cohort::engine {

const std::shared_ptr<const Rules>& shipped_rules() {
    static const auto rules = [] {
        game::Result<Rules> loaded = game::load_rules();
        if (!loaded) {
            throw std::runtime_error{loaded.error().message};
        }
        return std::make_shared<const Rules>(std::move(*loaded));
    }();
    return rules;
}

} // namespace cohort::engine
