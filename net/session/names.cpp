#include "net/session/status.hpp"

namespace cohort::net {

std::string_view to_string(KickReason reason) {
    constexpr std::array<std::string_view, 4> kNames{"silent", "late", "left", "vote"};
    return kNames.at(static_cast<std::size_t>(reason));
}

std::string_view to_string(Route route) {
    constexpr std::array<std::string_view, 3> kNames{"direct", "peer", "relay"};
    return kNames.at(static_cast<std::size_t>(route));
}

} // namespace cohort::net
