#include "game/online/identity/key_folder.hpp"

#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

void make_private_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    fs::permissions(folder, fs::perms::owner_all, error);
}

} // namespace

KeyFolder::KeyFolder(const fs::path& data_folder, const std::string& name)
    : data_folder_{data_folder}, within_{fs::path{"players"} / to_path(name)} {}

KeyFolder KeyFolder::peek(const fs::path& data_folder, const std::string& name) {
    return {data_folder, name};
}

std::optional<KeyFolder> KeyFolder::lock(const fs::path& data_folder, const std::string& name,
                                         FileLock::Patience patience) {
    KeyFolder folder{data_folder, name};
    make_private_folder(folder.usual());
    folder.usual_lock_ = std::make_shared<FileLock>(folder.usual() / "lock", patience);
    const bool held = folder.usual_lock_->held();
    const bool needs_spare = !held || folder.places().size() > 1;
    if (folder.usual_lock_->taken() || (needs_spare && !folder.lock_spare(patience))) {
        return std::nullopt;
    }
    return folder;
}

bool KeyFolder::lock_spare(FileLock::Patience patience) {
    if (const auto spare = spare_lock_ ? std::nullopt : spare_folder(data_folder_, true)) {
        make_private_folder(*spare / within_);
        spare_lock_ = std::make_shared<FileLock>(*spare / within_ / "lock", patience);
    }
    return spare_lock_ && spare_lock_->held();
}

std::vector<fs::path> KeyFolder::places() const {
    std::error_code error;
    const auto spare = spare_folder(data_folder_, false);
    return spare && fs::exists(*spare / within_, error) ? std::vector{usual(), *spare / within_}
                                                        : std::vector{usual()};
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
        if (const auto written = fs::last_write_time(place / to_path(file), error);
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
    if (!holder || (max_age && fs::last_write_time(*holder / to_path(file), error) <
                                   fs::file_time_type::clock::now() - *max_age)) {
        return std::nullopt;
    }
    const auto text = read_file(*holder / to_path(file), max_bytes);
    return text ? std::optional{net::Bytes(text->begin(), text->end())} : std::nullopt;
}

Result<> KeyFolder::write(const char* file, const net::Bytes& bytes) {
    const std::string contents(bytes.begin(), bytes.end());
    Result<> written = store_file(usual() / to_path(file), contents);
    if (const std::vector<fs::path> both = places(); written && both.size() > 1) {
        std::error_code error;
        fs::remove(both.back() / to_path(file), error);
    } else if (!written && lock_spare(FileLock::Patience::None)) {
        std::ignore = write_file(places().back() / to_path(file), contents);
    }
    return written;
}

void KeyFolder::remove(const char* file) const {
    for (const fs::path& place : places()) {
        std::error_code error;
        fs::remove(place / to_path(file), error);
    }
}

void KeyFolder::expire(const char* file, std::chrono::hours max_age) const {
    for (const fs::path& place : places()) {
        std::error_code error;
        if (fs::last_write_time(place / to_path(file), error) <
            fs::file_time_type::clock::now() - max_age) {
            fs::remove(place / to_path(file), error);
        }
    }
}

} // namespace cohort::game
