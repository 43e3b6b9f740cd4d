#include "game/bots/own_scripts.hpp"

#include <array>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include <fmt/ranges.h>
#include <sodium.h>

#include "engine/rules/limits.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

struct OwnScripts {
    std::mutex mutex;
    fs::path folder;               ///< Has an empty file named by each digest.
    std::set<std::string> digests; ///< Of this run, in case the folder cannot be written.
};

OwnScripts& own_scripts() {
    static OwnScripts scripts;
    return scripts;
}

std::string digest_of(std::string_view source) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
    crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(source.data()),
                       source.size());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

bool is_shipped(std::string_view source) {
    std::error_code error;
    for (fs::recursive_directory_iterator at{assets_folder() / "ai", error};
         !error && at != fs::recursive_directory_iterator{}; at.increment(error)) {
        const Result<std::string> shipped = read_file(at->path(), engine::limits::kScriptBytes);
        if (shipped && *shipped == source) {
            return true;
        }
    }
    return false;
}

} // namespace

void keep_own_scripts(fs::path folder) {
    OwnScripts& own = own_scripts();
    const std::scoped_lock lock{own.mutex};
    own.folder = std::move(folder);
    own.digests.clear();
}

void note_own_script(std::string_view source) {
    const std::string digest = digest_of(source);
    OwnScripts& own = own_scripts();
    const std::scoped_lock lock{own.mutex};
    if (own.digests.insert(digest).second && !own.folder.empty()) {
        // If it cannot be kept, a later run only has to ask.
        std::ignore = store_file(own.folder / to_path(digest), {});
    }
}

bool is_own_or_shipped(std::string_view source) {
    const std::string digest = digest_of(source);
    OwnScripts& own = own_scripts();
    const std::scoped_lock lock{own.mutex};
    std::error_code error;
    return own.digests.contains(digest) ||
           (!own.folder.empty() && fs::exists(own.folder / to_path(digest), error)) ||
           is_shipped(source);
}

} // namespace cohort::game
