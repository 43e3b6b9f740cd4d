#include "net/session/spectators.hpp"

#include "net/wire/text.hpp"

namespace cohort::net {

std::string spectator_name(std::string_view given) {
    std::string name = tidy_text(given, kMaxNameBytes);
    return name.empty() ? "Spectator" : name;
}

void remember_spectator(std::vector<std::string>& past, const std::string& name) {
    if (past.size() < kMostPastSpectators && std::ranges::find(past, name) == past.end()) {
        past.push_back(name);
    }
}

} // namespace cohort::net
