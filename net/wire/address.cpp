#include "net/wire/address.hpp"

#include <charconv>

namespace cohort::net {
namespace {

std::optional<std::uint32_t> take_number(std::string_view& text, std::uint32_t most) {
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || value > most) {
        return std::nullopt;
    }
    text.remove_prefix(end - text.data());
    return value;
}

bool take_mark(std::string_view& text, char mark) {
    const bool found = text.starts_with(mark);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

} // namespace

std::string to_string(const Address& address) {
    std::string text;
    for (int shift = 24; shift >= 0; shift -= 8) {
        text += std::to_string((address.ip >> shift) & 0xff) + (shift > 0 ? '.' : ':');
    }
    text += std::to_string(address.port);
    if (address.is_relayed()) {
        text += '#' + std::to_string(address.relay_channel);
    }
    return text;
}

std::optional<Address> parse_address(std::string_view text, std::uint16_t default_port) {
    Address address{.port = default_port};
    for (int part = 0; part < 4; ++part) {
        if (part > 0 && !take_mark(text, '.')) {
            return std::nullopt;
        }
        const auto octet = take_number(text, 0xff);
        if (!octet) {
            return std::nullopt;
        }
        address.ip = address.ip << 8 | *octet;
    }
    if (take_mark(text, ':')) {
        const auto port = take_number(text, 0xffff);
        if (!port || *port == 0) {
            return std::nullopt;
        }
        address.port = static_cast<std::uint16_t>(*port);
    }
    return text.empty() ? std::optional{address} : std::nullopt;
}

} // namespace cohort::net
