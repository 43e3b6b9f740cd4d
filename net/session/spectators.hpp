#pragma once

#include "net/session/roster.hpp"
#include "net/wire/text.hpp"

namespace cohort::net {

/// So many names are kept of those who have watched a match.
inline constexpr std::size_t kMostPastSpectators = 256;

/// Somebody who watches. Its key tells it from another of the same name.
struct Spectator {
    PublicKey key{};
    std::string name;

    bool operator==(const Spectator&) const = default;

    void fields(auto& wire) { wire(key, at_most(name, kMaxNameBytes)); }
};

/// Who watches, as far as the sender answers for them. It replaces the sender's last list.
struct SpectatorList {
    std::vector<Spectator> present;
    std::vector<std::string> past; ///< For a player who has just come back: all who have watched.

    [[nodiscard]] bool empty() const { return present.empty() && past.empty(); }

    void fields(auto& wire) {
        wire(at_most(present, kMaxSeats * kMaxSpectators));
        wire.list(past, kMostPastSpectators,
                  [&](std::string& name) { wire(at_most(name, kMaxNameBytes)); });
    }
};

/// A name that has come over the network, as one tidy line that is never empty.
[[nodiscard]] inline std::string spectator_name(std::string_view given) {
    std::string name = tidy_text(given, kMaxNameBytes);
    return name.empty() ? "Spectator" : name;
}

/// Adds a name to those of all who have watched, unless it is there already or they are too many.
inline void remember_spectator(std::vector<std::string>& past, const std::string& name) {
    if (past.size() < kMostPastSpectators && !is_among(name, past)) {
        past.push_back(name);
    }
}

} // namespace cohort::net
