#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace cohort::game {

/// Something from outside went wrong. The message is one plain sentence for the player.
struct Error {
    std::string message;
};

/// A value, or the reason why there is none.
template <class T = void>
using Result = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(std::string message) {
    return tl::unexpected{Error{std::move(message)}};
}

} // namespace cohort::game
