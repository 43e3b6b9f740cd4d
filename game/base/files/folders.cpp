#include "game/base/files/folders.hpp"

#include <optional>
#include <string>

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/system/system.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

/// Beside the program in the Windows package, and under the same prefix on Linux.
fs::path package_folder() {
    const fs::path beside = program_folder() / "data";
    std::error_code error;
    return fs::is_directory(beside / "rules", error)
               ? beside
               : program_folder().parent_path() / "share" / "cohort";
}

/// A build folder names its checkout in a file, which no package has. Tests lie a folder deeper.
std::optional<fs::path> checkout_folder() {
    constexpr std::size_t kLongestPathBytes = 32768;
    for (const fs::path& folder : {program_folder(), program_folder().parent_path()}) {
        if (const auto path = read_file(folder / "cohort-checkout.txt", kLongestPathBytes)) {
            return to_path(*path);
        }
    }
    return std::nullopt;
}

/// `in_checkout` is where a checkout has what a package keeps in its one folder.
fs::path shipped_folder(const char* in_checkout) {
    const fs::path package = package_folder();
    std::error_code error;
    const auto checkout =
        fs::is_directory(package / "rules", error) ? std::nullopt : checkout_folder();
    return checkout ? *checkout / to_path(in_checkout) : package;
}

} // namespace

fs::path program_folder() {
    return os::program_path().parent_path();
}

fs::path assets_folder() {
    return shipped_folder("assets");
}

fs::path baked_folder() {
    return shipped_folder("build") / "baked";
}

fs::path config_folder() {
    return os::folder_in("XDG_CONFIG_HOME").value_or(os::usual_config_folder()) / "cohort";
}

fs::path data_folder() {
    return os::folder_in("XDG_DATA_HOME").value_or(os::usual_data_folder()) / "cohort";
}

std::optional<fs::path> spare_folder(const fs::path& data, bool make) {
    // The runtime folder is in memory, so a full disk does not affect it.
    std::error_code error;
    const auto runtime = os::folder_in("XDG_RUNTIME_DIR");
    const fs::path parent =
        runtime && os::is_own_folder(*runtime) ? *runtime : fs::temp_directory_path(error);
    if (error) {
        return std::nullopt;
    }
    const fs::path spare =
        parent / to_path("cohort-" + std::to_string(fs::hash_value(fs::absolute(data, error))));
    if (make && fs::create_directory(spare, error)) {
        fs::permissions(spare, fs::perms::owner_all, error);
    }
    // Other users can make things among the temporary files, under any name.
    return os::is_own_folder(spare) ? std::optional{spare} : std::nullopt;
}

} // namespace cohort::game
