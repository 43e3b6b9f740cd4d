#include "assets/baker/sheets/cache.hpp"

#include <cstdlib>
#include <fstream>
#include <random>

namespace cohort::baker {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days kKeepUnusedFor{30};

std::optional<fs::path> user_cache_folder() {
    // The XDG specification says to ignore a relative path.
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/') {
        return cache;
    }
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') {
        return fs::path{home} / ".cache";
    }
    return std::nullopt;
}

} // namespace

bool replace_file(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    fs::path draft = path;
    draft += "." + std::to_string(std::random_device{}());
    std::ofstream file{draft, std::ios::binary};
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (file) {
        fs::rename(draft, path, error);
    }
    const bool written = file && !error;
    fs::remove(draft, error);
    return written;
}

ClipCache ClipCache::shared(const fs::path& fallback) {
    if (const auto user = user_cache_folder()) {
        const fs::path folder = *user / "cohort" / "baked";
        if (replace_file(folder / "writable", "")) {
            return ClipCache{folder};
        }
    }
    return ClipCache{fallback};
}

std::optional<sprites::Clip> ClipCache::find(std::uint64_t key) const {
    auto entry = sprites::load_sheet(folder_, std::to_string(key));
    if (!entry || entry->clips.size() != 1) {
        return std::nullopt;
    }
    std::error_code ignored;
    fs::last_write_time(sprites::sheet_path(folder_, std::to_string(key)),
                        fs::file_time_type::clock::now(), ignored);
    return std::move(entry->clips.front());
}

bool ClipCache::store(std::uint64_t key, const sprites::Clip& clip) const {
    return replace_file(sprites::sheet_path(folder_, std::to_string(key)),
                        sprites::encode_sheet({0, {clip}}));
}

void ClipCache::prune() const {
    const auto oldest_kept = fs::file_time_type::clock::now() - kKeepUnusedFor;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder_, ignored}) {
        if (entry.last_write_time(ignored) < oldest_kept) {
            fs::remove(entry.path(), ignored);
        }
    }
}

} // namespace cohort::baker
