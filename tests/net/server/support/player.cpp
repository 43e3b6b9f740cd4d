#include "tests/net/server/support/player.hpp"
#include "net/connect/connect.hpp"

namespace cohort::net::server {
namespace {

constexpr Duration kOrderGap = std::chrono::seconds{1};
/// An order to 30 units.
constexpr std::size_t kOrderBytes = 32;

Identity identity_from(std::uint64_t seed) {
    Entropy entropy = Entropy::from_seed(seed);
    return Identity::generate(entropy);
}

} // namespace

Player::Player(const Address& server, std::uint64_t key_seed, std::uint64_t seed)
    : identity{identity_from(key_seed)}, client{server, identity, Entropy::from_seed(~seed)},
      entropy_{Entropy::from_seed(seed << 32)} {}

void Player::receive(Time now, Datagram datagram) {
    auto passed = client.receive(now, std::move(datagram));
    if (passed && session) {
        session->receive(now, *passed);
    } else if (passed) {
        inbox.push_back(std::move(*passed));
    }
}

void Player::play(Time now, const Roster& roster) {
    seat_ = std::ranges::find(roster.players, identity.key, &RosterSeat::key)->seat;
    std::vector<PublicKey> keys(roster.players.size());
    std::ranges::transform(roster.players, keys.begin(), &RosterSeat::key);
    client.vouch_for(std::move(keys));
    session = found_match(now, {identity, entropy_.fork()}, roster);
    session->start(Bytes(1));
}

void Player::run(Time now, const Turn& turn) {
    session->applied(now, turn.ticket);
    ticks += turn.ticks;
    for (const TurnCommand& command : turn.commands) {
        world_ = world_ * 31 + command.number + turn.number;
        orders_run += command.seat == seat_ ? 1 : 0;
    }
    if (turn.hash_wanted) {
        session->report_hash(turn.ticket, world_);
    }
    if (next_order_ == kNever) {
        next_order_ = now + Duration{entropy_.number() % kOrderGap.count()};
    }
}

std::vector<Datagram> Player::update(Time now) {
    std::vector<Datagram> out;
    if (session) {
        if (now >= next_order_) {
            next_order_ = now + kOrderGap;
            orders_given += session->give(now, seat_, Bytes(kOrderBytes, 7)) ? 1 : 0;
        }
        session->update(now);
        while (const auto event = session->poll_event()) {
            if (const auto* turn = std::get_if<Turn>(&*event)) {
                run(now, *turn);
            } else if (const auto* ended = std::get_if<Ended>(&*event)) {
                ending = ended->why;
            }
        }
        while (auto datagram = session->poll_datagram()) {
            if (auto routed = client.route(std::move(*datagram))) {
                out.push_back(std::move(*routed));
            }
        }
        if (ending) {
            session.reset();
        }
    }
    client.update(now);
    while (auto datagram = client.poll_datagram()) {
        out.push_back(std::move(*datagram));
    }
    return out;
}

Time Player::next_deadline() const {
    return std::min(client.next_deadline(),
                    session ? std::min(session->next_deadline(), next_order_) : kNever);
}

Roster roster_of(const std::vector<Player*>& players, MatchId match, bool star) {
    Roster roster{.match = match, .options = {.pinned = true, .star = star, .on_server = star}};
    for (const Player* player : players) {
        roster.players.push_back({static_cast<Seat>(roster.players.size() + 1),
                                  player->identity.key,
                                  {player->relayed()}});
    }
    return roster;
}

} // namespace cohort::net::server
