#pragma once

#include "net/session/roster.hpp"

namespace cohort::net {

/// So many names are kept of those who have watched a match.
inline constexpr std::size_t kMostPastSpectators = 256;

/// Somebody who watches. Its key tells it from another of the same name.
struct Spectator {
    PublicKey key{};
    std::string name;

    bool operator==(const Spectator&) const = default;

    void fields(auto& wire) {
        wire.value(key);
        wire.text(name, kMaxNameBytes);
    }
};

/// Who watches, as far as the sender answers for them. It replaces the sender's last list.
struct SpectatorList {
    std::vector<Spectator> present;
    std::vector<std::string> past; ///< For a player who has just come back: all who have watched.

    [[nodiscard]] bool empty() const { return present.empty() && past.empty(); }

    void fields(auto& wire) {
        wire.list(present, kMaxSeats * kMaxSpectators);
        wire.list(past, kMostPastSpectators,
                  [&](std::string& name) { wire.text(name, kMaxNameBytes); });
    }
};

/// A name that has come over the network, as one tidy line that is never empty.
[[nodiscard]] std::string spectator_name(std::string_view given);

/// Adds a name to those of all who have watched, unless it is there already or they are too many.
void remember_spectator(std::vector<std::string>& past, const std::string& name);

} // namespace cohort::net
