#include "game/support/places.hpp"

#include <optional>

#include "game/support/system/system.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

bool holds_rules(const fs::path& folder) {
    std::error_code error;
    return fs::is_directory(folder / "rules", error);
}

/// Beside the program in the Windows package, and under the same prefix on Linux. Nothing for a
/// program that reads the checkout it was built from.
std::optional<fs::path> installed_folder() {
    const fs::path beside = program_folder() / "data";
    const fs::path shared = program_folder().parent_path() / "share" / "cohort";
    if (holds_rules(beside) || holds_rules(shared)) {
        return holds_rules(beside) ? beside : shared;
    }
    if (holds_rules(fs::path{COHORT_SOURCE_DIR} / "assets")) {
        return std::nullopt;
    }
    // A package has lost its data, and errors should name where that belongs.
    return os::program_path().extension() == ".exe" ? beside : shared;
}

} // namespace

fs::path program_folder() {
    return os::program_path().parent_path();
}

fs::path assets_folder() {
    return installed_folder().value_or(fs::path{COHORT_SOURCE_DIR} / "assets");
}

fs::path baked_folder() {
    return installed_folder().value_or(fs::path{COHORT_SOURCE_DIR} / "build") / "baked";
}

fs::path config_folder() {
    return os::folder_in("XDG_CONFIG_HOME").value_or(os::usual_config_folder()) / "cohort";
}

fs::path data_folder() {
    return os::folder_in("XDG_DATA_HOME").value_or(os::usual_data_folder()) / "cohort";
}

} // namespace cohort::game
