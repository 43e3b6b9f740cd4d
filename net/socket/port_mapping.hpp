#pragma once

#include "net/wire/address.hpp"
#include "net/wire/non_copyable.hpp"

#include <memory>

namespace cohort::net {

/// Asks the home's router, by UPnP, to let a UDP port through, and renews that while it lives. All
/// of it happens on a thread of its own. Dropping it waits only for the port to be closed again.
class PortMapping : NonCopyable {
public:
    enum class Stage : std::uint8_t { Searching, Asking, NoRouter, Refused, Mapped };

    struct Status {
        Stage stage = Stage::Searching;
        /// The router's own address, if it has told: with the mapped port, or else with ours. It
        /// is a private one if the router is behind another.
        std::optional<Address> outside;

        bool operator==(const Status&) const = default;
    };

    explicit PortMapping(std::uint16_t port);
    ~PortMapping();

    [[nodiscard]] Status status() const;

private:
    class Errand;
    std::shared_ptr<Errand> errand_; ///< The thread holds it too, and may outlive this.
};

} // namespace cohort::net
