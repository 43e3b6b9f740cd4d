#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// A file that grows at its end. Nothing is buffered: what `append` took outlives a crash of the
/// program, and after `sync` one of the machine.
class OutputFile {
public:
    /// Makes the file. One that is there is first set aside, and `tell` hears a sentence on that.
    /// A device or a pipe is written to.
    [[nodiscard]] static Result<OutputFile> create(const std::filesystem::path& path,
                                                   const std::function<void(std::string)>& tell);
    /// Keeps what the file holds, or makes it.
    [[nodiscard]] static Result<OutputFile> extend(const std::filesystem::path& path);

    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&& other) noexcept;
    ~OutputFile();

    /// After a failure, some first part of the bytes may be in the file.
    [[nodiscard]] Result<> append(std::string_view bytes);
    [[nodiscard]] Result<> sync();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    OutputFile(std::filesystem::path path, int file) : path_{std::move(path)}, file_{file} {}

    std::filesystem::path path_;
    int file_;
};

} // namespace cohort::game
