#include "net/star/client/election_authenticator.hpp"

#include "net/wire/serial.hpp"

#include <sodium.h>

namespace cohort::net::star {
namespace {

constexpr std::uint8_t kElectionLeadByte = first_byte(Service::Star, 4);
// A slow round trip and a few lost datagrams. None can be held back for longer and still count.
constexpr Duration kEchoLasts = 4s;
// Two timestamps so close together come from one process.
constexpr std::chrono::microseconds kLongestProcess = 24h;

std::uint64_t microseconds_in(auto duration) {
    return static_cast<std::uint64_t>(duration / 1us);
}

} // namespace

struct ElectionAuthenticator::Signed {
    Step step{};
    Stamp echo;
    std::optional<StarHello> hello;
    Seat from{};
    Stamp stamp;

    void fields(auto& wire) {
        std::uint8_t lead = kElectionLeadByte;
        wire(fixed(lead), SomeSeat{from}, at_most(step, Step::Response), stamp, echo, hello);
    }
};

ElectionAuthenticator::ElectionAuthenticator(const Identity& identity, Entropy& entropy,
                                             const Roster& roster)
    : identity_{identity}, match_{roster.match}, address_key_{entropy.key()},
      // Far from both ends, so that no timestamp wraps round or is zero.
      clock_start_{(entropy.number() >> 2) + (std::uint64_t{1} << 62)} {
    for (const RosterSeat& player : roster.players) {
        if (player.key == identity.key) {
            seat_ = player.seat;
        } else {
            players_[player.seat] = Player{player.key};
        }
    }
    assert(seat_ != Seat::None);
}

bool ElectionAuthenticator::is_election_message(ByteView datagram) {
    return !datagram.empty() && datagram.front() == kElectionLeadByte;
}

const ElectionAuthenticator::Keys* ElectionAuthenticator::keys_for(Seat seat) {
    std::optional<Player>& player = players_[seat];
    if (!player) {
        return nullptr;
    }
    if (!player->keys) {
        Key shared{};
        if (crypto_scalarmult(shared.data(), identity_.secret.data(), player->key.data()) != 0) {
            player.reset();
            return nullptr;
        }
        const ByteView label = text_bytes("star call");
        const auto match = little_endian(match_);
        player->keys = Keys{digest({label, shared, match, identity_.key, player->key}),
                            digest({label, shared, match, player->key, identity_.key})};
        sodium_memzero(shared.data(), shared.size());
    }
    return &*player->keys;
}

std::uint64_t ElectionAuthenticator::clock(Time now) const {
    return std::max(last_stamped_, clock_start_ + microseconds_in(now.time_since_epoch()));
}

bool ElectionAuthenticator::issued_within(Time now, const Stamp& echo, Duration age) const {
    return echo.time <= last_stamped_ && clock(now) - echo.time < microseconds_in(age);
}

Datagram ElectionAuthenticator::seal(Time now, const Keys& keys, const Address& to,
                                     Signed message) {
    last_stamped_ = clock(now) + 1;
    message.from = seat_;
    message.stamp = {last_stamped_, keyed_hash(address_key_, encode(to))};
    Bytes bytes = encode(message);
    const Digest mac = digest({keys.sending, bytes});
    bytes.insert(bytes.end(), mac.begin(), mac.end());
    return {to, std::move(bytes)};
}

std::optional<Datagram> ElectionAuthenticator::offer(Time now, Seat seat, const Address& address,
                                                     const StarHello& hello) {
    const Keys* keys = keys_for(seat);
    if (keys == nullptr) {
        return std::nullopt;
    }
    return seal(now, *keys, address, {Step::Offer, players_[seat]->to_echo, hello});
}

ElectionAuthenticator::Received ElectionAuthenticator::receive(Time now, const Datagram& datagram,
                                                               const StarHello& own,
                                                               SeatSet addressed,
                                                               DropCounts& drops) {
    const ByteView whole{datagram.bytes};
    const ByteView body = whole.first(whole.size() - std::min(whole.size(), sizeof(Digest)));
    const auto message = decode<Signed>(body);
    if (!message) {
        ++drops.malformed;
        return {};
    }
    const Keys* keys = keys_for(message->from);
    if (keys == nullptr || crypto_verify_32(digest({keys->receiving, body}).data(),
                                            whole.subspan(body.size()).data()) != 0) {
        ++drops.unauthenticated;
        return {};
    }
    Player& player = *players_[message->from];
    const std::pair order{message->echo.time, message->stamp.time};
    const bool recent = issued_within(now, message->echo, kEchoLasts);
    Received received{message->from};
    if (recent && order > player.newest) {
        player.newest = order;
        received.heard = {message->from, message->hello,
                          message->echo.to == keyed_hash(address_key_, encode(datagram.address))};
        player.proven = received.heard->address_proven ? datagram.address : player.proven;
    } else if (recent) {
        ++drops.replayed;
    }
    // Only a datagram that counts can show that the player has a new process.
    const auto [earlier, later] = std::minmax(message->stamp.time, player.to_echo.time);
    if (later - earlier < microseconds_in(kLongestProcess) ? later == message->stamp.time
                                                           : received.heard || earlier == 0) {
        player.to_echo = message->stamp;
    }
    const bool doubted =
        !issued_within(now, message->echo, kEchoLasts / 2) || player.proven != datagram.address;
    const auto said = addressed.contains(message->from) ? std::optional{own} : std::nullopt;
    if (message->step == Step::Offer && doubted) {
        received.answer =
            seal(now, *keys, datagram.address, {Step::Challenge, message->stamp, said});
    } else if (message->step == Step::Challenge && received.heard) {
        received.answer =
            seal(now, *keys, datagram.address, {Step::Response, message->stamp, said});
    }
    return received;
}

} // namespace cohort::net::star
