// No input harms a lobby: not as typed text, not as a datagram, and not as messages from a guest or
// a host that has completed the handshake.

#include "net/lobby/guest.hpp"
#include "net/lobby/host.hpp"
#include "net/wire/text.hpp"
#include "tests/fuzz/remembered_keys.hpp"

#include <cstdlib>

namespace {

using namespace cohort::net;
using namespace cohort::net::lobby;

constexpr Address kPeer = Address::loopback(1);
constexpr Duration kStep = std::chrono::milliseconds{50};
constexpr int kMostSteps = 64;

void insist(bool holds) {
    if (!holds) {
        std::abort();
    }
}

Self self_from(std::uint64_t seed) {
    Entropy entropy = Entropy::from_seed(seed);
    return {Identity::generate(entropy), entropy};
}

/// Sends the input to `participant` as messages and payloads, each after its length, and checks
/// what it makes of them.
void converse(Participant& participant, Link link, ByteView input) {
    Time now{};
    Reader reader{input};
    for (int step = 0; step < kMostSteps && !reader.rest().empty(); ++step, now += kStep) {
        ByteView message;
        reader.view(message, input.size());
        link.send(Channel::Control, message);
        do {
            participant.receive(
                now,
                {kPeer, link.seal(now, message.first(std::min(message.size(), kMaxPayloadBytes)))});
        } while (link.next_deadline() <= now);
        participant.update(now);
        while (const auto datagram = participant.poll_datagram(now)) {
            Bytes scratch;
            DropCounts dropped;
            insist(datagram->bytes.size() <= kMaxDatagramBytes);
            std::ignore = link.open(now, datagram->bytes, scratch, dropped);
        }
        insist(participant.people().size() <= kMaxPeople);
        for (const Person& person : participant.people()) {
            insist(tidy_text(person.name, kMaxNameBytes) == person.name);
        }
    }
}

void as_guest(ByteView input) {
    Host host{self_from(1), {}, {}};
    host.receive({}, {kPeer, Bytes(input.begin(), input.end())});
    std::ignore = host.poll_datagram({});
    Self self = self_from(2);
    const Dial dial{Service::Lobby, self.identity, self.entropy,
                    encode(PassIssuer{}.issue(self.identity.key))};
    host.receive({}, {kPeer, dial.hello()});
    converse(host, dial.take_reply({}, host.poll_datagram({})->bytes)->link, input);
}

void as_host(ByteView input) {
    Guest guest{{}, self_from(2), {.addresses = {kPeer}}};
    guest.update({});
    const Self self = self_from(1);
    Listener listener{Service::Lobby, self.identity, self.entropy};
    const auto hello = read_hello(Service::Lobby, guest.poll_datagram({})->bytes);
    guest.receive({},
                  {kPeer, *listener.reply({}, *hello,
                                          encode(LobbyHelloReply{.host = pin_of(self.identity.key),
                                                                 .admitted = true}))});
    Link link = listener.accept({}, guest.poll_datagram({})->bytes)->link;
    guest.receive({}, {kPeer, Bytes(input.begin(), input.end())});
    converse(guest, std::move(link), input);
}

/// The input is what a host, or one who poses as a guest of it, says in its reply.
void as_hello_reply(ByteView input) {
    Guest guest{{}, self_from(2), {.addresses = {kPeer}}};
    guest.update({});
    const Self self = self_from(1);
    Listener listener{Service::Lobby, self.identity, self.entropy};
    const auto hello = read_hello(Service::Lobby, guest.poll_datagram({})->bytes);
    const ByteView answer = input.first(std::min(input.size(), kMaxAnswerBytes));
    guest.receive({}, {kPeer, *listener.reply({}, *hello, answer)});
    guest.update({});
    while (const auto datagram = guest.poll_datagram({})) {
        insist(datagram->bytes.size() <= kMaxDatagramBytes);
    }
    insist(!guest.venue() || !guest.venue()->server.is_relayed());
}

/// Nothing that a caller says gets it a pass without the password, directly or by a forwarder.
void as_caller(ByteView input) {
    Self hosting = self_from(1);
    hosting.password = "a password that no fuzzer finds";
    Host host{hosting, {}, {.password = 1}};
    Forwarder forwarder{Entropy::from_seed(3), locate_by_address};
    forwarder.receive({}, {kPeer, Bytes(input.begin(), input.end())}, {&kPeer, 1});
    Self self = self_from(2);
    const Dial dial{Service::Admission, self.identity, self.entropy, {}};
    host.receive({}, {kPeer, dial.hello()});
    converse(host, dial.take_reply({}, host.poll_datagram({})->bytes)->link, input);
    insist(host.gate().admitted().empty());
}

/// The input is what someone who poses as a gate says to a caller.
void as_gate(ByteView input) {
    Self calling = self_from(2);
    calling.password = "sesame";
    Guest guest{{}, calling, {.addresses = {kPeer}}};
    const Self self = self_from(1);
    const auto next_of = [&](Service service) {
        guest.update({});
        for (auto datagram = guest.poll_datagram({});; datagram = guest.poll_datagram({})) {
            if (is_for(service, datagram.value().bytes)) {
                return datagram->bytes;
            }
        }
    };
    Listener lobby{Service::Lobby, self.identity, self.entropy};
    guest.receive(
        {}, {kPeer, *lobby.reply({}, *read_hello(Service::Lobby, next_of(Service::Lobby)),
                                 encode(LobbyHelloReply{.host = pin_of(self.identity.key)}))});
    Listener gate{Service::Admission, self.identity, self.entropy};
    guest.receive(
        {},
        {kPeer, *gate.reply({}, *read_hello(Service::Admission, next_of(Service::Admission)), {})});
    converse(guest, gate.accept({}, next_of(Service::Admission))->link, input);
    insist(guest.credentials().password == 0);
}

void as_text(ByteView input) {
    const std::string text(input.begin(), input.end());
    const std::string line = tidy_text(text, kMaxChatBytes);
    insist(line.size() <= kMaxChatBytes && tidy_text(line, kMaxChatBytes) == line);
    if (const auto reading = read_invite(text); std::holds_alternative<Invite>(reading)) {
        insist(read_invite(write_invite(std::get<Invite>(reading))) == reading);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::array kWays{as_guest, as_host, as_hello_reply, as_text, as_caller, as_gate};
    if (size > 0) {
        kWays[data[0] % kWays.size()]({data + 1, size - 1});
    }
    return 0;
}
