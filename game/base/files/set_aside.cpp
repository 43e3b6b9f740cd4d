#include "game/base/files/set_aside.hpp"

#include <cerrno>
#include <cstring>

#include "game/base/files/path_text.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

bool names_an_open_stream(const fs::path& path) {
    std::error_code error;
    const std::string folder =
        to_utf8(fs::canonical(fs::absolute(path, error).parent_path(), error));
    return folder == "/dev" || folder.starts_with("/proc/");
}

} // namespace

bool holds_a_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error) && !names_an_open_stream(path);
}

Result<std::string> set_aside(const fs::path& path) {
    const auto cannot = [&](const std::string& cause) {
        return fail(tr("{} is already there and cannot be renamed: {}", to_utf8(path), cause));
    };
    for (int number = 1;; ++number) {
        const fs::path aside = fs::path{path} += to_path(fmt::format(".{}", number));
        std::error_code error;
        if (fs::exists(fs::symlink_status(aside, error))) {
            continue;
        }
        // A rename replaces whatever has the name, so the name is claimed first.
        const int claim = os::open_file(aside, os::Opening::New);
        if (claim < 0 && errno == EEXIST) {
            continue;
        }
        if (claim < 0) {
            return cannot(std::strerror(errno));
        }
        os::close_file(claim);
        if (fs::rename(path, aside, error); error) {
            const std::string cause = error.message();
            fs::remove(aside, error);
            return cannot(cause);
        }
        return tr("{} was already there, and is now {}.", to_utf8(path), to_utf8(aside));
    }
}

} // namespace cohort::game
