#include "game/match/replay/marks.hpp"

#include <algorithm>

#include "engine/rules/rules.hpp"
#include "game/base/text/text.hpp"
#include "game/match/notices.hpp"
#include "game/records/remarks.hpp"

namespace cohort::game {
namespace {

using format::Remark;

/// A battle is this many losses or more, with no longer lull between two of them.
constexpr std::size_t kLeastBattleLosses = 4;
constexpr engine::Tick kLongestLull = 15 * engine::kTicksPerSecond;
/// A war that never lets up is marked as a row of battles.
constexpr engine::Tick kLongestBattle = 90 * engine::kTicksPerSecond;

void add_battles(const MatchFile& file, std::vector<Mark>& marks) {
    std::vector<const Remark*> losses;
    const auto end_battle = [&] {
        if (losses.size() >= kLeastBattleLosses) {
            const auto coordinate = [&](std::size_t axis) {
                return static_cast<std::int32_t>(
                    std::clamp<std::int64_t>((*losses.front())[axis], 0, engine::kMaxMapSide));
            };
            marks.push_back({.kind = Mark::Kind::Battle,
                             .tick = losses.front()->tick,
                             .until = losses.back()->tick,
                             .text = tr("A battle with {} losses.", losses.size()),
                             .place = engine::Tile{coordinate(0), coordinate(1)}});
        }
        losses.clear();
    };
    for (const Remark& remark : file.remarks) {
        if (remark.kind == Remark::Kind::Loss) {
            if (!losses.empty() && (remark.tick - losses.back()->tick > kLongestLull ||
                                    remark.tick - losses.front()->tick > kLongestBattle)) {
                end_battle();
            }
            losses.push_back(&remark);
        }
    }
    end_battle();
}

std::optional<Mark> mark_for(const MatchFile& file, const Remark& remark) {
    const Herald herald{file.plan.setup, net::Seat::None};
    const std::string name = herald.name_of(net::seat_at(remark.seat));
    const auto mark = [&](Mark::Kind kind, std::string text) {
        return Mark{kind, remark.tick, remark.tick, engine::Seat{remark.seat}, std::move(text)};
    };
    const std::vector<engine::AgeKind>& ages = file.plan.rules->ages;
    if (remark.kind == Remark::Kind::Age && remark[0] >= 1 && remark[0] <= std::ssize(ages)) {
        const std::string& age = ages[static_cast<std::size_t>(remark[0] - 1)].name;
        return mark(Mark::Kind::Age, tr("{} reaches the {}.", name, tr(age.c_str())));
    }
    if (remark.kind == Remark::Kind::Fall) {
        return mark(Mark::Kind::Fall, tr("{} is out of the match.", name));
    }
    if (remark.kind == Remark::Kind::Wonder) {
        return mark(Mark::Kind::Wonder, tr("{} finishes a wonder.", name));
    }
    if (const auto entry = note_in(remark);
        entry && entry->note.kind == net::TurnNote::Kind::Kicked) {
        return mark(Mark::Kind::Kick, herald.tell(entry->note).value_or(Notice{}).text);
    }
    return std::nullopt;
}

} // namespace

std::vector<Mark> find_marks(const MatchFile& file) {
    std::vector<Mark> marks;
    add_battles(file, marks);
    for (std::size_t index = 1; index < file.anchors.size(); ++index) {
        if (const MatchFile::Snapshot& snapshot = file.anchor(index); snapshot.leap) {
            marks.push_back({.kind = Mark::Kind::Absence,
                             .tick = snapshot.turns_end,
                             .until = snapshot.check.tick,
                             .text = tr("Whoever recorded the match was away.")});
        }
    }
    for (const Remark& remark : file.remarks) {
        if (auto mark = remark.seat != 0 ? mark_for(file, remark) : std::nullopt) {
            marks.push_back(std::move(*mark));
        }
    }
    std::ranges::sort(marks, {},
                      [](const Mark& mark) { return std::tuple{mark.tick, mark.kind, mark.seat}; });
    return marks;
}

} // namespace cohort::game
