#pragma once

#include <filesystem>
#include <optional>

#include "assets/sprites/sheet.hpp"

namespace cohort::baker {

/// Writes a file in one step, so that no reader sees part of it. Says whether it could.
[[nodiscard]] bool replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Baked clips, by fingerprint. Any number of bakers may share the folder at once: an entry
/// appears whole, and a damaged one counts as missing.
class ClipCache {
public:
    explicit ClipCache(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// The user's cache folder, or `fallback` where that cannot be written.
    [[nodiscard]] static ClipCache shared(const std::filesystem::path& fallback);

    [[nodiscard]] std::optional<sprites::Clip> find(std::uint64_t key) const;

    /// Says whether the clip could be written.
    bool store(std::uint64_t key, const sprites::Clip& clip) const;

    /// Removes the entries that nothing has used for a month.
    void prune() const;

private:
    std::filesystem::path folder_;
};

} // namespace cohort::baker
