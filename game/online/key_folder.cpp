#include "game/online/key_folder.hpp"

#include <fmt/ranges.h>

#include "game/support/files.hpp"
#include "game/support/system/system.hpp"
#include "net/link/identity.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

/// One for each data folder. The runtime folder is in memory, so a full disk does not affect it.
fs::path spare_root_for(const fs::path& data_folder) {
    constexpr std::size_t kNameBytes = 8;
    std::error_code error;
    const net::Digest hash =
        net::digest({net::text_bytes(fs::absolute(data_folder, error).string())});
    const auto runtime = os::folder_in("XDG_RUNTIME_DIR");
    const fs::path parent =
        runtime && os::is_own_folder(*runtime) ? *runtime : fs::temp_directory_path(error);
    return parent.empty() ? parent
                          : parent / fmt::format("cohort-{:02x}",
                                                 fmt::join(std::span{hash}.first(kNameBytes), ""));
}

void make_private_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    fs::permissions(folder, fs::perms::owner_all, error);
}

} // namespace

KeyFolder::KeyFolder(const fs::path& data_folder, const std::string& name)
    : usual_{data_folder / "players" / name}, spare_root_{spare_root_for(data_folder)},
      spare_{spare_root_ / name} {}

KeyFolder KeyFolder::peek(const fs::path& data_folder, const std::string& name) {
    return {data_folder, name};
}

std::optional<KeyFolder> KeyFolder::lock(const fs::path& data_folder, const std::string& name,
                                         FileLock::Patience patience) {
    KeyFolder folder{data_folder, name};
    make_private_folder(folder.usual_);
    folder.usual_lock_ = std::make_shared<FileLock>(folder.usual_ / "lock", patience);
    const bool held = folder.usual_lock_->held();
    const bool needs_spare = !held || folder.places().size() > 1;
    if (folder.usual_lock_->taken() || (needs_spare && !folder.lock_spare(patience))) {
        return std::nullopt;
    }
    return folder;
}

bool KeyFolder::lock_spare(FileLock::Patience patience) {
    if (!spare_lock_) {
        // Other users can make things among the temporary files, under any name.
        std::error_code error;
        fs::create_directory(spare_root_, error);
        if (!os::is_own_folder(spare_root_)) {
            return false;
        }
        make_private_folder(spare_root_);
        make_private_folder(spare_);
        spare_lock_ = std::make_shared<FileLock>(spare_ / "lock", patience);
    }
    return spare_lock_->held();
}

std::vector<fs::path> KeyFolder::places() const {
    std::error_code error;
    return os::is_own_folder(spare_root_) && fs::exists(spare_, error) ? std::vector{usual_, spare_}
                                                                       : std::vector{usual_};
}

bool KeyFolder::exists() const {
    std::error_code error;
    return fs::exists(places().back(), error);
}

std::optional<fs::path> KeyFolder::holder_of(const char* file) const {
    std::optional<fs::path> holder;
    fs::file_time_type newest = fs::file_time_type::min();
    for (const fs::path& place : places()) {
        std::error_code error;
        if (const auto written = fs::last_write_time(place / file, error);
            !error && written > newest) {
            holder = place;
            newest = written;
        }
    }
    return holder;
}

std::optional<net::Bytes> KeyFolder::read(const char* file, std::size_t max_bytes,
                                          std::optional<std::chrono::hours> max_age) const {
    const std::optional<fs::path> holder = holder_of(file);
    std::error_code error;
    if (!holder || (max_age && fs::last_write_time(*holder / file, error) <
                                   fs::file_time_type::clock::now() - *max_age)) {
        return std::nullopt;
    }
    const auto text = read_file(*holder / file, max_bytes);
    return text ? std::optional{net::Bytes(text->begin(), text->end())} : std::nullopt;
}

Result<> KeyFolder::write(const char* file, const net::Bytes& bytes) {
    const std::string contents(bytes.begin(), bytes.end());
    Result<> written = store_file(usual_ / file, contents);
    if (written && spare_lock_) {
        std::error_code error;
        fs::remove(spare_ / file, error);
    } else if (!written && lock_spare(FileLock::Patience::None)) {
        std::ignore = write_file(spare_ / file, contents);
    }
    return written;
}

void KeyFolder::remove(const char* file) const {
    for (const fs::path& place : places()) {
        std::error_code error;
        fs::remove(place / file, error);
    }
}

void KeyFolder::expire(const char* file, std::chrono::hours max_age) const {
    for (const fs::path& place : places()) {
        std::error_code error;
        if (fs::last_write_time(place / file, error) < fs::file_time_type::clock::now() - max_age) {
            fs::remove(place / file, error);
        }
    }
}

} // namespace cohort::game
