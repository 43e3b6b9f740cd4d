#include "game/match/replay/playback.hpp"

#include <algorithm>

#include "engine/commands/command.hpp"
#include "engine/save/snapshot.hpp"
#include "engine/sim/step.hpp"

namespace cohort::game {

using engine::Tick;

Playback::Playback(SharedMatchFile file)
    : file_{std::move(file)}, snapshots_{file_},
      world_{.rules = file_->plan.rules,
             .setup = std::make_shared<const engine::MatchSetup>(file_->plan.setup)} {}

Result<Playback> Playback::open(SharedMatchFile file, Tick tick) {
    Playback playback{std::move(file)};
    return playback.seek(tick).map([&] { return std::move(playback); });
}

std::size_t Playback::anchor_before(Tick tick) const {
    const auto after = std::ranges::upper_bound(file_->anchors, tick, {}, [&](std::size_t index) {
        return file_->snapshots[index].check.tick;
    });
    return static_cast<std::size_t>(after - file_->anchors.begin()) - 1;
}

Result<> Playback::seek(Tick tick) {
    tick = std::clamp(tick, file_->start(), file_->end);
    std::size_t anchor = anchor_before(tick);
    if (anchor + 1 < file_->anchors.size() && file_->anchor(anchor + 1).leap &&
        tick > file_->anchor(anchor + 1).turns_end) {
        tick = file_->anchor(++anchor).check.tick;
    }
    // One that lacks only its transient part is reached exactly from an earlier one.
    while (anchor > 0 && !snapshots_.is_whole(anchor) && !snapshots_.is_foreign(anchor) &&
           tick - file_->anchor(anchor - 1).check.tick <= format::kLongestWithoutSnapshot) {
        --anchor;
    }
    Result<> result;
    if (!placed_ || world_.tick > tick || world_.tick < file_->anchor(anchor).check.tick) {
        result = take_anchor(anchor);
    }
    for (engine::Events events; result && world_.tick < tick; events.clear()) {
        result = step(events);
    }
    return result;
}

std::span<const format::RecordedCommand> Playback::next_commands() const {
    const auto commands =
        std::ranges::equal_range(file_->commands, world_.tick, {}, &format::RecordedCommand::tick);
    return {commands.begin(), commands.end()};
}

Result<> Playback::step(engine::Events& events) {
    const std::size_t next = anchor_before(world_.tick) + 1;
    const MatchFile::Snapshot* coming =
        next < file_->anchors.size() ? &file_->anchor(next) : nullptr;
    if (coming != nullptr && coming->leap && world_.tick >= coming->turns_end) {
        return take_anchor(anchor_before(coming->check.tick));
    }
    std::vector<engine::Command> commands;
    for (const format::RecordedCommand& recorded : next_commands()) {
        if (auto command = engine::decode(recorded.command, engine::Seat{recorded.seat})) {
            commands.push_back(std::move(*command));
        }
    }
    engine::step(world_, commands, events);
    hash_.reset();
    for (const format::HashCheck& check :
         std::ranges::equal_range(file_->checks, world_.tick, {}, &format::HashCheck::tick)) {
        agrees(check.hash);
    }
    if (coming != nullptr && coming->check.tick == world_.tick) {
        return pass_anchor(anchor_before(world_.tick));
    }
    return {};
}

bool Playback::agrees(std::uint64_t stored) {
    if (!hash_) {
        hash_ = engine::hash_world(world_);
    }
    ++findings_.hashes_checked;
    if (*hash_ != stored) {
        findings_.first_difference =
            std::min(findings_.first_difference.value_or(world_.tick), world_.tick);
    }
    return *hash_ == stored;
}

Result<> Playback::pass_anchor(std::size_t anchor) {
    if (!agrees(file_->anchor(anchor).check.hash)) {
        ++findings_.re_anchorings;
        findings_.other_simulation |= snapshots_.is_foreign(anchor);
        return snapshots_.read(anchor, world_).map([&] { hash_ = engine::hash_world(world_); });
    }
    if (!thorough_) {
        return {};
    }
    engine::World stored{.rules = world_.rules, .setup = world_.setup};
    return snapshots_.read(anchor, stored).map([&] {
        if (snapshots_.is_whole(anchor)) {
            agrees(engine::hash_world(stored));
        }
    });
}

Result<> Playback::take_anchor(std::size_t anchor) {
    return snapshots_.read(anchor, world_).map([&] {
        placed_ = true;
        hash_.reset();
        if (!agrees(file_->anchor(anchor).check.hash)) {
            ++findings_.re_anchorings;
            findings_.other_simulation |= snapshots_.is_foreign(anchor);
        }
    });
}

} // namespace cohort::game
