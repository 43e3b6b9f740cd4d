#pragma once

#include <memory>

namespace cohort::game {

class ScriptConsent;
struct BotScript;

/// Asks whether to run someone else's script, if one is waiting. The match goes on behind it, and
/// no key answers it, since the player may be in the middle of a fight.
class ScriptQuestion {
public:
    void draw(ScriptConsent& consent);

private:
    std::weak_ptr<const BotScript> shown_;
    double shown_since_s_ = 0;
};

} // namespace cohort::game
