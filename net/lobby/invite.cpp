// A code is Crockford's base 32 of: a byte that names the layout, the layout's fields, a CRC-16.

#include "net/lobby/invite.hpp"

#include "net/wire/serial.hpp"
#include "net/wire/text.hpp"

namespace cohort::net {
namespace {

constexpr std::string_view kAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr unsigned kBitsPerSymbol = 5;
constexpr std::size_t kGroupSymbols = 4;
// A host's name is rarely as long as this and holds a digit too.
constexpr std::size_t kShortestLikeness = 16;
constexpr std::size_t kLongestCodeBytes = 200;
// Layouts count from 8, so that every code begins with the digit 1.
constexpr std::uint8_t kPublicLayout = 9;
constexpr std::uint8_t kSecretLayout = 10;
// Part of the layout, so it stays if the default port ever moves.
constexpr std::uint16_t kUsualCodePort = 28800;
constexpr std::uint32_t kHomePrefix = 0xc0a8; // 192.168

/// The bits of the byte that says what a code holds. What is usual is left out, to keep it short.
enum CodeShape : std::uint8_t {
    kOwnCount = 3,
    kOwnAtHome = 4,
    kOwnPortUsual = 8,
    kHasOutside = 16,
    kOutsidePortSame = 32,
    kHasServer = 64,
    kServerPortUsual = 128,
};

std::uint16_t own_port(const Invite& invite) {
    return invite.own.empty() ? kUsualCodePort : invite.own.front().port;
}

std::uint8_t shape_of(const Invite& invite) {
    assert(invite.own.size() <= Invite::kMostOwn);
    const auto at_home = [](const Address& address) { return address.ip >> 16 == kHomePrefix; };
    const auto bit = [](bool set, CodeShape which) { return set ? unsigned{which} : 0U; };
    return static_cast<std::uint8_t>(
        invite.own.size() | bit(std::ranges::all_of(invite.own, at_home), kOwnAtHome) |
        bit(own_port(invite) == kUsualCodePort, kOwnPortUsual) |
        bit(invite.outside.has_value(), kHasOutside) |
        bit(invite.outside && invite.outside->port == own_port(invite), kOutsidePortSame) |
        bit(invite.server.has_value(), kHasServer) |
        bit(invite.server && invite.server->port == kUsualCodePort, kServerPortUsual));
}

struct CodeFields {
    Invite invite;

    void fields(auto& wire) {
        std::uint8_t layout = invite.secret ? kSecretLayout : kPublicLayout;
        std::uint8_t shape = shape_of(invite);
        wire(fixed(layout), fixed(shape));
        const auto port = [&](std::uint16_t given, CodeShape left_out, std::uint16_t usual) {
            if ((shape & left_out) != 0) {
                return usual;
            }
            wire(fixed(given));
            return given;
        };
        const std::uint16_t own = port(own_port(invite), kOwnPortUsual, kUsualCodePort);
        invite.own.resize(shape & kOwnCount);
        for (Address& address : invite.own) {
            address.port = own;
            if ((shape & kOwnAtHome) != 0) {
                auto low = static_cast<std::uint16_t>(address.ip);
                wire(fixed(low));
                address.ip = kHomePrefix << 16 | low;
            } else {
                wire(fixed(address.ip));
            }
        }
        if ((shape & kHasOutside) != 0) {
            Address& outside = invite.outside ? *invite.outside : invite.outside.emplace();
            wire(fixed(outside.ip));
            outside.port = port(outside.port, kOutsidePortSame, own);
        }
        if ((shape & kHasServer) != 0) {
            Address& server = invite.server ? *invite.server : invite.server.emplace();
            wire(fixed(server.ip));
            server.port = port(server.port, kServerPortUsual, kUsualCodePort);
        }
        wire(invite.pin);
        if (layout == kSecretLayout) {
            wire(invite.secret ? *invite.secret : invite.secret.emplace());
        }
        wire.require(layout >= kPublicLayout && shape == shape_of(invite) &&
                     (shape & (kOwnCount | kHasOutside | kHasServer)) != 0);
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

/// The bytes as symbols, the last filled up with zeros.
Bytes symbols_of(Bytes bytes) {
    const std::size_t count = (bytes.size() * 8 + kBitsPerSymbol - 1) / kBitsPerSymbol;
    bytes.push_back(0);
    Bytes symbols = regroup(bytes, 8, kBitsPerSymbol);
    symbols.resize(count);
    return symbols;
}

/// Mail and chat programs put typographer's dashes in place of plain ones.
std::string with_plain_dashes(std::string text) {
    for (const std::string_view dash :
         {"\u2010", "\u2011", "\u2012", "\u2013", "\u2014", "\u2212"}) {
        for (std::size_t at = text.find(dash); at != std::string::npos; at = text.find(dash, at)) {
            text.replace(at, dash.size(), "-");
        }
    }
    return text;
}

bool looks_like_a_code(std::string_view text, std::size_t symbols) {
    const bool cut_short = symbols >= 2 * kGroupSymbols && text.front() == '1' &&
                           text.find_first_of("- ") == kGroupSymbols;
    return (symbols >= kShortestLikeness || cut_short) &&
           text.find_first_of(".:") == std::string_view::npos &&
           text.find_first_of("0123456789") != std::string_view::npos;
}

} // namespace

KeyPin pin_of(const PublicKey& key) {
    const Digest hash = digest({key});
    KeyPin pin{};
    std::copy_n(hash.begin(), pin.size(), pin.begin());
    return pin;
}

std::vector<Address> Invite::addresses() const {
    std::vector<Address> all = own;
    if (outside) {
        all.push_back(*outside);
    }
    return all;
}

std::string write_invite(const Invite& invite) {
    Bytes bytes = encode(CodeFields{invite});
    const std::uint16_t sum = checksum(bytes);
    bytes.push_back(static_cast<std::uint8_t>(sum >> 8));
    bytes.push_back(static_cast<std::uint8_t>(sum));
    std::string code;
    for (const std::uint8_t symbol : symbols_of(std::move(bytes))) {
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
    const std::string plain = with_plain_dashes(tidy_text(text, kLongestCodeBytes));
    for (const char typed : plain) {
        if (typed != ' ' && typed != '-') {
            const std::size_t value = kAlphabet.find(as_meant(typed));
            legible = legible && value != std::string_view::npos;
            symbols.push_back(static_cast<std::uint8_t>(value % kAlphabet.size()));
        }
    }
    const Bytes bytes = regroup(symbols, kBitsPerSymbol, 8);
    if (!legible || symbols.size() < kShortestLikeness || symbols != symbols_of(bytes) ||
        checksum(bytes) != 0) {
        return looks_like_a_code(plain, symbols.size()) ? InviteFault::Typo : InviteFault::NotACode;
    }
    if (bytes.front() > kSecretLayout) {
        return InviteFault::Newer;
    }
    const auto code =
        decode<CodeFields>(ByteView{bytes}.first(bytes.size() - sizeof(std::uint16_t)));
    if (!code) {
        return InviteFault::Typo;
    }
    return code->invite;
}

} // namespace cohort::net
