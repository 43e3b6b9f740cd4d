#include "net/lockstep/spectators.hpp"

#include "net/lobby/text.hpp"

namespace cohort::net {

std::string spectator_name(std::string_view given) {
    return lobby::distinct_name(given, Seat::None, {});
}

void remember_spectator(std::vector<std::string>& past, const std::string& name) {
    if (past.size() < kMostPastSpectators && std::ranges::find(past, name) == past.end()) {
        past.push_back(name);
    }
}

} // namespace cohort::net
