#include "game/records/remarks.hpp"

#include <algorithm>
#include <array>

#include "game/records/seat_numbers.hpp"

namespace cohort::game {
namespace {

using format::Remark;
using NoteKind = net::TurnNote::Kind;

// Files hold places in these two lists, so add only at their ends.
constexpr std::array kFiledNotes{NoteKind::Joined,   NoteKind::Kicked,      NoteKind::Split,
                                 NoteKind::Paused,   NoteKind::Resumed,     NoteKind::SpeedChanged,
                                 NoteKind::Refused,  NoteKind::PaceChanged, NoteKind::Desynced,
                                 NoteKind::Repaired, NoteKind::BeyondRepair};
constexpr std::array kFiledReasons{net::KickReason::Silent, net::KickReason::Late,
                                   net::KickReason::Left, net::KickReason::Vote};

constexpr std::int64_t kLongestStallMs = std::int64_t{24} * 3'600'000;

std::int64_t place_in(const auto& list, auto item) {
    return std::ranges::find(list, item) - list.begin();
}

bool within(const auto& list, std::int64_t place) {
    return place >= 0 && place < std::ssize(list);
}

engine::SeatSet players_in(std::int64_t bits) {
    return (engine::SeatSet{static_cast<std::uint16_t>(bits)} & engine::SeatSet::all()) -
           engine::SeatSet::of(engine::kNature);
}

} // namespace

std::optional<Remark> remark_on(const engine::Event& event) {
    using enum engine::EventType;
    const auto remark = [&](Remark::Kind kind, std::vector<std::int64_t> numbers = {}) {
        return Remark{.kind = kind, .seat = event.seat.number, .numbers = std::move(numbers)};
    };
    switch (event.type) {
    case UnitDied:
    case BuildingDestroyed:
        if (event.seat != engine::kNature && event.other != engine::kNature &&
            event.other != event.seat) {
            const engine::Tile tile = engine::tile_of(event.position);
            return remark(Remark::Kind::Loss, {tile.x, tile.y});
        }
        return std::nullopt;
    case AgeReached:
        return remark(Remark::Kind::Age, {event.amount});
    case Resigned:
    case Defeated:
        return remark(Remark::Kind::Fall);
    case WonderFinished:
        return remark(Remark::Kind::Wonder);
    default:
        return std::nullopt;
    }
}

std::optional<Remark> remark_on(net::TurnNumber turn, const net::TurnNote& note) {
    const std::int64_t kind = place_in(kFiledNotes, note.kind);
    if (!within(kFiledNotes, kind)) {
        return std::nullopt;
    }
    return Remark{.kind = Remark::Kind::Note,
                  .seat = to_engine(note.seat).number,
                  .numbers = {turn, kind, place_in(kFiledReasons, note.reason),
                              net::number_of(note.source), note.delay, note.value}};
}

Remark remark_on(const net::Stall& stall) {
    engine::SeatSet culprits;
    for (const net::Seat seat : stall.culprits) {
        culprits.insert(to_engine(seat));
    }
    return {.kind = Remark::Kind::Stall,
            .numbers = {stall.turn, culprits.bits,
                        std::chrono::round<std::chrono::milliseconds>(stall.length).count(),
                        stall.cause == net::StallCause::SlowComputer ? 1 : 0}};
}

Remark remark_on_winners(engine::SeatSet winners) {
    return {.kind = Remark::Kind::Ending, .numbers = {winners.bits}};
}

std::vector<Remark> remarks_on(const Sample& sample, std::size_t seats) {
    std::vector<Remark> remarks;
    for (const engine::Seat seat : std::span{engine::kPlayerSeats}.first(seats)) {
        const Sample::Fortune& had = sample.seats[seat];
        remarks.push_back({sample.tick,
                           Remark::Kind::Fortune,
                           seat.number,
                           {had.gathered, had.villagers, had.army, had.score}});
    }
    return remarks;
}

std::optional<net::LogEntry> note_in(const Remark& remark) {
    if (remark.kind != Remark::Kind::Note || !within(kFiledNotes, remark[1]) ||
        !within(kFiledReasons, remark[2]) || remark[3] < 0 || remark[3] > net::kMaxSeats) {
        return std::nullopt;
    }
    return net::LogEntry{static_cast<net::TurnNumber>(remark[0]),
                         static_cast<std::uint32_t>(remark.tick),
                         {.kind = kFiledNotes.at(static_cast<std::size_t>(remark[1])),
                          .seat = net::seat_at(remark.seat),
                          .reason = kFiledReasons.at(static_cast<std::size_t>(remark[2])),
                          .source = net::seat_at(static_cast<int>(remark[3])),
                          .delay = static_cast<std::uint8_t>(remark[4]),
                          .value = static_cast<std::uint32_t>(remark[5])}};
}

std::optional<net::Stall> stall_in(const Remark& remark) {
    if (remark.kind != Remark::Kind::Stall) {
        return std::nullopt;
    }
    net::Stall stall{
        .turn = static_cast<net::TurnNumber>(remark[0]),
        .length =
            std::chrono::milliseconds{std::clamp<std::int64_t>(remark[2], 0, kLongestStallMs)},
        .cause = remark[3] != 0 ? net::StallCause::SlowComputer : net::StallCause::Link};
    for (const engine::Seat seat : engine::kPlayerSeats) {
        stall.culprits.set(to_net(seat), players_in(remark[1]).contains(seat));
    }
    return stall;
}

std::optional<engine::SeatSet> winners_in(const Remark& remark) {
    return remark.kind == Remark::Kind::Ending ? std::optional{players_in(remark[0])}
                                               : std::nullopt;
}

std::vector<Sample> chronicle_in(std::span<const Remark> remarks) {
    std::vector<Sample> chronicle;
    for (const Remark& remark : remarks) {
        if (remark.kind != Remark::Kind::Fortune) {
            continue;
        }
        if (chronicle.empty() || chronicle.back().tick != remark.tick) {
            chronicle.push_back({.tick = remark.tick});
        }
        const auto number = [&](std::size_t index) {
            return static_cast<std::int32_t>(std::clamp<std::int64_t>(remark[index], 0, INT32_MAX));
        };
        chronicle.back().seats[engine::Seat{remark.seat}] = {number(0), number(1), number(2),
                                                             number(3)};
    }
    return chronicle;
}

} // namespace cohort::game
