// Feeds a running session. The first byte picks its role; then come pieces, each after a byte for
// its kind and one for its length. A piece is a raw datagram, or is sealed by a peer that holds a
// real key, as a payload or as a message: so the readers behind the encryption are reached too.

#include "net/connect/connect.hpp"
#include "net/link/handshake.hpp"
#include "net/mesh/messages.hpp"
#include "net/session/session.hpp"
#include "tests/fuzz/remembered_keys.hpp"

#include <cstdlib>

namespace {

using namespace cohort::net;
using namespace std::chrono_literals;

enum class Stance : std::uint8_t { Member, Rejoiner, Spectator, Source, Count };
enum class Piece : std::uint8_t { Raw, Payload, Control, Bulk, Wait, Count };

constexpr Address kFuzzer = Address::loopback(1);

Identity identity_of(std::uint64_t seed) {
    Entropy entropy = Entropy::from_seed(seed);
    return Identity::generate(entropy);
}

/// A session at seat 2, and a link to it from seat 1.
class Rig {
public:
    explicit Rig(Stance stance) {
        static const Identity ours = identity_of(1);
        static const Identity theirs = identity_of(2);
        const Roster roster{.players = {{Seat{1}, ours.key, {kFuzzer}}, {Seat{2}, theirs.key}}};
        const LocalPeer local{.identity = theirs, .entropy = Entropy::from_seed(3)};
        Entropy entropy = Entropy::from_seed(4);
        if (stance == Stance::Source) {
            session_ = join_match(now_, local, {{kFuzzer}});
            source(Listener{Service::Session, ours, entropy}, roster);
            return;
        }
        session_ = found_match(now_, local, roster);
        session_->start({1});
        const auto purpose = static_cast<Purpose>(static_cast<int>(stance) + 1);
        const Incarnation incarnation = stance == Stance::Member ? 0 : 1;
        const Dial dial{Service::Session, ours, entropy,
                        encode(SessionHello{purpose, roster.match, incarnation})};
        session_->receive(now_, {kFuzzer, dial.hello()});
        link_.emplace(dial.take_reply(now_, session_->poll_datagram()->bytes)->link);
    }

    void feed(Piece piece, ByteView bytes) {
        if (piece == Piece::Raw) {
            session_->receive(now_, {kFuzzer, {bytes.begin(), bytes.end()}});
        } else if (piece == Piece::Control || piece == Piece::Bulk) {
            link_->send(piece == Piece::Bulk ? Channel::Bulk : Channel::Control, bytes);
        }
        now_ += piece == Piece::Wait ? 700ms : 30ms;
        const Bytes idle = encode(MeshPayload{.hears_direct = true});
        session_->receive(now_,
                          {kFuzzer, link_->seal(now_, piece == Piece::Payload ? bytes : idle)});
        session_->update(now_);
        while (const auto event = session_->poll_event()) {
            answer(*event);
        }
        while (const auto datagram = session_->poll_datagram()) {
            if (datagram->bytes.size() > kMaxDatagramBytes) {
                std::abort();
            }
            std::ignore = link_->open(now_, datagram->bytes, scratch_, drops_);
        }
        std::ignore = session_->status(now_);
    }

private:
    /// Takes the joiner as far as following turns.
    void source(Listener listener, const Roster& roster) {
        session_->update(now_);
        const auto hello = read_hello(Service::Session, session_->poll_datagram()->bytes);
        const SessionHelloReply welcome{
            .seat = Seat{1}, .match = roster.match, .your_seat = Seat{2}};
        session_->receive(now_, {kFuzzer, *listener.reply(now_, *hello, encode(welcome))});
        session_->update(now_);
        link_.emplace(listener.accept(now_, session_->poll_datagram()->bytes)->link);
        static const Bytes packed = encode<MeshMessage>(Welcome{Baselines{}.pack(encode(roster))});
        static const Bytes snapshot =
            encode<MeshMessage>(Snapshot{SessionState{roster}, Baselines{}.pack(Bytes{1})});
        feed(Piece::Bulk, packed);
        feed(Piece::Raw, {});
        feed(Piece::Bulk, snapshot);
    }

    void answer(const Event& event) {
        if (const auto* turn = std::get_if<Turn>(&event)) {
            session_->applied(now_, turn->ticket);
            session_->report_hash(turn->ticket, 1);
        } else if (const auto* wanted = std::get_if<SnapshotWanted>(&event)) {
            session_->provide_snapshot(wanted->ticket, {1, 2});
        } else if (std::holds_alternative<Welcomed>(event)) {
            session_->start({1});
        }
    }

    Time now_{};
    std::unique_ptr<Session> session_;
    std::optional<Link> link_;
    Bytes scratch_;
    DropCounts drops_;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr int kMostPieces = 64;
    Reader input{{data, size}};
    const auto next_byte = [&] {
        std::uint8_t byte = 0;
        input.fixed(byte);
        return byte;
    };
    const std::uint8_t stance = next_byte();
    // Whole inputs also go straight to the readers whose messages are longer than a piece.
    if (const auto message = decode<MeshMessage>(input.rest());
        message && !decode<MeshMessage>(encode<MeshMessage>(*message))) {
        std::abort();
    }
    if (const auto packed = decode<Packed>(input.rest())) {
        std::ignore = Baselines{}.unpack(*packed);
    }
    Rig rig{static_cast<Stance>(stance % static_cast<int>(Stance::Count))};
    for (int count = 0; count < kMostPieces && !input.rest().empty(); ++count) {
        const auto piece = static_cast<Piece>(next_byte() % static_cast<int>(Piece::Count));
        const std::size_t length = next_byte();
        rig.feed(piece, input.take(std::min(length, input.rest().size())));
    }
    return 0;
}
