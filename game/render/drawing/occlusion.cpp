#include "game/render/drawing/occlusion.hpp"

#include <bit>

#include "game/platform/blend.hpp"

namespace cohort::game {
namespace {

using Cells = std::uint64_t;

constexpr int kCellPx = kPixelsAtOnce;
constexpr int kBytePx = 8 * kCellPx;
constexpr int kWordPx = kBytePx * sizeof(Cells);

static_assert(std::endian::native == std::endian::little, "Cells are read as one word");

/// The bits from `first` up to `end`, which is below 64.
Cells cells_between(int first, int end) {
    return first < end ? (Cells{1} << end) - (Cells{1} << first) : 0;
}

} // namespace

void Occlusion::clear(const Image& canvas) {
    width_px_ = canvas.width();
    covered_.reset(width_px_ / kBytePx + static_cast<int>(sizeof(Cells)), canvas.height());
    showing_.clear();
}

std::size_t Occlusion::add(const Sprite& sprite, Point anchor, bool opaque) {
    const std::size_t ticket = showing_.size();
    showing_.insert(showing_.end(), sprite.body.runs.begin(), sprite.body.runs.end());
    const int left = nearest_pixel(anchor.x) + sprite.body.left;
    const int top = nearest_pixel(anchor.y) + sprite.body.top;

    // One word of cells must span the sprite. The few that are wider are drawn whole.
    const int byte = std::max(left, 0) / kBytePx;
    const int shift = left - byte * kBytePx;
    const int limit = width_px_ - byte * kBytePx;
    if (left >= width_px_ || shift + sprite.body.values.width() > kWordPx - kCellPx) {
        return ticket;
    }
    const auto in_word = [&](int column) { return std::clamp(column + shift, 0, limit); };
    const int last_row = std::min(sprite.body.values.height(), covered_.height() - top);
    for (int y = std::max(0, -top); y < last_row; ++y) {
        PixelRun& run = showing_[ticket + y];
        Cells covered = 0;
        std::memcpy(&covered, &covered_.at(byte, top + y), sizeof covered);
        const Cells open = ~covered & cells_between(in_word(run.begin) / kCellPx,
                                                    (in_word(run.end) + kCellPx - 1) / kCellPx);
        if (open == 0) {
            run = {};
            continue;
        }
        // Kept to the sprite's own whole vectors.
        const int first = std::countr_zero(open) * kCellPx - shift;
        const int end = static_cast<int>(std::bit_width(open)) * kCellPx - shift;
        run = {std::max(run.begin, first / kCellPx * kCellPx),
               std::min(run.end, (end + kCellPx - 1) / kCellPx * kCellPx)};
        if (opaque) {
            covered |= cells_between((in_word(sprite.solid[y].begin) + kCellPx - 1) / kCellPx,
                                     in_word(sprite.solid[y].end) / kCellPx);
            std::memcpy(&covered_.at(byte, top + y), &covered, sizeof covered);
        }
    }
    return ticket;
}

std::span<const PixelRun> Occlusion::showing(const Sprite& sprite, std::size_t ticket) const {
    return std::span{showing_}.subspan(ticket, sprite.body.runs.size());
}

} // namespace cohort::game
