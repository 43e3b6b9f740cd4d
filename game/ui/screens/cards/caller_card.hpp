#pragma once

#include <optional>
#include <span>

#include "game/ui/widgets/panels.hpp"
#include "net/lobby/callers.hpp"
#include "net/wire/time.hpp"

namespace cohort::game {

/// Asks whether to admit the first of the callers who wait. It is not modal, and takes no key.
class CallerCard {
public:
    struct Answer {
        net::lobby::CallerId caller = 0;
        bool admit = false;
    };

    /// `top` is in units from the top of the window.
    [[nodiscard]] std::optional<Answer> draw(std::span<const net::lobby::Caller> callers,
                                             float top);

private:
    net::lobby::CallerId shown_ = 0;
    net::Time shown_since_;
};

} // namespace cohort::game
