#include "game/online/passport.hpp"

#include "game/support/files.hpp"
#include "net/lobby/people.hpp"
#include "net/wire/serial.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

constexpr int kMostPassports = 64;
constexpr std::size_t kLongestRecordBytes = 4096;
/// More than a command line can hold.
constexpr std::size_t kLongestTypedBytes = std::size_t{1} << 20;
constexpr std::size_t kLongestNotesBytes = 2 * net::kMaxWelcomeBytes;
/// No match lasts longer, and its members' addresses soon belong to strangers.
constexpr std::chrono::hours kMatchRememberedFor{24};

template <class Record>
std::optional<Record> load_record(const fs::path& path,
                                  std::size_t max_bytes = kLongestRecordBytes) {
    const auto text = read_file(path, max_bytes);
    return text ? net::decode<Record>(net::Bytes(text->begin(), text->end())) : std::nullopt;
}

template <class Record>
bool store_record(const fs::path& path, const Record& record) {
    const net::Bytes bytes = net::encode(record);
    return store_file(path, std::string(bytes.begin(), bytes.end())).has_value();
}

bool written_lately(const fs::path& path) {
    std::error_code error;
    const auto written = fs::last_write_time(path, error);
    return !error && fs::file_time_type::clock::now() - written < kMatchRememberedFor;
}

} // namespace

void FormerMatch::fields(auto& wire) {
    wire.fixed(match);
    wire.text(name, net::kMaxNameBytes);
    wire.fixed(port);
    wire.duration(kick_after, net::kLongestKickAfter);
    wire.flag(left);
    wire.list(members, kMostMembers);
    wire.optional(venue);
    wire.list(players, net::kMaxSeats);
    wire.optional(host);
}

void FormerLobby::fields(auto& wire) {
    wire.bytes(plan, net::kMaxWelcomeBytes);
    wire.value(options);
    wire.list(players, net::kMaxSeats);
    wire.flag(fixed_seats);
    wire.flag(start_when_full);
    wire.text(server, kLongestTypedBytes);
    wire.flag(listed);
}

void RematchNotes::fields(auto& wire) {
    wire.fixed(match);
    wire.text(name, kLongestTypedBytes);
    wire.text(password, kLongestTypedBytes);
    wire.optional(lobby);
}

bool FormerMatch::knows(const net::Address& address) const {
    return std::ranges::find(members, address) != members.end();
}

Passport Passport::temporary() {
    net::Entropy entropy = net::Entropy::from_system();
    Passport passport;
    passport.identity_ = net::Identity::generate(entropy);
    return passport;
}

std::optional<Passport> Passport::open(const fs::path& place) {
    std::error_code error;
    fs::create_directory(place, error);
    Passport passport = temporary();
    passport.place_ = place;
    passport.lock_ = std::make_shared<FileLock>(place / "lock", FileLock::Patience::None);
    if (!passport.lock_->held()) {
        return std::nullopt;
    }
    if (const auto secret = load_record<net::Key>(place / "key")) {
        passport.identity_ = net::Identity::from_secret(*secret);
        if (written_lately(place / "match")) {
            passport.former_ = load_record<FormerMatch>(place / "match");
        }
    } else {
        fs::remove(place / "match", error);
        store_record(place / "key", passport.identity_.secret);
    }
    return passport;
}

Passport Passport::claim(const fs::path& folder, const Clues& clues) {
    const fs::path players = folder / "players";
    std::error_code error;
    fs::create_directories(players, error);
    fs::permissions(players, fs::perms::owner_all, error);
    // Looking at a passport locks it, which another game that looks must not take for its use.
    const FileLock looking{players / "lock", FileLock::Patience::Wait};
    std::optional<Passport> best;
    for (int number = 1; looking.held() && number <= kMostPassports; ++number) {
        const fs::path place = players / std::to_string(number);
        if (best && !fs::exists(place, error)) {
            break;
        }
        auto passport = open(place);
        if (passport && (!best || passport->likelihood(clues) > best->likelihood(clues))) {
            best = std::move(passport);
        }
    }
    return best ? std::move(*best) : temporary();
}

int Passport::likelihood(const Clues& clues) const {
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

void Passport::remember(FormerMatch match) {
    if (match.members.size() > FormerMatch::kMostMembers) {
        match.members.erase(match.members.begin(), match.members.end() - FormerMatch::kMostMembers);
    }
    former_ = std::move(match);
    if (lock_) {
        store_record(place_ / "match", *former_);
    }
}

void Passport::keep(const RematchNotes& notes) const {
    if (lock_) {
        store_record(place_ / "rematch", notes);
    }
}

std::optional<RematchNotes> Passport::notes_on(net::MatchId match) const {
    auto notes =
        lock_ ? load_record<RematchNotes>(place_ / "rematch", kLongestNotesBytes) : std::nullopt;
    return notes && notes->match == match ? std::move(notes) : std::nullopt;
}

} // namespace cohort::game
