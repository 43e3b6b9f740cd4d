#include "net/session/chat_line.hpp"

#include "net/session/spectators.hpp"

namespace cohort::net {
namespace {

constexpr Duration kChatLineCost = std::chrono::milliseconds{200};
constexpr Duration kChatBurst = std::chrono::seconds{10};

} // namespace

ChatLine ChatLine::of(Seat speaker, SeatSet to, std::string text) {
    std::size_t length = std::min(text.size(), kMaxChatBytes);
    const auto continues_a_character = [](char byte) { return (byte & 0xc0) == 0x80; };
    while (length > 0 && length < text.size() && continues_a_character(text[length])) {
        --length;
    }
    text.resize(length);
    return {speaker, speaker == Seat::None ? SeatSet::all() : to, std::move(text)};
}

ChatHeard ChatLine::heard() const {
    return {speaker, to, text, speaker == Seat::None ? spectator_name(spectator) : ""};
}

bool ChatRation::spend(Time now) {
    if (quiet_at_ > now + kChatBurst) {
        return false;
    }
    quiet_at_ = std::max(quiet_at_, now) + kChatLineCost;
    return true;
}

} // namespace cohort::net
