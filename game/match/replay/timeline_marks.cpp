#include "game/match/replay/timeline_marks.hpp"

#include <algorithm>

#include "engine/rules/rules.hpp"
#include "game/base/text/text.hpp"
#include "game/match/notices.hpp"
#include "game/records/annotations.hpp"

namespace cohort::game {
namespace {

using format::Annotation;

/// A battle is this many losses or more, with no longer lull between two of them.
constexpr std::size_t kLeastBattleLosses = 4;
constexpr engine::Tick kLongestLull = 15 * engine::kTicksPerSecond;
/// A war that never lets up is marked as a row of battles.
constexpr engine::Tick kLongestBattle = 90 * engine::kTicksPerSecond;

void add_battles(const MatchFile& file, std::vector<TimelineMark>& marks) {
    std::vector<const Annotation*> losses;
    const auto end_battle = [&] {
        if (losses.size() >= kLeastBattleLosses) {
            const auto coordinate = [&](std::size_t axis) {
                return static_cast<std::int32_t>(
                    std::clamp<std::int64_t>((*losses.front())[axis], 0, engine::kMaxMapSide));
            };
            marks.push_back({.kind = TimelineMark::Kind::Battle,
                             .tick = losses.front()->tick,
                             .until = losses.back()->tick,
                             .text = tr("A battle with {} losses.", losses.size()),
                             .place = engine::Tile{coordinate(0), coordinate(1)}});
        }
        losses.clear();
    };
    for (const Annotation& annotation : file.annotations) {
        if (annotation.kind == Annotation::Kind::Loss) {
            if (!losses.empty() && (annotation.tick - losses.back()->tick > kLongestLull ||
                                    annotation.tick - losses.front()->tick > kLongestBattle)) {
                end_battle();
            }
            losses.push_back(&annotation);
        }
    }
    end_battle();
}

std::optional<TimelineMark> mark_for(const MatchFile& file, const Annotation& annotation) {
    const NoticeWriter notice_writer{file.plan.setup, net::Seat::None};
    const std::string name = notice_writer.name_of(net::seat_at(annotation.seat));
    const auto mark = [&](TimelineMark::Kind kind, std::string text) {
        return TimelineMark{kind, annotation.tick, annotation.tick, engine::Seat{annotation.seat},
                            std::move(text)};
    };
    const std::vector<engine::AgeKind>& ages = file.plan.rules->ages;
    if (annotation.kind == Annotation::Kind::Age && annotation[0] >= 1 &&
        annotation[0] <= std::ssize(ages)) {
        const std::string& age = ages[static_cast<std::size_t>(annotation[0] - 1)].name;
        return mark(TimelineMark::Kind::Age, tr("{} reaches the {}.", name, tr(age.c_str())));
    }
    if (annotation.kind == Annotation::Kind::Fall) {
        return mark(TimelineMark::Kind::Fall, tr("{} is out of the match.", name));
    }
    if (annotation.kind == Annotation::Kind::Wonder) {
        return mark(TimelineMark::Kind::Wonder, tr("{} finishes a wonder.", name));
    }
    if (const auto entry = note_in(annotation);
        entry && entry->note.kind == net::TurnNote::Kind::Kicked) {
        return mark(TimelineMark::Kind::Kick,
                    notice_writer.tell(entry->note).value_or(Notice{}).text);
    }
    return std::nullopt;
}

} // namespace

std::vector<TimelineMark> find_marks(const MatchFile& file) {
    std::vector<TimelineMark> marks;
    add_battles(file, marks);
    for (std::size_t index = 1; index < file.anchors.size(); ++index) {
        if (const MatchFile::Snapshot& snapshot = file.anchor(index); snapshot.leap) {
            marks.push_back({.kind = TimelineMark::Kind::Absence,
                             .tick = snapshot.turns_end,
                             .until = snapshot.check.tick,
                             .text = tr("Whoever recorded the match was away.")});
        }
    }
    for (const Annotation& annotation : file.annotations) {
        if (auto mark = annotation.seat != 0 ? mark_for(file, annotation) : std::nullopt) {
            marks.push_back(std::move(*mark));
        }
    }
    std::ranges::sort(marks, {}, [](const TimelineMark& mark) {
        return std::tuple{mark.tick, mark.kind, mark.seat};
    });
    return marks;
}

} // namespace cohort::game
