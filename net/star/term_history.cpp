#include "net/star/term_history.hpp"

namespace cohort::net::star {

TermHistory TermHistory::followed_by(HubTerm next, TurnNumber from) const {
    TermHistory longer = *this;
    if (longer.hubs_.size() == kMostHubs) {
        longer.hubs_.erase(longer.hubs_.begin());
    }
    longer.hubs_.push_back({next, from});
    return longer;
}

TurnNumber TermHistory::parts_from(const TermHistory& other) const {
    TurnNumber first = std::numeric_limits<TurnNumber>::max();
    for (const auto& [one, another] : {std::pair{this, &other}, std::pair{&other, this}}) {
        for (auto hub = one->hubs_.rbegin();
             hub != one->hubs_.rend() && std::ranges::count(another->hubs_, *hub) == 0; ++hub) {
            first = std::min(first, hub->first_turn);
        }
    }
    return first;
}

} // namespace cohort::net::star
