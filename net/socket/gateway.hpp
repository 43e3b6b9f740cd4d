#pragma once

#include "net/wire/address.hpp"
#include "net/wire/non_copyable.hpp"

#include <chrono>
#include <memory>

namespace cohort::net {

/// A router that speaks UPnP. Every call waits for the network.
class Gateway : NonCopyable {
public:
    /// Searches the network of the interface with this address, for a second or so.
    [[nodiscard]] static std::unique_ptr<Gateway> find(std::uint32_t own_ip);
    ~Gateway();

    [[nodiscard]] std::optional<std::uint32_t> outside_ip() const;
    /// Leads a UDP port to `inside` on this machine: `wanted` if it is free. Returns which.
    [[nodiscard]] std::optional<std::uint16_t> map(std::uint16_t inside, std::uint16_t wanted,
                                                   std::chrono::seconds lease) const;
    void unmap(std::uint16_t outside) const;

private:
    struct Details;
    Gateway();

    std::unique_ptr<Details> details_;
};

} // namespace cohort::net
