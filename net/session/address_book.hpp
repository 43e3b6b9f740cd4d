#pragma once

#include "net/session/roster.hpp"

namespace cohort::net {

/// Where each player may be reached: at most `kMaxAddresses` for a seat.
class AddressBook {
public:
    void add(Seat seat, const Address& address) {
        std::vector<Address>& known = pages_[seat];
        if (address == Address{} || is_among(address, known)) {
            return;
        }
        // The first few came with the roster; later ones are where the player has been seen since.
        // The relay's stays, as the one that still works when all else has changed.
        if (known.size() == kMaxAddresses) {
            const auto oldest = known.begin() + kMaxAddresses / 2;
            known.erase(oldest->is_relayed() ? oldest + 1 : oldest);
        }
        known.push_back(address);
    }

    void add_all(Seat seat, std::span<const Address> addresses) {
        for (const Address& address : addresses) {
            add(seat, address);
        }
    }

    [[nodiscard]] const std::vector<Address>& operator[](Seat seat) const { return pages_[seat]; }

    /// Those of all the `seats` and the `further` ones, each once.
    [[nodiscard]] std::vector<Address> gather(SeatSet seats, std::vector<Address> further) const {
        for (const Seat seat : seats) {
            further.insert(further.end(), pages_[seat].begin(), pages_[seat].end());
        }
        std::ranges::sort(further);
        further.erase(std::ranges::unique(further).begin(), further.end());
        return further;
    }

private:
    PerSeat<std::vector<Address>> pages_;
};

/// A relay's channel joins one pair of peers, and is of no use to a third.
[[nodiscard]] inline std::vector<Address> unrelayed(std::vector<Address> addresses) {
    std::erase_if(addresses, [](const Address& address) { return address.is_relayed(); });
    return addresses;
}

} // namespace cohort::net
