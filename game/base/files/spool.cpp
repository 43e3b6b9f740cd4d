#include "game/base/files/spool.hpp"

#include <cerrno>
#include <cstring>
#include <random>

#include "game/base/files/path_text.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {

Spool::Spool(const std::filesystem::path& folder)
    : folder_{folder},
      file_{folder.empty()
                ? -1
                : os::open_scratch_file(
                      folder / to_path(fmt::format("{:x}.spool", std::random_device{}())))} {}

Spool::~Spool() {
    if (file_ >= 0) {
        os::close_file(file_);
    }
}

void Spool::append(std::string_view bytes) {
    if (file_ >= 0 && tail_.empty() && os::write_all(file_, bytes)) {
        bytes_in_file_ += bytes.size();
    } else {
        tail_ += bytes;
    }
}

Result<std::string> Spool::followed_by(std::string_view ending) const {
    std::string all;
    all.reserve(bytes_in_file_ + tail_.size() + ending.size());
    all.resize(bytes_in_file_);
    if (!all.empty() && !os::read_from_start(file_, all)) {
        return fail(tr("cannot read {}: {}", to_utf8(folder_), std::strerror(errno)));
    }
    all.append(tail_).append(ending);
    return all;
}

} // namespace cohort::game
