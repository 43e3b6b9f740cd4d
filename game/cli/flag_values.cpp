#include "game/cli/flag_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "engine/rules/limits.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

constexpr double kLongestFaultMs = 10'000;

template <class Number>
std::optional<Number> parse_all(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = error == std::errc{} && end == text.data() + text.size();
    return whole ? std::optional{value} : std::nullopt;
}

Result<> read_fault(std::string_view key, std::string_view value, FaultFlags& faults) {
    if (key == "delay" || key == "jitter") {
        return read_number(value, 0, kLongestFaultMs).map([&](double ms) {
            (key == "delay" ? faults.link.delay : faults.link.jitter) = net::from_ms(ms);
        });
    }
    if (key == "loss") {
        return read_number(value, 0, 100).map([&](double loss) { faults.link.loss = loss / 100; });
    }
    if (key == "desync") {
        return read_game_time(value).map([&](engine::Tick tick) { faults.desync_at = tick; });
    }
    return fail(tr("there is no such fault; choose delay, jitter, loss or desync"));
}

} // namespace

Result<std::int64_t> read_whole(std::string_view text, std::int64_t least, std::int64_t most) {
    const auto value = parse_all<std::int64_t>(text);
    if (!value || *value < least || *value > most) {
        return fail(tr("expected a whole number from {} to {}, not '{}'", least, most, text));
    }
    return *value;
}

Result<std::uint64_t> read_seed(std::string_view text) {
    if (const auto value = parse_all<std::uint64_t>(text)) {
        return *value;
    }
    return fail(tr("expected a whole number from 0 to {}, not '{}'", UINT64_MAX, text));
}

Result<double> read_number(std::string_view text, double least, double most) {
    const auto value = parse_all<double>(text);
    if (!value || std::isnan(*value) || *value < least || *value > most) {
        return fail(tr("expected a number from {} to {}, not '{}'", least, most, text));
    }
    return *value;
}

Result<engine::Tick> read_game_time(std::string_view text) {
    return read_number(text, 0, engine::limits::kMatchSeconds).map([](double seconds) {
        return static_cast<engine::Tick>(std::lround(seconds * engine::kTicksPerSecond));
    });
}

Result<std::size_t> read_choice(std::string_view text, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end()) {
        return fail(tr("expected one of {}, not '{}'",
                       fmt::to_string(fmt::join(choices.begin(), choices.end(), ", ")), text));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

Result<std::vector<std::string>> read_list(std::string_view text) {
    std::vector<std::string> items;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const std::size_t first = text.find_first_not_of(' ', start);
        if (first >= end) {
            return fail(tr("'{}' has an empty item", text));
        }
        items.emplace_back(text.substr(first, text.find_last_not_of(' ', end - 1) + 1 - first));
        start = end + 1;
    }
    return items;
}

Result<std::pair<int, int>> read_window_size(std::string_view text) {
    constexpr std::pair kSmallest{640, 360};
    constexpr std::pair kLargest{7680, 4320};
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    const auto width = read_whole(text.substr(0, cross), kSmallest.first, kLargest.first);
    const auto height = read_whole(text.substr(std::min(cross + 1, text.size())), kSmallest.second,
                                   kLargest.second);
    if (!width || !height) {
        return fail(tr("expected a size from {}x{} to {}x{}, not '{}'", kSmallest.first,
                       kSmallest.second, kLargest.first, kLargest.second, text));
    }
    return std::pair{static_cast<int>(*width), static_cast<int>(*height)};
}

Result<FaultFlags> read_faults(std::string_view text) {
    const auto items = read_list(text);
    if (!items) {
        return tl::unexpected{items.error()};
    }
    FaultFlags faults;
    for (const std::string_view item : *items) {
        const std::string_view key = item.substr(0, item.find('='));
        const std::string_view value = item.substr(std::min(key.size() + 1, item.size()));
        if (const auto read = read_fault(key, value, faults); !read) {
            return fail(fmt::format("{}: {}", key, read.error().message));
        }
    }
    return faults;
}

} // namespace cohort::game
