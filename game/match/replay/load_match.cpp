#include "game/match/replay/load_match.hpp"

#include <algorithm>

#include "engine/save/snapshot.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/match/replay/playback.hpp"
#include "game/records/annotations.hpp"
#include "game/records/resume_point.hpp"

namespace cohort::game {
namespace {

engine::Seat recorders_seat(const MatchFile& file) {
    if (const std::uint8_t own = file.segments.back().seat; own != 0) {
        return {own};
    }
    const std::vector<engine::SeatSetup>& seats = file.plan.setup.seats;
    const auto person =
        std::ranges::find(seats, engine::Controller::Person, &engine::SeatSetup::controller);
    return engine::kPlayerSeats.at(person != seats.end() ? person - seats.begin() : 0);
}

void give_out_seats(engine::MatchSetup& setup, engine::Seat own, const LoadOptions& options) {
    for (std::size_t index = 0; index < setup.seats.size(); ++index) {
        engine::SeatSetup& seat = setup.seats[index];
        if (engine::kPlayerSeats[index] == own) {
            if (seat.controller != engine::Controller::Person && !options.name.empty()) {
                seat.name = options.name;
            }
            seat.controller = engine::Controller::Person;
            seat.bot.clear();
            seat.bot_script.clear();
        } else if (seat.controller == engine::Controller::Person && !options.hosted) {
            seat.controller = engine::Controller::Bot;
            seat.bot = kStandInLevel;
            seat.bot_script.clear();
        }
    }
}

/// The shortest start of the file that tells all of the match up to `tick`.
net::Bytes past_until(const MatchFile& file, engine::Tick tick) {
    auto reach = std::ranges::upper_bound(file.reaches, tick, {}, &MatchFile::Reach::tick);
    if (reach != file.reaches.begin() && std::prev(reach)->tick == tick) {
        --reach;
    }
    return {file.bytes.begin(), file.bytes.begin() + static_cast<std::ptrdiff_t>(reach->bytes)};
}

std::shared_ptr<ResumePoint> resume(const Playback& playback, engine::Seat seat) {
    const MatchFile& file = playback.file();
    const engine::Tick tick = playback.world().tick;
    auto resumed = std::make_shared<ResumePoint>(ResumePoint{
        .tick = tick,
        .world = engine::save_world(playback.world()),
        .graph_samples = graph_samples_in(file.annotations_until(tick)),
        .waiting = tick == file.end ? file.waiting : std::vector<format::RecordedCommand>{},
        .seat = seat,
        .shortcuts = file.shortcuts_at(tick, seat),
        .source = file.path,
        .past = [kept = playback.shared_file(), tick] { return past_until(*kept, tick); }});
    for (const format::Segment& segment : file.segments) {
        for (std::size_t index = 0; index < segment.seats.size(); ++index) {
            // Someone who missed the last segment has their seat from an earlier one.
            if (const net::PublicKey& key = segment.seats[index].key; key != net::PublicKey{}) {
                resumed->keys[to_net(engine::kPlayerSeats[index])] = key;
            }
        }
    }
    if (!file.warning.empty() && tick == file.end) {
        resumed->warnings.push_back(file.warning);
    }
    if (playback.findings().first_difference) {
        resumed->warnings.emplace_back(
            tr("This match was saved by a version that simulates differently. It is re-anchored: "
               "all units take up their orders afresh."));
    }
    return resumed;
}

} // namespace

Result<Plan> load_match(const SharedMatchFile& file, const LoadOptions& options) {
    Plan plan = file->plan;
    const engine::Seat seat = options.seat.value_or(recorders_seat(*file));
    if (seat == engine::kNature || seat.number > plan.setup.seats.size()) {
        return fail(tr("the match has no seat {}", int{seat.number}));
    }
    const auto playback = Playback::open(file, options.at.value_or(file->end));
    if (!playback) {
        return fail(tr("cannot open {}: {}", to_utf8(file->path), playback.error().message));
    }
    give_out_seats(plan.setup, seat, options);
    plan.resumed = resume(*playback, seat);
    return check(plan).map([&] { return std::move(plan); });
}

} // namespace cohort::game
