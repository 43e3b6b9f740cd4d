#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "game/bots/script.hpp"

namespace cohort::game {

/// Which scripts from someone else the user has agreed to run, until the program ends. The
/// simulation asks, and the screen answers.
class ScriptConsent {
public:
    explicit ScriptConsent(bool to_all = false) : to_all_{to_all} {}

    [[nodiscard]] bool given(const BotScript& script) const;

    /// The question stands until it is answered, or nobody holds the script any more.
    void ask(const std::shared_ptr<const BotScript>& script);
    /// Null if there is none.
    [[nodiscard]] std::shared_ptr<const BotScript> question() const;
    void answer(const BotScript& script, bool run);

private:
    const bool to_all_;
    mutable std::mutex mutex_;
    std::map<std::string, bool> answers_; ///< By source.
    std::vector<std::weak_ptr<const BotScript>> asked_;
};

} // namespace cohort::game
