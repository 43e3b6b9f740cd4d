#pragma once

#include "net/session/events.hpp"

namespace cohort::net::star {

/// Names a hub by the term in which it was opened, and by whose game runs it. The first is zero,
/// and each is greater than the one that it follows.
struct HubTerm {
    Term number = 0;
    Seat seat{};

    auto operator<=>(const HubTerm&) const = default;

    void fields(auto& wire) { wire(number, at_most(seat, kLastSeat)); }
};

/// A hub, and the last few that it follows.
class TermHistory {
public:
    [[nodiscard]] HubTerm term() const { return hubs_.back().term; }
    [[nodiscard]] TurnNumber first_turn() const { return hubs_.back().first_turn; }
    /// The hub that this one took over from. The first follows itself.
    [[nodiscard]] HubTerm follows() const {
        return hubs_[hubs_.size() > 1 ? hubs_.size() - 2 : 0].term;
    }

    [[nodiscard]] TermHistory followed_by(HubTerm next, TurnNumber from) const {
        TermHistory longer = *this;
        push_bounded(longer.hubs_, kMostHubs, {next, from});
        return longer;
    }
    /// The first turn that this hub and another may have closed differently.
    [[nodiscard]] TurnNumber parts_from(const TermHistory& other) const {
        TurnNumber first = std::numeric_limits<TurnNumber>::max();
        for (const auto& [one, another] : {std::pair{this, &other}, std::pair{&other, this}}) {
            for (auto hub = one->hubs_.rbegin();
                 hub != one->hubs_.rend() && !is_among(*hub, another->hubs_); ++hub) {
                first = std::min(first, hub->first_turn);
            }
        }
        return first;
    }

    void fields(auto& wire) {
        wire.list(hubs_, kMostHubs, [&](Start& hub) { wire(hub.term, hub.first_turn); });
        wire.require(!hubs_.empty());
    }

private:
    // As many as always fit in the reply to a hello.
    static constexpr std::size_t kMostHubs = 4;

    struct Start {
        HubTerm term;
        TurnNumber first_turn = 0;

        bool operator==(const Start&) const = default;
    };

    std::vector<Start> hubs_ = std::vector<Start>(1); ///< Oldest first.
};

} // namespace cohort::net::star
