#include "game/base/text/language.hpp"

#include <atomic>

#include "game/base/text/message_catalogue.hpp"

namespace cohort::game {
namespace {

std::atomic<const Language*> chosen_language = nullptr;

} // namespace

const Language& english_language() {
    static const Language english{"en", "English", std::make_shared<MessageCatalogue>()};
    return english;
}

const Language& language() {
    const Language* chosen = chosen_language.load();
    return chosen != nullptr ? *chosen : english_language();
}

void use_language(const Language& chosen) {
    chosen_language = &chosen;
}

} // namespace cohort::game
