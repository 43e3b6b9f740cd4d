// SDL2_net lists addresses without their masks, so the system is asked.

#include "net/socket/interfaces.hpp"

#include <algorithm>

#ifdef _WIN32
#include <winsock2.h>
// After winsock2.h, which it needs.
#include <iphlpapi.h>
#else
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#endif

namespace cohort::net {
namespace {

#ifdef _WIN32

std::vector<Subnet> ask_for_interfaces() {
    ULONG bytes = 0;
    GetAdaptersInfo(nullptr, &bytes);
    std::vector<IP_ADAPTER_INFO> adapters(bytes / sizeof(IP_ADAPTER_INFO) + 1);
    std::vector<Subnet> subnets;
    if (GetAdaptersInfo(adapters.data(), &bytes) != NO_ERROR) {
        return subnets;
    }
    for (const IP_ADAPTER_INFO* adapter = adapters.data(); adapter != nullptr;
         adapter = adapter->Next) {
        for (const IP_ADDR_STRING* entry = &adapter->IpAddressList; entry != nullptr;
             entry = entry->Next) {
            const auto address = parse_address(entry->IpAddress.String, 0);
            const auto mask = parse_address(entry->IpMask.String, 0);
            if (address && mask) {
                subnets.push_back({address->ip, mask->ip});
            }
        }
    }
    return subnets;
}

#else

std::uint32_t ip_in(const sockaddr* address) {
    return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
}

std::vector<Subnet> ask_for_interfaces() {
    std::vector<Subnet> subnets;
    std::vector<Subnet> unplugged;
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) {
        return subnets;
    }
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET &&
            entry->ifa_netmask != nullptr && (entry->ifa_flags & IFF_UP) != 0 &&
            (entry->ifa_flags & IFF_LOOPBACK) == 0) {
            std::vector<Subnet>& kind = (entry->ifa_flags & IFF_RUNNING) != 0 ? subnets : unplugged;
            kind.push_back({ip_in(entry->ifa_addr), ip_in(entry->ifa_netmask)});
        }
    }
    freeifaddrs(first);
    // One that has only just been plugged in says so a second later.
    return subnets.empty() ? unplugged : subnets;
}

#endif

} // namespace

std::vector<Subnet> network_interfaces() {
    std::vector<Subnet> subnets = ask_for_interfaces();
    const auto scope = [](const Subnet& subnet) { return scope_of(subnet.ip); };
    std::erase_if(subnets, [&](const Subnet& subnet) { return scope(subnet) == Scope::Machine; });
    std::ranges::sort(subnets, {},
                      [&](const Subnet& one) { return std::pair{scope(one), one.ip}; });
    return subnets;
}

} // namespace cohort::net
