#include "net/lobby/distinct_name.hpp"

#include <algorithm>

#include "net/wire/text.hpp"

namespace cohort::net::lobby {
namespace {

bool look_alike(std::string_view one, std::string_view other) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : int{letter};
    };
    return std::ranges::equal(one, other, {}, lower, lower);
}

} // namespace

std::string distinct_name(std::string_view wanted, Seat seat, std::span<const Person> others) {
    std::string plain = tidy_text(wanted, kMaxNameBytes);
    if (plain.empty()) {
        plain = seat == Seat::None ? "Spectator" : "Player " + std::to_string(number_of(seat));
    }
    std::string name = plain;
    const auto taken = [&](const Person& other) { return look_alike(other.name, name); };
    for (int number = 2; std::ranges::any_of(others, taken); ++number) {
        const std::string suffix = " (" + std::to_string(number) + ")";
        name = tidy_text(plain, kMaxNameBytes - suffix.size()) + suffix;
    }
    return name;
}

} // namespace cohort::net::lobby
