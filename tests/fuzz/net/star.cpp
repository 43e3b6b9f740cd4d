// Feeds a running hub, or a running client of one. The first byte picks which; then come pieces,
// each after a byte for its kind and one for its length. A piece is a raw datagram, or is sealed by
// a peer that holds a real key: as a payload, a message or an entry of its stream. Or that peer
// says it in an election message, or in the reply to a hello, while its link stays silent: so a
// client can lose its hub. A bid is a well-formed offer for a new hub, from either other player or
// from a stranger.

#include "net/connect/connect.hpp"
#include "net/session/session.hpp"
#include "net/star/client/election_authenticator.hpp"
#include "net/star/hub/hub.hpp"
#include "tests/fuzz/remembered_keys.hpp"

#include <cstdlib>

namespace {

using namespace cohort::net;
using namespace cohort::net::star;
using namespace std::chrono_literals;

enum class Target : std::uint8_t {
    HubByMember,
    HubByRejoiner,
    HubBySpectator,
    Member,
    Joiner,
    Stranded, ///< A member of three that is about to give up its silent hub.
    Count
};
enum class Piece : std::uint8_t {
    Raw,
    Payload,
    Control,
    Bulk,
    Entry,
    Transfer,
    Wait,
    Hello,
    Reply,
    Bid,
    Count
};

constexpr Address kFuzzer = Address::loopback(1);
constexpr std::size_t kMostHubBytes = std::size_t{4} << 20;

Identity identity_of(std::uint64_t seed) {
    Entropy entropy = Entropy::from_seed(seed);
    return Identity::generate(entropy);
}

const Identity kOurs = identity_of(1);
const Identity kTheirs = identity_of(2);
const Identity kThird = identity_of(5);
const Identity kStranger = identity_of(6);

/// Speaks to the client, which has seat 2, from a seat that may not be its own.
ElectionAuthenticator sender_at(Seat seat, const Identity& identity) {
    Entropy entropy = Entropy::from_seed(7);
    return {identity, entropy, {.players = {{seat, identity.key}, {Seat{2}, kTheirs.key}}}};
}

/// A hub or a client, and a link to it from seat 1.
class Rig {
public:
    explicit Rig(Target target) {
        Roster roster{.players = {{Seat{1}, kOurs.key, {kFuzzer}}},
                      .options = {.kick_after = 2s, .star = true}};
        if (target < Target::Member) {
            hub_.emplace(now_, kTheirs, Entropy::from_seed(3), roster);
            dial(Purpose::Member);
            feed(Piece::Control, {});
            feed(Piece::Wait, {});
            if (target != Target::HubByMember) {
                dial(target == Target::HubByRejoiner ? Purpose::Rejoin : Purpose::Spectate);
            }
            return;
        }
        roster.players.push_back({Seat{2}, kTheirs.key});
        if (target == Target::Stranded) {
            roster.players.push_back({Seat{3}, kThird.key});
        }
        const LocalPeer local{.identity = kTheirs, .entropy = Entropy::from_seed(3)};
        session_ = target != Target::Joiner
                       ? found_match(now_, local, roster)
                       : join_match(now_, local, {.hub = HubLocation::of(kFuzzer, kOurs.key)});
        session_->start({1});
        answer_hello();
        if (target == Target::Joiner) {
            static const Bytes welcome =
                encode(TransferPayload{Welcome{Baselines{}.pack(encode(roster))}});
            feed(Piece::Transfer, welcome);
            feed(Piece::Raw, {});
        } else if (target == Target::Stranded) {
            feed(Piece::Wait, {});
            for (const Time until = now_ + 2s; now_ < until;) {
                feed(Piece::Bid, {});
            }
        }
    }

    void feed(Piece piece, ByteView bytes) {
        if (piece >= Piece::Hello) {
            now_ += 700ms;
            shake_hands(piece, bytes.first(std::min(bytes.size(), kMaxAnswerBytes)));
            run();
            return;
        }
        if (piece == Piece::Raw) {
            deliver({bytes.begin(), bytes.end()});
        } else if (piece == Piece::Control || piece == Piece::Bulk) {
            link_->send(piece == Piece::Bulk ? Channel::Bulk : Channel::Control, bytes);
        } else if (piece == Piece::Entry) {
            stream_.append(bytes);
        } else if (piece == Piece::Transfer) {
            link_->send(Channel::Bulk,
                        encode(StarMessage{Chunk{++transfers_,
                                                 static_cast<std::uint32_t>(bytes.size()),
                                                 {bytes.begin(), bytes.end()}}}));
        }
        now_ += piece == Piece::Wait ? 700ms : 30ms;
        const Slice slice{stream_.begin(), stream_.slice(stream_.begin())};
        const Bytes plain =
            hub_ ? encode(ClientPayload{0, {true, true, hub_->state().turn()}, slice})
                 : encode(HubPayload{.slice = slice});
        stream_.forget_before(slice.offset + slice.bytes.size());
        deliver(link_->seal(now_, piece == Piece::Payload ? bytes : plain));
        run();
    }

private:
    void run() {
        hub_ ? hub_->update(now_) : run_session();
        while (const auto datagram = poll()) {
            if (datagram->bytes.size() + kRelayOverheadBytes > kMaxDatagramBytes) {
                std::abort();
            }
            if (auto hello = read_hello(Service::Star, datagram->bytes)) {
                hello_ = std::move(hello);
            }
            std::ignore = link_->open(now_, datagram->bytes, scratch_, drops_);
        }
        if (hub_ && hub_->held_bytes() > kMostHubBytes) {
            std::abort();
        }
    }

