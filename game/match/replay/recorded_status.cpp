#include "game/match/replay/recorded_status.hpp"

#include "game/records/annotations.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostListed = 1024;

void follow_note(const net::LogEntry& entry, net::Seat recorder, net::SessionStatus& status) {
    using enum net::TurnNote::Kind;
    const net::TurnNote& note = entry.note;
    if (note.kind == Kicked || note.kind == Joined) {
        status.members.set(note.seat, note.kind == Joined);
    } else if (note.kind == PaceChanged) {
        status.pace = {std::clamp(net::from_ms(note.value), net::kTickLength, net::kLongestTurn),
                       std::clamp<std::uint8_t>(note.delay, 1, net::kMaxDelay)};
    }
    status.split |= note.kind == Split;
    status.desyncs += note.kind == Desynced || note.kind == BeyondRepair ? 1 : 0;
    status.repairs += note.kind == Repaired && note.seat == recorder ? 1 : 0;
    status.log.push_back(entry);
}

void keep_last(auto& items) {
    if (items.size() > kMostListed) {
        items.erase(items.begin(), items.end() - kMostListed);
    }
}

} // namespace

net::SessionStatus recorded_status(const MatchFile& file, engine::Tick tick) {
    net::SessionStatus status{.phase = net::Phase::Watching,
                              .tick = static_cast<std::uint32_t>(tick)};
    const std::vector<engine::SeatSetup>& seats = file.plan.setup.seats;
    for (std::size_t index = 0; index < seats.size(); ++index) {
        status.members.set(net::seat_at(static_cast<int>(index) + 1),
                           seats[index].controller == engine::Controller::Person);
    }
    // Turns are not kept, so their number is counted on from the last that an annotation names.
    engine::Tick counted_at = file.start();
    for (const format::Annotation& annotation : file.annotations_until(tick)) {
        if (annotation.kind == format::Annotation::Kind::Stall) {
            const net::Stall& stall = status.recent_stalls.emplace_back(*stall_in(annotation));
            ++status.stalls;
            status.stalled += stall.length;
        } else if (const auto entry = note_in(annotation)) {
            follow_note(*entry, net::seat_at(file.segments.back().seat), status);
            status.turn = entry->turn;
            counted_at = annotation.tick;
        }
    }
    status.turn +=
        static_cast<net::TurnNumber>((tick - counted_at) / (status.pace.turn / net::kTickLength));
    keep_last(status.recent_stalls);
    keep_last(status.log);
    return status;
}

} // namespace cohort::game
