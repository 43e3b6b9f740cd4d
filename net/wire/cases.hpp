#pragma once

namespace cohort::net {

/// Lets `std::visit` take one lambda for each kind of message.
template <class... Handlers>
struct Cases : Handlers... {
    using Handlers::operator()...;
};

} // namespace cohort::net