    void shake_hands(Piece piece, ByteView bytes) {
        if (auto said = piece == Piece::Hello ? decode<StarHello>(bytes) : std::nullopt) {
            said->match = Roster{}.match;
            deliver(Dial{Service::Star, kOurs, entropy_, encode(*said)}.hello());
            offer_to_client(senders_.front(), *said);
        } else if (piece == Piece::Reply && hello_) {
            deliver(listener_.reply(now_, *hello_, bytes).value_or(Bytes{}));
        } else if (piece == Piece::Bid && bytes.size() >= 4) {
            // The highest term is where counting on could overflow.
            const std::uint32_t number = bytes[2] == UINT8_MAX ? UINT32_MAX : bytes[2] % 4;
            const StarHello bid{.match = Roster{}.match,
                                .turn = bytes[1] % 4U,
                                .promise = {number, static_cast<Seat>(bytes[3] % 4)}};
            offer_to_client(senders_.at(bytes[0] % senders_.size()), bid);
        }
    }

    /// The offer, and the response to the challenge that it may get.
    void offer_to_client(ElectionAuthenticator& sender, const StarHello& said) {
        deliver(sender.offer(now_, Seat{2}, kFuzzer, said).value().bytes);
        while (const auto datagram = poll()) {
            if (auto response = sender.receive(now_, *datagram, said, {Seat{2}}, drops_).answer) {
                deliver(std::move(response->bytes));
            }
        }
    }

    void dial(Purpose purpose) {
        const Dial dial{Service::Star, kOurs, entropy_, encode(StarHello{purpose})};
        deliver(dial.hello());
        link_.emplace(dial.take_reply(now_, poll().value().bytes).value().link);
    }

    void answer_hello() {
        session_->update(now_);
        const auto hello = read_hello(Service::Star, poll().value().bytes);
        while (poll()) {
        }
        deliver(*listener_.reply(now_, *hello,
                                 encode(StarHelloReply{.host = Seat{1}, .your_seat = Seat{2}})));
        session_->update(now_);
        link_.emplace(listener_.accept(now_, poll().value().bytes).value().link);
    }

    void deliver(Bytes bytes) {
        const Datagram datagram{kFuzzer, std::move(bytes)};
        hub_ ? hub_->receive(now_, datagram) : session_->receive(now_, datagram);
    }

    std::optional<Datagram> poll() {
        return hub_ ? hub_->poll_datagram() : session_->poll_datagram();
    }

    void run_session() {
        session_->update(now_);
        while (const auto event = session_->poll_event()) {
            if (const auto* turn = std::get_if<Turn>(&*event)) {
                session_->applied(now_, turn->ticket);
                session_->report_hash(turn->ticket, 1);
            } else if (const auto* wanted = std::get_if<SnapshotWanted>(&*event)) {
                session_->provide_snapshot(wanted->ticket, {1, 2});
            } else if (std::holds_alternative<Welcomed>(*event)) {
                session_->start({1});
            } else if (std::holds_alternative<MajorityLost>(*event)) {
                session_->continue_alone();
            }
        }
        std::ignore = session_->status(now_);
    }

    Time now_{};
    Entropy entropy_ = Entropy::from_seed(4);
    Listener listener_{Service::Star, kOurs, entropy_.fork()};
    std::optional<Hello> hello_; ///< The client's latest.
    std::array<ElectionAuthenticator, 3> senders_{
        sender_at(Seat{1}, kOurs), sender_at(Seat{3}, kThird), sender_at(Seat{3}, kStranger)};
    std::optional<Hub> hub_;
    std::unique_ptr<Session> session_;
    std::optional<Link> link_;
    RedundantStream stream_;
    TransferId transfers_ = 0;
    Bytes scratch_;
    DropCounts drops_;
};

/// A server opens a hub on whatever charter a stranger sends.
void open_hub_on(ByteView bytes) {
    if (const auto charter = decode<Roster>(bytes)) {
        Hub hub{Time{}, kTheirs, Entropy::from_seed(3), *charter};
        hub.update(Time{});
        hub.update(Time{} + 1h);
        if (!hub.finished()) {
            std::abort();
        }
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr int kMostPieces = 64;
    Reader input{{data, size}};
    const auto next_byte = [&] {
        std::uint8_t byte = 0;
        input.fixed(byte);
        return byte;
    };
    Rig rig{static_cast<Target>(next_byte() % static_cast<int>(Target::Count))};
    open_hub_on(input.rest());
    for (int count = 0; count < kMostPieces && !input.rest().empty(); ++count) {
        const auto piece = static_cast<Piece>(next_byte() % static_cast<int>(Piece::Count));
        const std::size_t length = next_byte();
        rig.feed(piece, input.take(std::min(length, input.rest().size())));
    }
    return 0;
}
