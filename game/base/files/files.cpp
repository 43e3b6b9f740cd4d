#include "game/base/files/files.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <random>
#include <utility>

#include "game/base/files/path_text.hpp"
#include "game/base/files/set_aside.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> cannot_write(const fs::path& path, const std::string& cause) {
    return fail(tr("cannot write {}: {}", to_utf8(path), cause));
}

/// A link, a pipe or a device such as /dev/stdout must be written through, not replaced.
bool is_special(const fs::path& path) {
    std::error_code error;
    const auto status = fs::symlink_status(path, error);
    return fs::exists(status) && !fs::is_regular_file(status);
}

fs::path draft_of(fs::path path) {
    return path += to_path(fmt::format(".{:x}.part", std::random_device{}()));
}

bool write_in_place(const fs::path& path, std::string_view contents) {
    // /dev/stdout may lead to a log that the shell is adding to.
    const int file =
        os::open_file(path, holds_a_file(path) ? os::Opening::Emptied : os::Opening::AtEnd);
    if (file < 0) {
        return false;
    }
    // Unsynced, a power cut could leave the new name on contents that never reached the disk.
    const bool written = contents.empty() || (os::write_all(file, contents) && os::sync_file(file));
    const int cause = errno;
    os::close_file(file);
    errno = cause;
    return written;
}

/// "UTF-16" or "UTF-32", by the byte order mark or else by the zeros of a first letter in ASCII.
const char* wide_encoding_of(std::string_view text) {
    const auto starts_text = [](std::uint32_t code) {
        return code == 0xFEFF || (code > 0 && code < 0x80);
    };
    for (const auto& [width, name] : {std::pair{4U, "UTF-32"}, {2U, "UTF-16"}}) {
        std::uint32_t low_first = 0;
        std::uint32_t high_first = 0;
        for (std::size_t at = 0; at < width && width <= text.size(); ++at) {
            const std::uint32_t byte = static_cast<unsigned char>(text[at]);
            low_first |= byte << (8 * at);
            high_first = high_first << 8U | byte;
        }
        if (starts_text(low_first) || starts_text(high_first)) {
            return name;
        }
    }
    return nullptr;
}

} // namespace

tl::unexpected<Error> cannot_write(const fs::path& path) {
    return cannot_write(path, std::strerror(errno));
}

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
    const auto cannot_read = [&](const std::string& cause) {
        return fail(tr("cannot read {}: {}", to_utf8(path), cause));
    };
    std::error_code error;
    if (fs::is_directory(path, error)) {
        return cannot_read(tr("it is a folder"));
    }
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        return cannot_read(std::strerror(errno));
    }
    // A pipe or a device has no size to ask for, so the limit is checked while reading as well.
    const auto size = fs::file_size(path, error);
    bool too_large = !error && size > max_bytes;
    std::string contents;
    for (std::array<char, 1U << 14U> block{}; file && !too_large;) {
        file.read(block.data(), block.size());
        contents.append(block.data(), static_cast<std::size_t>(file.gcount()));
        too_large = contents.size() > max_bytes;
    }
    if (too_large) {
        return cannot_read(tr("it is larger than the limit of {} bytes", max_bytes));
    }
    if (file.bad()) {
        return cannot_read(std::strerror(errno));
    }
    return contents;
}

Result<std::string> read_text_file(const fs::path& path, std::size_t max_bytes) {
    Result<std::string> text = read_file(path, max_bytes);
    if (const char* encoding = text ? wide_encoding_of(*text) : nullptr) {
        return fail(tr("cannot read {}: it is {} text; save it as UTF-8", to_utf8(path), encoding));
    }
    return text;
}

Result<> write_file(const fs::path& path, std::string_view contents) {
    std::error_code error;
    if (is_special(path)) {
        return write_in_place(path, contents) ? Result<>{} : cannot_write(path);
    }
    const fs::path draft = draft_of(path);
    if (write_in_place(draft, contents)) {
        fs::rename(draft, path, error);
    } else {
        error = std::error_code{errno != 0 ? errno : EIO, std::generic_category()};
    }
    if (error) {
        const std::string cause = error.message();
        fs::remove(draft, error);
        return cannot_write(path, cause);
    }
    return {};
}

Result<> check_writable(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        return cannot_write(path, tr("it is a folder"));
    }
    if (is_special(path)) {
        return {};
    }
    const fs::path draft = draft_of(path);
    Result<> verdict = write_in_place(draft, {}) ? Result<>{} : cannot_write(path);
    fs::remove(draft, error);
    return verdict;
}

Result<> store_file(const fs::path& path, std::string_view contents) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    return error ? cannot_write(path, error.message()) : write_file(path, contents);
}

} // namespace cohort::game
