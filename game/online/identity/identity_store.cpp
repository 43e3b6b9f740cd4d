#include "game/online/identity/identity_store.hpp"

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "net/lobby/people.hpp"
#include "net/wire/serial.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

constexpr int kMostIdentityStores = 64;
constexpr std::size_t kLongestRecordBytes = 4096;
/// More than a command line can hold.
constexpr std::size_t kLongestTypedBytes = std::size_t{1} << 20;
constexpr std::size_t kLongestNotesBytes = 2 * net::kMaxWelcomeBytes;
/// No match lasts longer, and its members' addresses soon belong to strangers.
constexpr std::chrono::hours kMatchRememberedFor{24};

template <class Record>
std::optional<Record> load_record(const KeyFolder& place, const char* file,
                                  std::optional<std::chrono::hours> max_age = {},
                                  std::size_t max_bytes = kLongestRecordBytes) {
    const auto bytes = place.read(file, max_bytes, max_age);
    return bytes ? net::decode<Record>(*bytes) : std::nullopt;
}

} // namespace

void FormerMatch::fields(auto& wire) {
    wire(net::fixed(match), net::at_most(name, net::kMaxNameBytes), net::fixed(port),
         net::at_most(kick_after, net::kLongestKickAfter), left,
         net::at_most(members, kMostMembers), venue, net::at_most(players, net::kMaxSeats), host);
}

void FormerLobby::fields(auto& wire) {
    wire(net::at_most(plan, net::kMaxWelcomeBytes), options, net::at_most(players, net::kMaxSeats),
         fixed_seats, start_when_full, net::at_most(server, kLongestTypedBytes), listed);
}

void RematchNotes::fields(auto& wire) {
    wire(net::fixed(match), net::at_most(name, kLongestTypedBytes), access, lobby);
}

bool FormerMatch::knows(const net::Address& address) const {
    return std::ranges::find(members, address) != members.end();
}

IdentityStore IdentityStore::temporary() {
    SeatCode code;
    std::copy_n(net::Entropy::from_system().key().begin(), code.size(), code.begin());
    return from_seat_code(code);
}

IdentityStore IdentityStore::from_seat_code(const SeatCode& code) {
    IdentityStore identity_store;
    identity_store.seat_code_ = code;
    identity_store.identity_ = net::Identity::from_secret(net::digest({code}));
    return identity_store;
}

std::optional<IdentityStore> IdentityStore::open(const fs::path& folder, int number) {
    IdentityStore identity_store = temporary();
    identity_store.place_ =
        KeyFolder::lock(folder, std::to_string(number), FileLock::Patience::None);
    if (!identity_store.place_) {
        return std::nullopt;
    }
    KeyFolder& place = *identity_store.place_;
    place.remove("rematch"); // Version 0.1.0 kept the lobby's password there.
    place.expire("token", kMatchRememberedFor);
    if (const auto secret = load_record<net::Key>(place, "key")) {
        identity_store.identity_ = net::Identity::from_secret(*secret);
        identity_store.seat_code_.reset();
        identity_store.former_ = load_record<FormerMatch>(place, "match", kMatchRememberedFor);
    } else {
        place.remove("match");
        std::ignore = place.write("key", net::encode(identity_store.identity_.secret));
    }
    return identity_store;
}

IdentityStore IdentityStore::claim(const fs::path& folder, const Clues& clues) {
    // Looking at a identity store locks it, which another game that looks must not take for its
    // use.
    const auto looking = KeyFolder::lock(folder, "", FileLock::Patience::Wait);
    std::optional<IdentityStore> best;
    for (int number = 1; looking && number <= kMostIdentityStores; ++number) {
        if (best && !KeyFolder::peek(folder, std::to_string(number)).exists()) {
            break;
        }
        auto identity_store = open(folder, number);
        if (identity_store &&
            (!best || identity_store->likelihood(clues) > best->likelihood(clues))) {
            best = std::move(identity_store);
        }
    }
    return best ? std::move(*best) : temporary();
}

std::vector<net::PublicKey> IdentityStore::keys_in(const fs::path& folder) {
    std::vector<net::PublicKey> keys;
    for (int number = 1; number <= kMostIdentityStores; ++number) {
        const KeyFolder place = KeyFolder::peek(folder, std::to_string(number));
        if (const auto secret = load_record<net::Key>(place, "key")) {
            keys.push_back(net::Identity::from_secret(*secret).key);
        }
    }
    return keys;
}

std::string IdentityStore::secure_key(const fs::path& folder) {
    // Writing it again also shows whether there is room for what is kept beside it.
    const Result<> kept = place_ ? place_->write("key", net::encode(identity_.secret))
                                 : store_file(folder / "players" / "lock", "\n");
    if (kept) {
        return {};
    }
    const std::string& cause = kept.error().message;
    const auto holder = place_ ? place_->holder_of("key") : std::nullopt;
    if (holder || !seat_code_) {
        return tr(
            "Your key, which holds your seat, cannot be saved: {}.\nIt is kept in {} instead, "
            "so after a crash, joining again gets your seat back, unless this computer has "
            "restarted.",
            cause, to_utf8(holder.value_or(folder)));
    }
    return tr(
        "Your key, which holds your seat, cannot be saved: {}.\nTo get your seat back after a "
        "crash, join with the invite code or any player's address, followed by:\n{}",
        cause, write_seat_code(*seat_code_));
}

int IdentityStore::likelihood(const Clues& clues) const {
    if (!former_) {
        return 0;
    }
    // Each clue outweighs all of those after it.
    int weight = 1;
    for (const bool fits : {clues.address && former_->knows(*clues.address),
                            !clues.name.empty() && former_->name == clues.name, !former_->left}) {
        weight = 2 * weight + (fits ? 1 : 0);
    }
    return weight;
}

void IdentityStore::remember(FormerMatch match) {
    if (match.members.size() > FormerMatch::kMostMembers) {
        match.members.erase(match.members.begin(), match.members.end() - FormerMatch::kMostMembers);
    }
    former_ = std::move(match);
    if (place_) {
        std::ignore = place_->write("match", net::encode(*former_));
    }
}

void IdentityStore::keep(const RematchNotes& notes) {
    if (place_) {
        std::ignore = place_->write("token", net::encode(notes));
    }
}

std::optional<RematchNotes> IdentityStore::notes_on(net::MatchId match) const {
    auto notes = place_ ? load_record<RematchNotes>(*place_, "token", kMatchRememberedFor,
                                                    kLongestNotesBytes)
                        : std::nullopt;
    return notes && notes->match == match ? std::move(notes) : std::nullopt;
}

} // namespace cohort::game
