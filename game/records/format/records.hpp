#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/tick.hpp"
#include "net/wire/bytes.hpp"

// What the chunks of a match file hold, in the bytes of `serial::Writer`. These lists are frozen,
// which is why they borrow no type from the simulation or the network, and why some fields go by
// other names in them.

namespace cohort::game::format {

using engine::Tick;

/// No file goes on for longer without a snapshot, which bounds the work of loading one.
inline constexpr Tick kLongestWithoutSnapshot = 10 * 60 * engine::kTicksPerSecond;
/// Nor has one more deltas in a row.
inline constexpr std::size_t kLongestChain = 64;
inline constexpr Tick kLastTick = 1'000'000'000;

/// Who wrote what follows. It stays at the front of its chunks in every later format.
struct Origin {
    std::uint32_t schema = 0;
    std::string release;

    static void fields(auto& self, auto& field) {
        field("schema", self.schema);
        field("release", self.release);
    }
};

/// Who had a seat during one segment.
struct SeatHolder {
    enum class Kind : std::uint8_t { Person, Bot, Nobody, Count };

    Kind kind = Kind::Nobody;
    std::string name;
    std::string bot;
    std::string script;
    std::array<std::uint8_t, 32> key{}; ///< A person's public key in a network match.

    static void fields(auto& self, auto& field) {
        field("kind", self.kind);
        field("name", self.name);
        field("bot", self.bot);
        field("script", self.script);
        field("key", self.key);
    }
};

/// Begins a segment, which is one process's part of a file: the match's start, and each time that
/// it was loaded.
struct Segment {
    Origin origin;
    std::uint64_t simulation = 0;
    bool networked = false;
    std::uint8_t seat = 0; ///< The recorder's own; zero for a spectator.
    std::vector<SeatHolder> seats;

    static void fields(auto& self, auto& field) {
        field("origin", self.origin);
        field("simulation", self.simulation);
        field("networked", self.networked);
        field("seat", self.seat);
        field("seats", self.seats);
    }
};

/// Something worth telling of a match, on which no tick depends. See annotations.hpp.
struct Annotation {
    /// A reader passes over a kind that it does not know, and over further numbers.
    enum class Kind : std::uint8_t {
        Clock = 1,     ///< Seconds since 1970.
        SeatStats = 2, ///< Gathered, villagers, army, score.
        Loss = 3,      ///< To another player, of a unit or a building: the tile's x and y.
        Age = 4,       ///< The age reached.
        Fall = 5,      ///< The seat resigned or was defeated.
        Wonder = 6,    ///< It was finished.
        Ending = 7,    ///< The winners, with bit 1 for seat 1.
        Stall = 8,     ///< Turn, culprits as above, milliseconds, whether a computer was slow.
        Note = 9,      ///< Turn, kind, reason, source, delay, value: see `net::TurnNote`.
        Match = 10,    ///< The id of the network match that is played from here on.
    };

    Tick tick = 0;
    Kind kind{};
    std::uint8_t seat = 0;
    std::vector<std::int64_t> numbers;

    /// Zero for one that is not there.
    [[nodiscard]] std::int64_t operator[](std::size_t index) const {
        return index < numbers.size() ? numbers[index] : 0;
    }
    bool operator==(const Annotation&) const = default;

    static void fields(auto& self, auto& field) {
        field("tick", self.tick);
        field("kind", self.kind);
        field("seat", self.seat);
        field("numbers", self.numbers);
    }
    [[nodiscard]] bool well_formed() const { return seat <= 8; }
};

/// A command, applied on the way from `tick` to the next.
struct RecordedCommand {
    Tick tick = 0;
    std::uint8_t seat = 0;
    net::Bytes command; ///< From `engine::encode`.

    bool operator==(const RecordedCommand&) const = default;

    static void fields(auto& self, auto& field) {
        field("tick", self.tick);
        field("seat", self.seat);
        field("command", self.command);
    }
    [[nodiscard]] bool well_formed() const { return seat >= 1 && seat <= 8; }
};

/// The world's hash when its clock read `tick`.
struct HashCheck {
    Tick tick = 0;
    std::uint64_t hash = 0;

    static void fields(auto& self, auto& field) {
        field("tick", self.tick);
        field("hash", self.hash);
    }
};

/// The match from one tick to another. Each list is in order of time.
struct Turns {
    Tick from = 0;
    Tick to = 0;
    std::vector<RecordedCommand> commands;
    std::vector<HashCheck> checks;
    std::vector<Annotation> annotations;

    static void fields(auto& self, auto& field) {
        field("from", self.from);
        field("to", self.to);
        field("deeds", self.commands);
        field("checks", self.checks);
        field("remarks", self.annotations);
    }
};

/// The front of a snapshot. Its durable part follows, and then its transient part, if any.
struct SnapshotHead {
    HashCheck check;
    bool key = false; ///< It stands alone. Otherwise each part is a delta against the last such.
    std::vector<Annotation> annotations;
    std::uint32_t durable_bytes = 0;

    static void fields(auto& self, auto& field) {
        field("check", self.check);
        field("key", self.key);
        field("remarks", self.annotations);
        field("durable_bytes", self.durable_bytes);
    }
};

/// Takes back the end of what came before, since a file is only ever appended to.
struct Retraction {
    Tick keep_until = 0;  ///< What came later never happened.
    Tick trust_until = 0; ///< Later hashes and snapshots are of a world that was out of step.

    static void fields(auto& self, auto& field) {
        field("keep_until", self.keep_until);
        field("trust_until", self.trust_until);
    }
};

/// The commands that have been given but not applied, where the file has come to. The next such
/// record takes its place, and any tick or segment ends it.
struct Waiting {
    std::vector<RecordedCommand> commands;

    static void fields(auto& self, auto& field) { field("deeds", self.commands); }
};

/// A place that the camera returns to.
struct Bookmark {
    static constexpr float kStepsPerTile = 256;

    std::int32_t x = 0;
    std::int32_t y = 0;

    bool operator==(const Bookmark&) const = default;

    static void fields(auto& self, auto& field) {
        field("x", self.x);
        field("y", self.y);
    }
};

/// The control groups and camera bookmarks of the segment's own seat, from where the file has come
/// to. Each list is in the order of their keys.
struct Shortcuts {
    /// Ids as `Handle::bits` gives them. They may be of the dead.
    struct Group {
        std::vector<std::uint32_t> units;
        std::vector<std::uint32_t> buildings;

        bool operator==(const Group&) const = default;

        static void fields(auto& self, auto& field) {
            field("units", self.units);
            field("buildings", self.buildings);
        }
    };

    std::array<Group, 10> groups;
    std::array<std::optional<Bookmark>, 4> bookmarks;

    bool operator==(const Shortcuts&) const = default;

    static void fields(auto& self, auto& field) {
        field("groups", self.groups);
        field("bookmarks", self.bookmarks);
    }
};

} // namespace cohort::game::format
