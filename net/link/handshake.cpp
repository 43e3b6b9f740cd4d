#include "net/link/handshake.hpp"

#include "net/link/cipher.hpp"
#include "net/wire/serial.hpp"

#include <sodium.h>

namespace cohort::net {
namespace {

// Padding makes a hello as long as the longest reply, so a forged source gains nothing.
constexpr std::size_t kHelloBytes = 160;
constexpr Duration kFirstRetry = 100ms;
constexpr Duration kSlowestRetry = 400ms;
// Sequence numbers start far above zero, so the reply's is never used again.
constexpr Sequence kReplySequence = 0;

/// The start of a hello and the whole of a refusal: the one layout that no version may change.
struct Preamble {
    std::uint8_t first = 0;
    LinkId link = 0;
    std::uint16_t version = kProtocolVersion;

    void fields(auto& wire) { wire(fixed(first), fixed(link), fixed(version)); }
};

/// The clear part of a reply. The encrypted answer follows.
struct ReplyHead {
    std::uint8_t first = 0;
    LinkId dialler_link = 0;
    LinkId listener_link = 0;
    PublicKey key{};
    PublicKey fresh_key{};

    void fields(auto& wire) {
        wire(fixed(first), fixed(dialler_link), fixed(listener_link), key, fresh_key);
    }
};

Bytes write_hello(Service service, const Hello& hello) {
    Bytes bytes = encode(Preamble{first_byte(service, DatagramKind::Hello), hello.link});
    Writer{bytes}.write(hello);
    bytes.resize(kHelloBytes);
    return bytes;
}

struct Exchange {
    const Key& secret;
    const PublicKey& key;
};

std::optional<LinkKeys> derive_keys(Service service, const Hello& hello, const ReplyHead& head,
                                    bool dialler, const std::array<Exchange, 3>& exchanges) {
    std::array<Key, 3> shared{};
    for (std::size_t index = 0; index < shared.size(); ++index) {
        // It fails for a key of small order, with which anyone would know the result.
        if (crypto_scalarmult(shared[index].data(), exchanges[index].secret.data(),
                              exchanges[index].key.data()) != 0) {
            return std::nullopt;
        }
    }
    const Digest root =
        digest({shared[0], shared[1], shared[2], write_hello(service, hello), encode(head)});
    sodium_memzero(shared.data(), sizeof shared);
    const auto derive = [&](std::uint8_t purpose) { return digest({root, {&purpose, 1}}); };
    return LinkKeys{.service = service,
                    .local_id = dialler ? head.dialler_link : head.listener_link,
                    .remote_id = dialler ? head.listener_link : head.dialler_link,
                    .remote_key = dialler ? head.key : hello.key,
                    .sending = derive(dialler ? 1 : 2),
                    .receiving = derive(dialler ? 2 : 1),
                    .binding = derive(3)};
}

} // namespace

std::optional<Hello> read_hello(Service service, ByteView datagram) {
    Reader reader{datagram};
    Preamble preamble;
    reader.value(preamble);
    reader.require(preamble.first == first_byte(service, DatagramKind::Hello));
    Hello hello{.version = preamble.version, .link = preamble.link};
    if (hello.version == kProtocolVersion) {
        reader.require(datagram.size() == kHelloBytes);
        reader.value(hello);
    }
    return reader.ok() ? std::optional{std::move(hello)} : std::nullopt;
}

Dial::Dial(Service service, const Identity& identity, Entropy& entropy, Bytes body)
    : service_{service}, identity_{identity}, fresh_{Identity::generate(entropy)},
      hello_{.link = static_cast<LinkId>(entropy.number()),
             .key = identity.key,
             .fresh_key = fresh_.key,
             .body = std::move(body)},
      hello_bytes_{write_hello(service, hello_)} {}

bool Dial::take_turn(Time now) {
    if (now < next_try_) {
        return false;
    }
    tries_ += kFirstRetry * tries_ < kSlowestRetry ? 1 : 0;
    next_try_ = now + kFirstRetry * tries_;
    return true;
}

std::optional<Dial::Answered> Dial::take_reply(Time now, ByteView datagram) const {
    Reader reader{datagram};
    ReplyHead head;
    reader.value(head);
    const ByteView sealed = reader.rest();
    if (!reader.ok() || head.first != first_byte(service_, DatagramKind::Reply) ||
        head.dialler_link != id() || sealed.size() < kTagBytes ||
        sealed.size() > kTagBytes + kMaxAnswerBytes) {
        return std::nullopt;
    }
    const auto keys = derive_keys(service_, hello_, head, true,
                                  {{{fresh_.secret, head.fresh_key},
                                    {fresh_.secret, head.key},
                                    {identity_.secret, head.fresh_key}}});
    Bytes answer;
    if (!keys || !decrypt(keys->receiving, kReplySequence, sealed, 0, answer)) {
        return std::nullopt;
    }
    return Answered{Link{now, *keys}, std::move(answer)};
}

std::optional<std::uint16_t> Dial::other_version(ByteView datagram) const {
    const auto refusal = decode<Preamble>(datagram);
    if (!refusal || refusal->first != first_byte(service_, DatagramKind::OtherVersion) ||
        refusal->link != id() || refusal->version == kProtocolVersion) {
        return std::nullopt;
    }
    return refusal->version;
}

std::optional<Bytes> Listener::reply(Time now, const Hello& hello, ByteView answer) {
    return reply_lazily(now, hello, [answer] { return Bytes(answer.begin(), answer.end()); });
}

std::optional<Bytes> Listener::reply_lazily(Time now, const Hello& hello,
                                            const std::function<Bytes()>& answer) {
    if (hello.version != kProtocolVersion) {
        return encode(Preamble{first_byte(service_, DatagramKind::OtherVersion), hello.link});
    }
    const auto known = std::ranges::find_if(unproven_, [&](const Unproven& other) {
        return other.fresh_key == hello.fresh_key && other.keys.remote_id == hello.link &&
               other.keys.remote_key == hello.key && other.body == hello.body;
    });
    if (known != unproven_.end()) {
        return known->reply;
    }
    if (!exchanges_.take(now)) {
        return std::nullopt;
    }

    const Identity fresh = Identity::generate(entropy_);
    const ReplyHead head{first_byte(service_, DatagramKind::Reply), hello.link,
                         static_cast<LinkId>(entropy_.number()), identity_.key, fresh.key};
    const auto keys = derive_keys(service_, hello, head, false,
                                  {{{fresh.secret, hello.fresh_key},
                                    {identity_.secret, hello.fresh_key},
                                    {fresh.secret, hello.key}}});
    if (!keys) {
        return std::nullopt;
    }
    Bytes said = answer();
    assert(said.size() <= kMaxAnswerBytes);
    encrypt(keys->sending, kReplySequence, said, 0);
    Bytes bytes = encode(head);
    Writer{bytes}.raw(said);
    push_bounded(unproven_, most_unproven_, {hello.fresh_key, hello.body, bytes, *keys});
    return bytes;
}

std::optional<Listener::Accepted> Listener::accept(Time now, ByteView datagram) {
    const auto id = addressee_of(datagram);
    const auto found = std::ranges::find_if(unproven_, [&](const Unproven& handshake) {
        return !handshake.accepted && handshake.keys.local_id == id;
    });
    Bytes scratch;
    DropCounts ignored;
    if (found == unproven_.end() || !Link{now, found->keys}.open(now, datagram, scratch, ignored)) {
        return std::nullopt;
    }
    // The entry stays, so that a straggling copy of the hello costs no second exchange.
    found->accepted = true;
    Accepted accepted{Link{now, found->keys}, found->body};
    // The dialler has given up its earlier tries. A straggler from one must not replace this link.
    const auto superseded = std::remove_if(unproven_.begin(), found, [&](const Unproven& earlier) {
        return earlier.keys.remote_key == accepted.link.remote_key() &&
               earlier.body == accepted.body;
    });
    unproven_.erase(superseded, found);
    return accepted;
}

} // namespace cohort::net
