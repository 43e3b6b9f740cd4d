#include "net/star/hub_redirect.hpp"

#include "net/session/messages.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net::star {
namespace {

// No question ever becomes a link, so few need be remembered.
constexpr std::size_t kQuestionsKept = 4;

} // namespace

HubRedirect::HubRedirect(const Identity& identity, Entropy entropy)
    : listener_{Service::Session, identity, entropy, kQuestionsKept} {}

std::optional<Datagram> HubRedirect::answer(Time now, const Datagram& datagram,
                                            const Roster& roster, const HubLocation& hub) {
    const auto hello = read_hello(Service::Session, datagram.bytes);
    if (!hello) {
        return std::nullopt;
    }
    const auto question = decode<SessionHello>(hello->body);
    if (hello->version == kProtocolVersion && (!question || question->purpose != Purpose::Ask)) {
        return std::nullopt;
    }
    auto reply = listener_.reply_lazily(now, *hello, [&] {
        const Seat seat = roster.seat_of(hello->key);
        // The hub's address may be a player's. The reply can be read only with the hello's key.
        const bool admitted = seat != Seat::None || roster.admits(question->pass, hello->key);
        return encode(SessionHelloReply{.match = roster.match,
                                        .your_seat = seat,
                                        .spectators_allowed = roster.options.allow_spectators,
                                        .hub = admitted ? hub : HubLocation{}});
    });
    return reply ? std::optional{Datagram{datagram.address, std::move(*reply)}} : std::nullopt;
}

} // namespace cohort::net::star
