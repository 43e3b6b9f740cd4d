#include "game/base/files/output_file.hpp"

#include <utility>

#include "game/base/files/files.hpp"
#include "game/base/files/set_aside.hpp"
#include "game/base/system/system.hpp"

namespace cohort::game {

Result<OutputFile> OutputFile::create(const std::filesystem::path& path,
                                      const std::function<void(std::string)>& tell) {
    // Another game may take the name between any two of these steps.
    for (;;) {
        if (const int file = os::open_file(path, os::Opening::New); file >= 0) {
            return OutputFile{path, file};
        }
        if (!holds_a_file(path)) {
            return extend(path);
        }
        Result<std::string> news = set_aside(path);
        if (news) {
            tell(std::move(*news));
        } else if (holds_a_file(path)) {
            return tl::unexpected{news.error()};
        }
    }
}

Result<OutputFile> OutputFile::extend(const std::filesystem::path& path) {
    const int file = os::open_file(path, os::Opening::AtEnd);
    return file >= 0 ? Result<OutputFile>{OutputFile{path, file}} : cannot_write(path);
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : path_{std::move(other.path_)}, file_{std::exchange(other.file_, -1)} {}

OutputFile& OutputFile::operator=(OutputFile&& other) noexcept {
    std::swap(path_, other.path_);
    std::swap(file_, other.file_);
    return *this;
}

OutputFile::~OutputFile() {
    if (file_ >= 0) {
        os::close_file(file_);
    }
}

Result<> OutputFile::append(std::string_view bytes) {
    return os::write_all(file_, bytes) ? Result<>{} : cannot_write(path_);
}

Result<> OutputFile::sync() {
    return os::sync_file(file_) ? Result<>{} : cannot_write(path_);
}

} // namespace cohort::game
