#pragma once

#include "net/wire/address.hpp"

namespace cohort::net {

/// A block of addresses, or an interface's address with the block that it lies in.
struct Subnet {
    std::uint32_t ip = 0;
    std::uint32_t mask = 0;

    [[nodiscard]] constexpr bool contains(std::uint32_t other) const {
        return ((other ^ ip) & mask) == 0;
    }
    /// A link to a single peer, as many VPNs are, has none.
    [[nodiscard]] constexpr std::optional<std::uint32_t> broadcast() const {
        return ~mask > 1 ? std::optional{ip | ~mask} : std::nullopt;
    }
};

/// How far an address means anything, in the order in which a player's LAN is likely to use it.
enum class Scope : std::uint8_t {
    Public,
    Home,         ///< 192.168.x.x
    Site,         ///< 10.x.x.x
    Provider,     ///< 100.64.0.0/10: behind a provider's own router, or in a VPN.
    Virtual,      ///< 172.16.0.0/12, which containers and virtual machines favour.
    SelfAssigned, ///< 169.254.x.x, which an interface takes when it has found no network.
    Machine,
};

[[nodiscard]] constexpr Scope scope_of(std::uint32_t ip) {
    constexpr std::pair<Subnet, Scope> kBlocks[]{
        {{0xc0a80000, 0xffff0000}, Scope::Home},         {{0x0a000000, 0xff000000}, Scope::Site},
        {{0x64400000, 0xffc00000}, Scope::Provider},     {{0xac100000, 0xfff00000}, Scope::Virtual},
        {{0xa9fe0000, 0xffff0000}, Scope::SelfAssigned}, {{0x7f000000, 0xff000000}, Scope::Machine},
        {{0x00000000, 0xff000000}, Scope::Machine}};
    for (const auto& [subnet, scope] : kBlocks) {
        if (subnet.contains(ip)) {
            return scope;
        }
    }
    return Scope::Public;
}

[[nodiscard]] constexpr bool is_public(const Address& address) {
    return scope_of(address.ip) == Scope::Public;
}

} // namespace cohort::net
