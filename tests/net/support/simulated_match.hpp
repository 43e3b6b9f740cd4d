#pragma once

#include "net/star/hub/hub.hpp"
#include "net/virtual/network.hpp"
#include "tests/net/support/address_knowledge.hpp"
#include "tests/net/support/simulated_peer.hpp"

#include <functional>

namespace cohort::net {

struct MatchPlan {
    int peers = 2;
    std::uint64_t seed = 1;
    Faults faults{.delay = std::chrono::milliseconds{20}};
    MatchOptions options;
    SeatSet bots;
    std::optional<PassIssuer> issuer; ///< With one, spectators need its pass.
    Bytes welcome{1, 2, 3};
    Bytes ballast;
    double clock_drift = 0; ///< Each clock runs fast or slow by up to this share.
    std::optional<Duration> continue_alone_after;
    Flaw flaw = Flaw::None;
};

/// Real sessions on the virtual network, and the things that can be done to them.
class SimulatedMatch {
public:
    explicit SimulatedMatch(MatchPlan plan);

    void run_for(Duration duration);
    /// Checks every 10 ms. False if `limit` passes first.
    bool run_until(const std::function<bool()>& done, Duration limit);

    /// The seat's latest process.
    [[nodiscard]] SimulatedPeer& peer(Seat seat) { return *seats_[seat]; }
    [[nodiscard]] Session& session(Seat seat) { return peer(seat).session(); }
    [[nodiscard]] SessionStatus status(Seat seat) { return status(peer(seat)); }
    [[nodiscard]] SessionStatus status(const SimulatedPeer& peer) const;
    [[nodiscard]] SeatSet players() const { return players_; }
    /// Every process that there has been.
    [[nodiscard]] std::deque<SimulatedPeer>& processes() { return processes_; }

    /// Gives a command that no other equals, padded to `bytes`, for the peer's own seat.
    bool give(Seat seat, std::size_t bytes = 4);
    bool give(SimulatedPeer& giver, Seat seat, Bytes command);
    [[nodiscard]] Bytes unique_command(std::size_t bytes);

    /// `Seat::None` is the server, here and in `address_of`, `crash` and `freeze`.
    void cut(Seat from, Seat to, bool cut = true);
    /// Cuts both directions between `side` and every other player.
    void partition(SeatSet side);
    void heal() { network_.heal(); }
    [[nodiscard]] Address address_of(Seat seat);
    void crash(Seat seat);
    void freeze(Seat seat, Duration duration);
    [[nodiscard]] bool on_server() const { return plan_.options.on_server; }
    /// The hub of a match `on_server`, until it has finished or crashed.
    [[nodiscard]] star::Hub* server() { return server_.get(); }
    /// Gives the process a new address, as a router that forgets it would.
    void move(Seat seat);
    /// Starts the seat's game again, knowing only the addresses of `through`.
    SimulatedPeer& restart(Seat seat, SeatSet through);
    SimulatedPeer& spectate(SeatSet through, const std::optional<PassIssuer>& admitted_by = {},
                            const std::string& name = "");
    SimulatedPeer& join(const Identity& identity, JoinTarget target);
    [[nodiscard]] static const Identity& identity(int number);

    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] VirtualNetwork& network() { return network_; }
    [[nodiscard]] const History& history() const { return history_; }
    /// Only a star keeps it up to date.
    [[nodiscard]] const AddressKnowledge& address_knowledge() const { return address_knowledge_; }
    [[nodiscard]] Dice& dice() { return dice_; }
    /// Sees each datagram as it arrives, even at an address where no peer is.
    std::function<void(const Flight&)> tap;

private:
    SimulatedPeer& add_process();
    [[nodiscard]] Entropy new_entropy();
    [[nodiscard]] LocalPeer local_peer(const Identity& identity);
    [[nodiscard]] Address new_address();
    [[nodiscard]] std::vector<Address> addresses_of(SeatSet seats);
    [[nodiscard]] JoinTarget way_in(SeatSet through);
    [[nodiscard]] Time server_deadline() const;
    void step_server();
    void send(const Address& from, Datagram datagram);
    void deliver();
    void step(std::size_t index);

    MatchPlan plan_;
    Dice dice_;
    VirtualNetwork network_;
    History history_;
    AddressKnowledge address_knowledge_;
    Time now_{};
    SeatSet players_;
    std::deque<SimulatedPeer> processes_;
    std::vector<Time> deadlines_;
    PerSeat<SimulatedPeer*> seats_;
    std::optional<HubLocation> first_hub_;
    std::unique_ptr<star::Hub> server_;
    std::vector<Datagram> server_inbox_;
    Time server_frozen_until_ = kLongAgo;
    std::uint64_t entropies_ = 0;
    std::uint32_t commands_given_ = 0;
    std::uint16_t next_port_ = 28800;
};

} // namespace cohort::net
