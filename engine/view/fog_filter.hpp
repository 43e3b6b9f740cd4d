#pragma once

#include "engine/state/events.hpp"
#include "engine/view/known_map.hpp"

#include <optional>

namespace cohort::engine {

struct World;

/// Decides what one seat may know of a world.
class FogFilter {
public:
    /// A seat that is not in the match is a spectator.
    FogFilter(const World& world, Seat seat);

    [[nodiscard]] Seat seat() const { return seat_; }
    [[nodiscard]] bool all_seeing() const { return all_seeing_; }

    /// Whether `owner` keeps no secrets from it.
    [[nodiscard]] bool confides(Seat owner) const { return confiding_.contains(owner); }
    [[nodiscard]] bool sees(Vec point) const;
    [[nodiscard]] bool sees(Target target) const;

    /// As much of an event as it may know, if any.
    [[nodiscard]] std::optional<Event> told_of(const Event& event) const;
    [[nodiscard]] KnownMap known_map() const;

private:
    const World& world_;
    Seat seat_;
    bool all_seeing_ = false;
    SeatSet confiding_;
};

} // namespace cohort::engine
