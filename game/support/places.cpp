#include "game/support/places.hpp"

#include <optional>

#include "game/support/system/system.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

/// Beside the program in the Windows package, and under the same prefix on Linux.
std::optional<fs::path> installed_folder() {
    for (const fs::path& folder :
         {program_folder() / "data", program_folder().parent_path() / "share" / "cohort"}) {
        if (std::error_code error; fs::is_directory(folder / "rules", error)) {
            return folder;
        }
    }
    return std::nullopt;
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
