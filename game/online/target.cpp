#include "game/online/target.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "game/online/ways_in.hpp"
#include "game/support/text.hpp"
#include "net/lobby/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kLongestTargetBytes = 300;

bool is_host(const std::string& host) {
    if (host.find_first_not_of("0123456789.") == std::string::npos) {
        return net::parse_address(host, kDefaultPort).has_value();
    }
    return std::ranges::all_of(host, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '-' || letter == '_';
    });
}

Result<JoinAddress> read_host_and_port(const std::string& text) {
    if (std::ranges::count(text, ':') > 1) {
        return fail(tr("'{}' is not HOST or HOST:PORT; IPv6 addresses are not supported", text));
    }
    const std::size_t colon = text.find(':');
    JoinAddress target{text.substr(0, colon), kDefaultPort};
    if (!is_host(target.host)) {
        return fail(tr("'{}' is not an address, a host's name or an invite code", text));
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

Result<JoinAddress> read_target(const std::string& typed) {
    const std::string text = net::lobby::tidy_text(typed, kLongestTargetBytes);
    const auto code = net::read_invite(text);
    if (const auto* invite = std::get_if<net::Invite>(&code)) {
        const std::string address = net::to_string(invite->address);
        return JoinAddress{address.substr(0, address.find(':')), invite->address.port, invite->pin};
    }
    switch (std::get<net::InviteFault>(code)) {
    case net::InviteFault::Typo:
        return fail(tr("the invite code has a typo: compare it with the host's"));
    case net::InviteFault::Newer:
        return fail(tr("the invite code is from a newer version of Cohort: you must update"));
    case net::InviteFault::NotACode:
        break;
    }
    return read_host_and_port(text);
}

Result<> check_target(const std::string& target) {
    return read_target(target).map([](const JoinAddress&) {});
}

} // namespace cohort::game
