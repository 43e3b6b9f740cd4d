#include "game/online/discovery/target.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sodium.h>

#include "game/base/text/text.hpp"
#include "game/online/online_options.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kLongestTargetBytes = 300;
constexpr std::string_view kSeatLabel = "seat=";

bool is_host(const std::string& host) {
    if (host.find_first_not_of("0123456789.") == std::string::npos) {
        return net::parse_address(host, net::kDefaultPort).has_value();
    }
    return std::ranges::all_of(host, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '-' || letter == '_';
    });
}

/// Without the label that `cohort host` prints, or the marks that a message puts round a code.
std::string unwrapped(const std::string& typed) {
    constexpr std::string_view kLabel = "invite: ";
    constexpr const char* kMarks = "\"'`<>()*.,;! ";
    std::string text = net::tidy_text(typed, kLongestTargetBytes);
    if (text.starts_with(kLabel)) {
        text.erase(0, kLabel.size());
    }
    const std::size_t first = text.find_first_not_of(kMarks);
    return first == std::string::npos
               ? text
               : text.substr(first, text.find_last_not_of(kMarks) + 1 - first);
}

Result<HostAndPort> read_host_and_port(const std::string& text, const Error& illegible) {
    if (std::ranges::count(text, ':') > 1) {
        return fail(tr("'{}' is not HOST or HOST:PORT; IPv6 addresses are not supported", text));
    }
    const std::size_t colon = text.find(':');
    HostAndPort target{text.substr(0, colon), net::kDefaultPort};
    if (!is_host(target.host)) {
        return tl::unexpected{illegible};
    }
    if (colon != std::string::npos) {
        const char* last = text.data() + text.size();
        const auto [end, error] = std::from_chars(text.data() + colon + 1, last, target.port);
        if (error != std::errc{} || end != last || target.port == 0) {
            return fail(tr("the port in '{}' must be a number from 1 to 65535", text));
        }
    }
    return target;
}

} // namespace

std::string write_seat_code(const SeatCode& code) {
    std::string text{kSeatLabel};
    for (std::size_t at = 0; at < code.size(); at += 2) {
        text += fmt::format("{}{:02x}{:02x}", at > 0 ? "-" : "", code[at], code[at + 1]);
    }
    return text;
}

std::optional<SeatCode> seat_code_in(const std::string& typed) {
    const std::size_t at = typed.find(kSeatLabel);
    if (at == std::string::npos) {
        return std::nullopt;
    }
    const std::string digits = unwrapped(typed.substr(at + kSeatLabel.size()));
    SeatCode code{};
    std::size_t bytes = 0;
    const bool legible = sodium_hex2bin(code.data(), code.size(), digits.data(), digits.size(),
                                        " -", &bytes, nullptr) == 0;
    return legible && bytes == code.size() ? std::optional{code} : std::nullopt;
}

Result<Target> read_target(const std::string& typed) {
    if (const std::size_t at = typed.find(kSeatLabel); at != std::string::npos) {
        if (!seat_code_in(typed)) {
            return fail(tr("the seat code must be \"seat=\" and 32 letters and digits"));
        }
        return at == 0 ? fail(tr("give the invite code or a player's address before the seat code"))
                       : read_target(typed.substr(0, at));
    }
    if (typed.empty()) {
        return Target{};
    }
    const std::string text = unwrapped(typed);
    const auto code = net::read_invite(text);
    if (const auto* invite = std::get_if<net::Invite>(&code)) {
        return *invite;
    }
    switch (std::get<net::InviteFault>(code)) {
    case net::InviteFault::Typo:
        return fail(tr("the invite code has a typo: compare it with the host's"));
    case net::InviteFault::Newer:
        return fail(tr("the invite code is from a newer version of Cohort: you must update"));
    case net::InviteFault::NotACode:
        break;
    }
    return read_host_and_port(
        text, {tr("'{}' is not an address, a host's name or an invite code", text)});
}

Result<HostAndPort> read_server(const std::string& typed) {
    const std::string text = unwrapped(typed);
    return read_host_and_port(text, {tr("'{}' is not a server's address or name", text)});
}

Result<> check_target(const std::string& target) {
    return read_target(target).map([](const Target&) {});
}

Result<> check_server(const std::string& server) {
    return read_server(server).map([](const HostAndPort&) {});
}

} // namespace cohort::game
