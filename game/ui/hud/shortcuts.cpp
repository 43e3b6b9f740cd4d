#include "game/ui/hud/shortcuts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <vector>

namespace cohort::game {
namespace {

constexpr float kBookmarkSteps = format::Bookmark::kStepsPerTile;

template <class Id>
std::vector<std::uint32_t> bits_of_ids(const std::vector<Id>& ids) {
    std::vector<std::uint32_t> bits(ids.size());
    std::ranges::transform(ids, bits.begin(), &Id::bits);
    return bits;
}

template <class Id>
std::vector<Id> distinct_ids(const std::vector<std::uint32_t>& all_bits) {
    std::vector<Id> ids;
    std::set<std::uint32_t> met;
    for (const std::uint32_t bits : all_bits) {
        if (met.insert(bits).second) {
            ids.push_back(Id::from_bits(bits));
        }
    }
    return ids;
}

} // namespace

format::Shortcuts shortcuts_of(const Commander& commander, const Bookmarks& bookmarks) {
    format::Shortcuts shortcuts;
    for (int number = 0; number < kGroups; ++number) {
        const Selection& group = commander.group(number);
        shortcuts.groups.at(number) = {bits_of_ids(group.units), bits_of_ids(group.buildings)};
    }
    for (int number = 0; number < kBookmarks; ++number) {
        if (const std::optional<WorldPoint>& place = bookmarks.at(number)) {
            shortcuts.bookmarks.at(number) =
                format::Bookmark{static_cast<std::int32_t>(std::lround(place->x * kBookmarkSteps)),
                                 static_cast<std::int32_t>(std::lround(place->y * kBookmarkSteps))};
        }
    }
    return shortcuts;
}

void restore_shortcuts(const format::Shortcuts& shortcuts, const engine::View& view,
                       Commander& commander, Bookmarks& bookmarks) {
    for (int number = 0; number < kGroups; ++number) {
        const format::Shortcuts::Group& group = shortcuts.groups.at(number);
        commander.set_group(view, number,
                            {.units = distinct_ids<engine::UnitId>(group.units),
                             .buildings = distinct_ids<engine::BuildingId>(group.buildings)});
    }
    const auto on_map = [](std::int32_t steps, std::int32_t tiles) {
        return std::clamp(static_cast<float>(steps) / kBookmarkSteps, 0.F,
                          static_cast<float>(tiles));
    };
    for (int number = 0; number < kBookmarks; ++number) {
        if (const auto& place = shortcuts.bookmarks.at(number)) {
            bookmarks.at(number) = WorldPoint{on_map(place->x, view.land.width()),
                                              on_map(place->y, view.land.height())};
        }
    }
}

} // namespace cohort::game
