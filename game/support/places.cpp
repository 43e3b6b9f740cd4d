#include "game/support/places.hpp"

#include <cstdlib>
#include <optional>

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> installed_folder() {
    const fs::path folder = program_folder().parent_path() / "share" / "cohort";
    std::error_code error;
    return fs::is_directory(folder / "rules", error) ? std::optional{folder} : std::nullopt;
}

fs::path user_folder(const char* variable, const char* under_home) {
    if (const char* base = std::getenv(variable); base != nullptr && *base != '\0') {
        return fs::path{base} / "cohort";
    }
    const char* home = std::getenv("HOME");
    return fs::path{home != nullptr ? home : "."} / under_home / "cohort";
}

} // namespace

fs::path program_folder() {
    std::error_code error;
    return fs::read_symlink("/proc/self/exe", error).parent_path();
}

fs::path assets_folder() {
    return installed_folder().value_or(fs::path{COHORT_SOURCE_DIR} / "assets");
}

fs::path baked_folder() {
    return installed_folder().value_or(fs::path{COHORT_SOURCE_DIR} / "build") / "baked";
}

fs::path config_folder() {
    return user_folder("XDG_CONFIG_HOME", ".config");
}

fs::path data_folder() {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

} // namespace cohort::game
