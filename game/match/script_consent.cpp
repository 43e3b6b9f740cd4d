#include "game/match/script_consent.hpp"

namespace cohort::game {

bool ScriptConsent::given(const BotScript& script) const {
    const std::scoped_lock lock{mutex_};
    const auto found = answers_.find(script.source);
    return to_all_ || (found != answers_.end() && found->second);
}

void ScriptConsent::ask(const std::shared_ptr<const BotScript>& script) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(asked_, [](const auto& earlier) { return earlier.expired(); });
    asked_.push_back(script);
}

std::shared_ptr<const BotScript> ScriptConsent::question() const {
    const std::scoped_lock lock{mutex_};
    for (const auto& asked : asked_) {
        if (auto script = asked.lock(); script && !answers_.contains(script->source)) {
            return script;
        }
    }
    return nullptr;
}

void ScriptConsent::answer(const BotScript& script, bool run) {
    const std::scoped_lock lock{mutex_};
    answers_[script.source] = run;
}

} // namespace cohort::game
