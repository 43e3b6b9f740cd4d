#include "game/base/files/file_lock.hpp"

#include "game/base/system/system.hpp"

namespace cohort::game {

FileLock::FileLock(const std::filesystem::path& path, Patience patience)
    : file_{os::open_file(path, os::Opening::AtEnd)},
      held_{file_ >= 0 && os::lock_file(file_, patience == Patience::Wait)} {}

FileLock::~FileLock() {
    if (file_ >= 0) {
        os::close_file(file_);
    }
}

} // namespace cohort::game
