#include "net/server/messages.hpp"

#include "net/wire/text.hpp"

namespace cohort::net::server {

void tidy(Listing& listing) {
    listing.name = tidy_text(listing.name, kMaxNameBytes);
    listing.map = tidy_text(listing.map, kMaxMapNameBytes);
}

void tidy(std::vector<Address>& addresses) {
    constexpr std::uint32_t kFirstMulticast = 0xe0000000;
    std::erase_if(addresses, [](const Address& address) {
        return address.is_relayed() || address.port == 0 || address.ip >> 24 == 0 ||
               address.ip >= kFirstMulticast;
    });
    addresses.resize(std::min(addresses.size(), kMaxAddresses));
}

} // namespace cohort::net::server
