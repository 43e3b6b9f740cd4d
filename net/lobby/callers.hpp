#pragma once

#include <cstdint>
#include <string>

namespace cohort::net::lobby {

using CallerId = std::uint32_t;

/// Someone who asks to be admitted.
struct Caller {
    CallerId id = 0;
    std::string name; ///< Tidy, perhaps empty, and whatever they chose to say.
    bool spectate = false;
};

/// What a gate's own player should hear of.
struct GateNews {
    enum class Kind : std::uint8_t {
        Asking,         ///< The caller waits for a click.
        Uninvited,      ///< It was refused, since nobody is there to click.
        WrongPassword,  ///< For the `count`th time of late, from its address.
        PasswordWanted, ///< It was refused, since this game does not know the password.
    };

    Kind kind{};
    Caller caller;
    int count = 0;
};

} // namespace cohort::net::lobby
