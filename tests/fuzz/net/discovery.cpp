// No input harms those who look for games or answer them, and no answer is longer than its query.

#include "net/reach/discovery.hpp"
#include "net/wire/serial.hpp"
#include "net/wire/text.hpp"

#include <cstdlib>

namespace {

using namespace cohort::net;

void insist(bool holds) {
    if (!holds) {
        std::abort();
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView input{data, size};
    LanSeeker scout{0};
    Time now{};
    for (Reader reader{input}; !reader.rest().empty(); now += std::chrono::milliseconds{100}) {
        Datagram datagram;
        reader.value(datagram.address);
        reader(at_most(datagram.bytes, kMaxDatagramBytes));
        scout.receive(now, datagram);
        scout.update(now, {});
        const LanAdvert advert = scout.games().empty() ? LanAdvert{} : scout.games().back().advert;
        const auto answer = answer_query(datagram, advert, {});
        insist(!answer || answer->bytes.size() <= datagram.bytes.size());
    }
    insist(scout.games().size() <= LanSeeker::kMostGames);
    for (const LanSeeker::Game& game : scout.games()) {
        const std::string& name = game.advert.listing.name;
        insist(tidy_text(name, kMaxNameBytes) == name);
        // The browser turns each game into a code.
        Invite invite{.pin = game.advert.pin, .own = {game.address}};
        if (game.advert.venue) {
            invite.server = game.advert.venue->server;
        }
        insist(read_invite(write_invite(invite)) == std::variant<Invite, InviteFault>{invite});
    }
    return 0;
}
