#include "net/star/redundant_stream.hpp"

namespace cohort::net::star {
namespace {

constexpr std::size_t kMostEarlySlices = 2 * kSlicesUnderWay;
constexpr std::size_t kSpareStreamBytes = 16 * kKiB;

} // namespace

void RedundantStream::forget_before(Offset offset) {
    const Offset kept = std::clamp(offset, begin_, end());
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(kept - begin_));
    begin_ = kept;
    if (bytes_.capacity() > 4 * bytes_.size() + kSpareStreamBytes) {
        bytes_.shrink_to_fit();
    }
}

ByteView RedundantStream::slice(Offset offset) const {
    assert(offset >= begin_ && offset <= end());
    const ByteView rest = ByteView{bytes_}.subspan(offset - begin_);
    return rest.first(std::min(rest.size(), kMaxSliceBytes));
}

void RedundantStreamReader::take(const Slice& slice) {
    if (broken_ || slice.bytes.empty()) {
        return;
    }
    if (slice.offset > has_) {
        if (early_.size() < kMostEarlySlices) {
            early_.try_emplace(slice.offset, slice.bytes.begin(), slice.bytes.end());
        }
        return;
    }
    join(slice.offset, slice.bytes);
    for (; !early_.empty() && early_.begin()->first <= has_; early_.erase(early_.begin())) {
        join(early_.begin()->first, early_.begin()->second);
    }
}

void RedundantStreamReader::join(Offset offset, ByteView bytes) {
    const ByteView news = bytes.subspan(std::min<Offset>(has_ - offset, bytes.size()));
    Writer{unread_}.raw(news);
    has_ += news.size();
}

std::optional<Bytes> RedundantStreamReader::poll() {
    ByteView rest = unread_;
    auto message = take_frame(rest, longest_, broken_);
    unread_.erase(unread_.begin(), unread_.end() - std::ssize(rest));
    return message;
}

} // namespace cohort::net::star
