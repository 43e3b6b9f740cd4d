#pragma once

#include "net/link/link.hpp"

namespace cohort::net {

/// The next message on either channel that `read` makes sense of. The rest count as malformed.
[[nodiscard]] auto poll_message(Link& link, DropCounts& drops, auto read) -> decltype(read({})) {
    for (const Channel channel : {Channel::Control, Channel::Bulk}) {
        while (const auto bytes = link.poll_message(channel)) {
            if (auto message = read(*bytes)) {
                return message;
            }
            ++drops.malformed;
        }
    }
    return std::nullopt;
}

} // namespace cohort::net
