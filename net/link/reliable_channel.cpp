#include "net/link/reliable_channel.hpp"

#include "net/wire/serial.hpp"

namespace cohort::net {
namespace {

constexpr Duration kLongestBackoff = 300ms;

} // namespace

void ChannelSender::push(ByteView message) {
    Bytes framed;
    Writer{framed}.view(message, message.size());
    queued_bytes_ += framed.size();
    for (ByteView rest = framed; !rest.empty();) {
        // Small messages share a piece that has not gone out yet.
        if (pieces_.empty() || pieces_.back().tries > 0 ||
            pieces_.back().bytes.size() == kMaxPieceBytes) {
            pieces_.push_back({.number = next_number_++});
        }
        Bytes& piece = pieces_.back().bytes;
        const std::size_t count = std::min(rest.size(), kMaxPieceBytes - piece.size());
        Writer{piece}.raw(rest.first(count));
        rest = rest.subspan(count);
    }
}

const ChannelSender::Piece* ChannelSender::due(Time now, std::size_t room) const {
    const std::size_t count = std::min<std::size_t>(pieces_.size(), kChannelWindow);
    for (std::size_t index = 0; index < count; ++index) {
        const Piece& piece = pieces_[index];
        if (!piece.acked && piece.due <= now) {
            return piece.bytes.size() <= room ? &piece : nullptr;
        }
    }
    return nullptr;
}

void ChannelSender::sent(std::uint32_t number, Time now, Duration patience) {
    Piece& piece = *find(number);
    piece.due = now + patience + std::min(patience * piece.tries / 2, kLongestBackoff);
    piece.tries += piece.tries < 0xff ? 1 : 0;
}

void ChannelSender::acked(std::uint32_t number) {
    if (Piece* piece = find(number)) {
        piece->acked = true;
    }
    while (!pieces_.empty() && pieces_.front().acked) {
        queued_bytes_ -= pieces_.front().bytes.size();
        pieces_.pop_front();
    }
}

Time ChannelSender::next_due() const {
    Time due = kNever;
    const std::size_t count =
        queued_bytes_ == 0 ? 0 : std::min<std::size_t>(pieces_.size(), kChannelWindow);
    for (std::size_t index = 0; index < count; ++index) {
        due = pieces_[index].acked ? due : std::min(due, pieces_[index].due);
    }
    return due;
}

ChannelSender::Piece* ChannelSender::find(std::uint32_t number) {
    if (pieces_.empty() || number - pieces_.front().number >= pieces_.size()) {
        return nullptr;
    }
    return &pieces_[number - pieces_.front().number];
}

void ChannelReceiver::take(std::uint32_t number, ByteView piece) {
    if (overflowed_ || number - next_number_ >= kChannelWindow) {
        return;
    }
    if (number != next_number_) {
        early_.try_emplace(number, piece.begin(), piece.end());
        return;
    }
    append(piece);
    while (auto next = early_.extract(next_number_)) {
        append(next.mapped());
    }
}

void ChannelReceiver::append(ByteView piece) {
    ++next_number_;
    Writer{partial_}.raw(piece);
    ByteView rest = partial_;
    while (auto message = take_frame(rest, limit_bytes_, overflowed_)) {
        complete_.push_back(std::move(*message));
    }
    if (rest.size() < partial_.size()) {
        partial_ = Bytes(rest.begin(), rest.end());
    }
}

std::optional<Transfer> ChannelReceiver::progress() const {
    Reader reader{partial_};
    std::size_t length = 0;
    reader.number(length, limit_bytes_);
    if (!reader.ok()) {
        return std::nullopt;
    }
    return Transfer{std::min(length, reader.rest().size() + early_.size() * kMaxPieceBytes),
                    length};
}

} // namespace cohort::net
