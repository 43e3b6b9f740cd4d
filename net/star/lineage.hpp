#pragma once

#include "net/mesh/membership/decision.hpp"

namespace cohort::net::star {

/// Names a hub by the round in which it was opened, and by whose game runs it. The first is zero,
/// and each is greater than the one that it follows.
using Reign = Epoch;

/// A hub, and the last few that it follows.
class Lineage {
public:
    [[nodiscard]] Reign reign() const { return hubs_.back().reign; }
    [[nodiscard]] TurnNumber first_turn() const { return hubs_.back().first_turn; }
    /// The hub that this one took over from. The first follows itself.
    [[nodiscard]] Reign follows() const {
        return hubs_[hubs_.size() > 1 ? hubs_.size() - 2 : 0].reign;
    }

    [[nodiscard]] Lineage followed_by(Reign next, TurnNumber from) const;
    /// The first turn that this hub and another may have closed differently.
    [[nodiscard]] TurnNumber parts_from(const Lineage& other) const;

    void fields(auto& wire) {
        wire.list(hubs_, kMostHubs, [&](Accession& hub) {
            wire.value(hub.reign);
            wire.number(hub.first_turn);
        });
        wire.require(!hubs_.empty());
    }

private:
    // As many as always fit in the reply to a hello.
    static constexpr std::size_t kMostHubs = 4;

    struct Accession {
        Reign reign;
        TurnNumber first_turn = 0;

        bool operator==(const Accession&) const = default;
    };

    std::vector<Accession> hubs_ = std::vector<Accession>(1); ///< Oldest first.
};

} // namespace cohort::net::star
