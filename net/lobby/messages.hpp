#pragma once

// A guest dials, reads the `Doorplate` in the reply and sends a `Knock`. From then on the host
// sends a whole `Bulletin` after every change, its content as a delta against the one before.

#include "net/lobby/invite.hpp"
#include "net/lobby/party.hpp"
#include "net/lockstep/stream/baselines.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net::lobby {

/// Counts the host's changes that clear Ready, so that a Ready for older terms is known as such.
using Revision = std::uint32_t;

/// The answer to a hello.
struct Doorplate {
    std::uint32_t release = 0;
    std::optional<Address> host; ///< A guest answers too, and says where its host is.
    bool password_needed = false;
    std::uint64_t password_salt = 0;
    std::optional<Venue> venue; ///< For a guest who came without the invite.

    void fields(auto& wire) {
        wire.fixed(release);
        wire.optional(host);
        wire.flag(password_needed);
        wire.fixed(password_salt);
        wire.optional(venue);
    }
};

struct Knock {
    std::string name;
    bool spectate = false;
    Digest password_proof{};
    std::vector<Address> addresses;

    void fields(auto& wire) {
        wire.text(name, kMaxNameBytes);
        wire.flag(spectate);
        wire.value(password_proof);
        wire.list(addresses, kMaxAddresses);
    }
};

/// Also tells the host that the guest has its first bulletin.
struct Readiness {
    Revision revision = 0;
    bool ready = false;

    void fields(auto& wire) {
        wire.number(revision);
        wire.flag(ready);
    }
};

struct Remark {
    std::string text;

    void fields(auto& wire) { wire.text(text, kMaxChatBytes); }
};

struct Request {
    Bytes wish;

    void fields(auto& wire) { wire.bytes(wish, kMaxWishBytes); }
};

struct Leaving {
    void fields(auto& /*wire*/) {}
};

using GuestMessage = std::variant<Knock, Readiness, Remark, Request, Leaving>;

/// Why a host sends a guest away.
enum class Dismissal : std::uint8_t { Full, WrongPassword, NoSpectators, Kicked, Twin, HostLeft };

struct Farewell {
    Dismissal why{};

    void fields(auto& wire) { wire.choice(why, Dismissal::HostLeft); }
};

struct Bulletin {
    Revision revision = 0;
    PersonId you = 0;
    std::vector<Person> people;
    MatchOptions options;
    SeatSet bots;
    Packed content;
    MatchId match = 0; ///< Not zero in the last bulletin, which starts the match.
    std::vector<RosterSeat> players;

    void fields(auto& wire) {
        wire.number(revision);
        wire.number(you);
        wire.list(people, kMaxPeople);
        wire.value(options);
        wire.value(bots);
        wire.value(content);
        wire.require(content.plain_bytes <= kMaxWelcomeBytes);
        wire.fixed(match);
        wire.list(players, kMaxSeats);
    }
};

using HostMessage = std::variant<Bulletin, Said, Farewell>;

/// Rides unreliably on the host's datagrams.
struct Pings {
    struct Entry {
        PersonId person = 0;
        std::uint16_t ms = 0;
        std::uint8_t loss_percent = 0;

        void fields(auto& wire) {
            wire.number(person);
            wire.number(ms);
            wire.number(loss_percent);
        }
    };

    std::vector<Entry> entries;

    void fields(auto& wire) { wire.list(entries, kMaxPeople); }
};

} // namespace cohort::net::lobby
