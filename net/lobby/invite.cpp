// A code is Crockford's base 32 of: a byte that names the layout, the layout's fields, a CRC-16.

#include "net/lobby/invite.hpp"

#include "net/lobby/text.hpp"
#include "net/wire/serial.hpp"

namespace cohort::net {
namespace {

constexpr std::string_view kAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr unsigned kBitsPerSymbol = 5;
constexpr std::size_t kGroupSymbols = 4;
// A host's name is rarely as long as this and holds a digit too.
constexpr std::size_t kShortestLikeness = 16;
constexpr std::size_t kLongestCodeBytes = 200;
// Layouts count from 8, so that every code begins with the digit 1.
constexpr std::uint8_t kDirectLayout = 8;

struct DirectCode {
    std::uint8_t layout = kDirectLayout;
    Invite invite;

    void fields(auto& wire) {
        wire.fixed(layout);
        wire.fixed(invite.address.ip);
        wire.fixed(invite.address.port);
        wire.value(invite.pin);
    }
};

/// CRC-16/CCITT, which catches every wrong symbol and every swap of neighbours. Over bytes that
/// end in their own checksum, it is zero.
std::uint16_t checksum(ByteView bytes) {
    unsigned crc = 0xffff;
    for (const std::uint8_t byte : bytes) {
        crc ^= unsigned{byte} << 8;
        for (int bit = 0; bit < 8; ++bit) {
            crc = ((crc & 0x8000) != 0 ? crc << 1 ^ 0x1021 : crc << 1) & 0xffff;
        }
    }
    return static_cast<std::uint16_t>(crc);
}

/// Cuts a run of `from`-bit numbers into `to`-bit ones. Bits that are left over are dropped.
Bytes regroup(ByteView numbers, unsigned from, unsigned to) {
    Bytes regrouped;
    unsigned held = 0;
    unsigned bits = 0;
    for (const std::uint8_t number : numbers) {
        held = held << from | number;
        for (bits += from; bits >= to; held &= (1U << bits) - 1) {
            bits -= to;
            regrouped.push_back(static_cast<std::uint8_t>(held >> bits));
        }
    }
    return regrouped;
}

char as_meant(char typed) {
    const char upper = typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
    if (upper == 'I' || upper == 'L') {
        return '1';
    }
    return upper == 'O' ? '0' : upper;
}

bool looks_like_a_code(std::string_view text, std::size_t symbols) {
    return symbols >= kShortestLikeness && text.find_first_of(".:") == std::string_view::npos &&
           text.find_first_of("0123456789") != std::string_view::npos;
}

} // namespace

KeyPin pin_of(const PublicKey& key) {
    const Digest hash = digest({key});
    KeyPin pin{};
    std::copy_n(hash.begin(), pin.size(), pin.begin());
    return pin;
}

std::string write_invite(const Invite& invite) {
    Bytes bytes = encode(DirectCode{.invite = invite});
    const std::uint16_t sum = checksum(bytes);
    bytes.push_back(static_cast<std::uint8_t>(sum >> 8));
    bytes.push_back(static_cast<std::uint8_t>(sum));
    std::string code;
    for (const std::uint8_t symbol : regroup(bytes, 8, kBitsPerSymbol)) {
        if (code.size() % (kGroupSymbols + 1) == kGroupSymbols) {
            code += '-';
        }
        code += kAlphabet[symbol];
    }
    return code;
}

std::variant<Invite, InviteFault> read_invite(std::string_view text) {
    Bytes symbols;
    bool legible = true;
    for (const char typed : lobby::tidy_text(text, kLongestCodeBytes)) {
        if (typed != ' ' && typed != '-') {
            const std::size_t value = kAlphabet.find(as_meant(typed));
            legible = legible && value != std::string_view::npos;
            symbols.push_back(static_cast<std::uint8_t>(value % kAlphabet.size()));
        }
    }
    const Bytes bytes = regroup(symbols, kBitsPerSymbol, 8);
    if (!legible || symbols.size() < kShortestLikeness || symbols.size() % 8 != 0 ||
        checksum(bytes) != 0) {
        return looks_like_a_code(text, symbols.size()) ? InviteFault::Typo : InviteFault::NotACode;
    }
    if (bytes.front() != kDirectLayout) {
        return InviteFault::Newer;
    }
    const auto code =
        decode<DirectCode>(ByteView{bytes}.first(bytes.size() - sizeof(std::uint16_t)));
    if (!code) {
        return InviteFault::Typo;
    }
    return code->invite;
}

} // namespace cohort::net
