#include "engine/paths/funnel.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// One side of the fan of directions that are still free: so many columns over so many rows.
struct FanEdge {
    std::int32_t columns;
    std::int32_t rows;

    [[nodiscard]] bool left_of(FanEdge other) const {
        return columns * other.rows < other.columns * rows;
    }
};

void add_bend(std::vector<Tile>& bends, Tile tile) {
    if (bends.empty() || bends.back() != tile) {
        bends.push_back(tile);
    }
}

} // namespace

void Funnel::find_descents(const OpenTiles& open, std::span<const Tile> walk) {
    descents_.clear();
    for (std::size_t i = 1; i < walk.size(); ++i) {
        const Tile from = walk[i - 1];
        const std::int32_t to_row = walk[i].y;
        if (to_row == from.y) {
            continue;
        }
        const bool goes_back = !descents_.empty() && descents_.back().from_row == to_row &&
                               from.x >= descents_.back().columns.first &&
                               from.x <= descents_.back().columns.last;
        if (goes_back) {
            descents_.pop_back();
        } else {
            descents_.push_back(
                {from.y, to_row, open.opening_below({from.x, std::min(from.y, to_row)})});
        }
    }
}

void Funnel::pull(const OpenTiles& open, std::span<const Tile> walk, std::vector<Tile>& bends) {
    find_descents(open, walk);
    bends.assign(1, walk.front());
    stretch_.assign(1, {walk.front().x, walk.front().x});
    std::int32_t first_row = walk.front().y;

    // Narrows the stretch's last row to `next`. Where the two do not overlap, the string must run
    // along the row between their nearest ends, and a new stretch begins.
    const auto leave_row = [&](std::int32_t row, Columns next) {
        Columns& last = stretch_.back();
        if (next.first <= last.last && next.last >= last.first) {
            last = {std::max(last.first, next.first), std::min(last.last, next.last)};
            return;
        }
        const std::int32_t end = std::clamp(next.first, last.first, last.last);
        const std::int32_t restart = std::clamp(end, next.first, next.last);
        last = {end, end};
        pull_stretch(first_row, row, bends);
        add_bend(bends, {restart, row});
        stretch_.assign(1, {restart, restart});
        first_row = row;
    };
    for (const Descent& descent : descents_) {
        leave_row(descent.from_row, descent.columns);
        stretch_.push_back(descent.columns);
    }
    leave_row(walk.back().y, {walk.back().x, walk.back().x});
    pull_stretch(first_row, walk.back().y, bends);
}

void Funnel::pull_stretch(std::int32_t first_row, std::int32_t last_row,
                          std::vector<Tile>& bends) const {
    const std::int32_t heading = last_row < first_row ? -1 : 1;
    const auto count = static_cast<std::int32_t>(stretch_.size());
    std::int32_t column = stretch_.front().first;
    for (std::int32_t at = 0; at + 1 < count;) {
        FanEdge left{stretch_[at + 1].first - column, 1};
        FanEdge right{stretch_[at + 1].last - column, 1};
        // The string bends round the edge of the fan that a row lies wholly beyond. If none does,
        // both edges close on the stretch's end.
        bool bends_right = false;
        for (std::int32_t rows = 2; at + rows < count; ++rows) {
            const FanEdge first{stretch_[at + rows].first - column, rows};
            const FanEdge last{stretch_[at + rows].last - column, rows};
            bends_right = right.left_of(first);
            if (bends_right || last.left_of(left)) {
                break;
            }
            left = first.left_of(left) ? left : first;
            right = right.left_of(last) ? right : last;
        }
        const FanEdge edge = bends_right ? right : left;
        column += edge.columns;
        at += edge.rows;
        add_bend(bends, {column, first_row + at * heading});
    }
}

void cut_needless_bends(const OpenTiles& open, std::vector<Tile>& bends) {
    std::size_t kept = 0;
    for (const Tile bend : bends) {
        while (kept >= 2 && open.has_lane(bends[kept - 2], bend)) {
            --kept;
        }
        bends[kept++] = bend;
    }
    bends.resize(kept);
}

} // namespace cohort::engine
