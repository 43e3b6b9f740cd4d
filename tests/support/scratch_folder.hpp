#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cohort::test {

/// A fresh folder that is removed with everything in it when the test ends.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / name;
    }

    /// Makes the file `name` and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view contents) const;
    /// What the file `name` holds, or nothing if it is not there.
    [[nodiscard]] std::string read(std::string_view name) const;

private:
    std::filesystem::path path_;
};

} // namespace cohort::test
