#include "game/records/annotations.hpp"

#include <algorithm>
#include <array>

#include "game/records/seat_numbers.hpp"

namespace cohort::game {
namespace {

using format::Annotation;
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

std::optional<Annotation> annotation_for(const engine::Event& event) {
    using enum engine::EventType;
    const auto annotation = [&](Annotation::Kind kind, std::vector<std::int64_t> numbers = {}) {
        return Annotation{.kind = kind, .seat = event.seat.number, .numbers = std::move(numbers)};
    };
    switch (event.type) {
    case UnitDied:
    case BuildingDestroyed:
        if (event.seat != engine::kNature && event.other != engine::kNature &&
            event.other != event.seat) {
            const engine::Tile tile = engine::tile_of(event.position);
            return annotation(Annotation::Kind::Loss, {tile.x, tile.y});
        }
        return std::nullopt;
    case AgeReached:
        return annotation(Annotation::Kind::Age, {event.amount});
    case Resigned:
    case Defeated:
        return annotation(Annotation::Kind::Fall);
    case WonderFinished:
        return annotation(Annotation::Kind::Wonder);
    default:
        return std::nullopt;
    }
}

std::optional<Annotation> annotation_for(net::TurnNumber turn, const net::TurnNote& note) {
    const std::int64_t kind = place_in(kFiledNotes, note.kind);
    if (!within(kFiledNotes, kind)) {
        return std::nullopt;
    }
    return Annotation{.kind = Annotation::Kind::Note,
                      .seat = to_engine(note.seat).number,
                      .numbers = {turn, kind, place_in(kFiledReasons, note.reason),
                                  net::number_of(note.source), note.delay, note.value}};
}

Annotation annotation_for(const net::Stall& stall) {
    engine::SeatSet culprits;
    for (const net::Seat seat : stall.culprits) {
        culprits.insert(to_engine(seat));
    }
    return {.kind = Annotation::Kind::Stall,
            .numbers = {stall.turn, culprits.bits,
                        std::chrono::round<std::chrono::milliseconds>(stall.length).count(),
                        stall.cause == net::StallCause::SlowComputer ? 1 : 0}};
}

Annotation annotation_for_winners(engine::SeatSet winners) {
    return {.kind = Annotation::Kind::Ending, .numbers = {winners.bits}};
}

std::vector<Annotation> annotations_for(const GraphSample& sample, std::size_t seats) {
    std::vector<Annotation> annotations;
    for (const engine::Seat seat : std::span{engine::kPlayerSeats}.first(seats)) {
        const GraphSample::SeatStats& had = sample.seats[seat];
        annotations.push_back({sample.tick,
                               Annotation::Kind::SeatStats,
                               seat.number,
                               {had.gathered, had.villagers, had.army, had.score}});
    }
    return annotations;
}

std::optional<net::LogEntry> note_in(const Annotation& annotation) {
    if (annotation.kind != Annotation::Kind::Note || !within(kFiledNotes, annotation[1]) ||
        !within(kFiledReasons, annotation[2]) || annotation[3] < 0 ||
        annotation[3] > net::kMaxSeats) {
        return std::nullopt;
    }
    return net::LogEntry{static_cast<net::TurnNumber>(annotation[0]),
                         static_cast<std::uint32_t>(annotation.tick),
                         {.kind = kFiledNotes.at(static_cast<std::size_t>(annotation[1])),
                          .seat = net::seat_at(annotation.seat),
                          .reason = kFiledReasons.at(static_cast<std::size_t>(annotation[2])),
                          .source = net::seat_at(static_cast<int>(annotation[3])),
                          .delay = static_cast<std::uint8_t>(annotation[4]),
                          .value = static_cast<std::uint32_t>(annotation[5])}};
}

std::optional<net::Stall> stall_in(const Annotation& annotation) {
    if (annotation.kind != Annotation::Kind::Stall) {
        return std::nullopt;
    }
    net::Stall stall{
        .turn = static_cast<net::TurnNumber>(annotation[0]),
        .length =
            std::chrono::milliseconds{std::clamp<std::int64_t>(annotation[2], 0, kLongestStallMs)},
        .cause = annotation[3] != 0 ? net::StallCause::SlowComputer : net::StallCause::Link};
    for (const engine::Seat seat : engine::kPlayerSeats) {
        stall.culprits.set(to_net(seat), players_in(annotation[1]).contains(seat));
    }
    return stall;
}

std::optional<engine::SeatSet> winners_in(const Annotation& annotation) {
    return annotation.kind == Annotation::Kind::Ending ? std::optional{players_in(annotation[0])}
                                                       : std::nullopt;
}

std::vector<GraphSample> graph_samples_in(std::span<const Annotation> annotations) {
    std::vector<GraphSample> graph_samples;
    for (const Annotation& annotation : annotations) {
        if (annotation.kind != Annotation::Kind::SeatStats) {
            continue;
        }
        if (graph_samples.empty() || graph_samples.back().tick != annotation.tick) {
            graph_samples.push_back({.tick = annotation.tick});
        }
        const auto number = [&](std::size_t index) {
            return static_cast<std::int32_t>(
                std::clamp<std::int64_t>(annotation[index], 0, INT32_MAX));
        };
        graph_samples.back().seats[engine::Seat{annotation.seat}] = {number(0), number(1),
                                                                     number(2), number(3)};
    }
    return graph_samples;
}

} // namespace cohort::game
