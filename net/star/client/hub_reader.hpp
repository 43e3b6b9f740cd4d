#pragma once

#include "net/star/client/client_status.hpp"
#include "net/star/client/joiner.hpp"
#include "net/star/client/takeover.hpp"

namespace cohort::net::star {

/// Opens each datagram from the hub, and hands what it says to the right part of the client.
class HubReader {
public:
    HubReader(ClientState& client, Takeover& takeover, Joiner& joiner, ClientStatus& status)
        : client_{client}, takeover_{takeover}, joiner_{joiner}, status_{status} {}

    /// A process that has `overslept` reads it later than it arrived.
    void receive(Time now, const Datagram& datagram, bool overslept);
    /// As the present hub last listed them.
    [[nodiscard]] const std::vector<Spectator>& spectators() const { return spectators_; }

private:
    void take_dismissal(Time now, const Dismissal& dismissal);
    void take_entry(Time now, HubEntry entry, bool overslept);
    void take_message(Time now, const StarMessage& message);

    ClientState& client_;
    Takeover& takeover_;
    Joiner& joiner_;
    ClientStatus& status_;
    std::vector<Spectator> spectators_;
};

} // namespace cohort::net::star
