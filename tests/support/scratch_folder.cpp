#include "tests/support/scratch_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <system_error>

#include "game/base/files/files.hpp"

namespace cohort::test {

ScratchFolder::ScratchFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "cohort-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::system_error{errno, std::generic_category(), pattern};
    }
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view contents) const {
    if (const auto stored = game::store_file(path_ / name, contents); !stored) {
        throw std::runtime_error{stored.error().message};
    }
    return path_ / name;
}

std::string ScratchFolder::read(std::string_view name) const {
    constexpr std::size_t kLargest = 256U << 20U;
    return game::read_file(path_ / name, kLargest).value_or("");
}

} // namespace cohort::test
