#pragma once

#include "engine/state/events.hpp"

#include <cstdint>

namespace cohort::engine {

struct World;

/// Buys `lots` of a resource for gold, or sells them if that is below zero, for as long as the seat
/// can pay. Each lot moves the price for everyone. Says why if not even one is traded.
[[nodiscard]] Refusal trade(World& world, Seat seat, Resource resource, std::int32_t lots,
                            Events& events);

/// Sends up to `amount` to another seat that is still playing; the fee comes on top.
[[nodiscard]] Refusal send_tribute(World& world, Seat from, Seat to, Resource resource,
                                   std::int32_t amount, Events& events);

} // namespace cohort::engine
