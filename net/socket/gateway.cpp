#include "net/socket/gateway.hpp"

#include "net/socket/library.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include <array>

namespace cohort::net {
namespace {

// The least that the protocol lets a router take over its answer.
constexpr int kGatewaySearchMs = 1000;
constexpr unsigned char kGatewaySearchHops = 2;
constexpr int kOnlyPermanentLeases = 725;
constexpr int kOutsidePortsToTry = 6;
constexpr unsigned kLowestOutsidePort = 20000;
constexpr unsigned kOutsidePorts = 40000;
constexpr unsigned kOutsidePortStride = 1009;

using AddressText = std::array<char, 64>;

} // namespace

struct Gateway::Details {
    UPNPUrls urls{};
    IGDdatas data{};
    AddressText own{};
};

std::unique_ptr<Gateway> Gateway::find(std::uint32_t own_ip) {
    // On Windows this starts the system's sockets. Elsewhere it has SIGPIPE ignored, which a router
    // that hangs up on miniupnpc would raise.
    if (!start_sdl_net()) {
        return nullptr;
    }
    std::string own = to_string(Address{own_ip});
    own.erase(own.find(':'));
    // Gateways of later versions answer to this too. The empty path keeps minissdpd out of it.
    const std::array<const char*, 2> types{"urn:schemas-upnp-org:device:InternetGatewayDevice:1"};
    int error = 0;
    UPNPDev* devices = upnpDiscoverDevices(types.data(), kGatewaySearchMs, own.c_str(), "",
                                           UPNP_LOCAL_PORT_ANY, 0, kGatewaySearchHops, &error, 0);
    if (devices == nullptr) {
        return nullptr;
    }
    std::unique_ptr<Gateway> gateway{new Gateway};
    Details& details = *gateway->details_;
    constexpr int kLength = std::tuple_size_v<AddressText>;
#if MINIUPNPC_API_VERSION >= 18
    AddressText outside{};
    const int found = UPNP_GetValidIGD(devices, &details.urls, &details.data, details.own.data(),
                                       kLength, outside.data(), kLength);
#else
    const int found =
        UPNP_GetValidIGD(devices, &details.urls, &details.data, details.own.data(), kLength);
#endif
    freeUPNPDevlist(devices);
    // The meanings of the numbers above 1 differ between versions, so the description decides.
    if (found <= 0 || details.urls.controlURL == nullptr ||
        details.data.first.servicetype[0] == '\0') {
        return nullptr;
    }
    return gateway;
}

Gateway::Gateway() : details_{std::make_unique<Details>()} {}

Gateway::~Gateway() {
    // Safe after a failed search too, which leaves the pointers null.
    FreeUPNPUrls(&details_->urls);
}

std::optional<std::uint32_t> Gateway::outside_ip() const {
    AddressText text{};
    UPNP_GetExternalIPAddress(details_->urls.controlURL, details_->data.first.servicetype,
                              text.data());
    const auto address = parse_address(text.data(), 0);
    return address && address->ip != 0 ? std::optional{address->ip} : std::nullopt;
}

std::optional<std::uint16_t> Gateway::map(std::uint16_t inside, std::uint16_t wanted,
                                          std::chrono::seconds lease) const {
    for (int tries = 0; tries < kOutsidePortsToTry; ++tries) {
        const int result = UPNP_AddPortMapping(
            details_->urls.controlURL, details_->data.first.servicetype,
            std::to_string(wanted).c_str(), std::to_string(inside).c_str(), details_->own.data(),
            "Cohort", "UDP", nullptr, std::to_string(lease.count()).c_str());
        if (result == UPNPCOMMAND_SUCCESS) {
            return wanted;
        }
        if (result == UPNPCOMMAND_HTTP_ERROR) {
            break;
        }
        if (result == kOnlyPermanentLeases) {
            lease = {};
        } else {
            wanted = static_cast<std::uint16_t>(kLowestOutsidePort +
                                                (wanted + kOutsidePortStride) % kOutsidePorts);
        }
    }
    return std::nullopt;
}

void Gateway::unmap(std::uint16_t outside) const {
    UPNP_DeletePortMapping(details_->urls.controlURL, details_->data.first.servicetype,
                           std::to_string(outside).c_str(), "UDP", nullptr);
}

} // namespace cohort::net
