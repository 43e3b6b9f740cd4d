#include "game/cli/output_files.hpp"

#include <cstdio>
#include <string>

#include <nlohmann/json.hpp>

#include "game/base/files/files.hpp"
#include "game/base/files/set_aside.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kLargestOutputBytes = std::size_t{128} << 20U;

Result<> make_room(const std::filesystem::path& path, bool (*is_same_kind)(const std::string&)) {
    if (!holds_a_file(path)) {
        return {};
    }
    const Result<std::string> there = read_file(path, kLargestOutputBytes);
    if (there && (there->empty() || is_same_kind(*there))) {
        return {};
    }
    return set_aside(path).map([](const std::string& news) { print_line(stderr, news); });
}

} // namespace

Result<> make_room_for_report(const std::filesystem::path& path) {
    return make_room(path, [](const std::string& text) {
        const auto report = nlohmann::json::parse(text, nullptr, false);
        return report.contains("hashes") && report.contains("winners");
    });
}

Result<> make_room_for_screenshot(const std::filesystem::path& path) {
    return make_room(path, [](const std::string& bytes) { return bytes.starts_with("\x89PNG"); });
}

} // namespace cohort::game
