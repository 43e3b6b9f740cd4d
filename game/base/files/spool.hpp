#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// Bytes that grow at their end and are seldom read back. They lie in a file that goes when the
/// spool or the program does. What the disk will not take stays in memory, so none are lost.
class Spool {
public:
    /// With an empty `folder`, all stays in memory.
    explicit Spool(const std::filesystem::path& folder);
    ~Spool();
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;

    void append(std::string_view bytes);

    [[nodiscard]] std::size_t bytes_in_memory() const { return tail_.size(); }
    /// All that was appended, and then `ending`.
    [[nodiscard]] Result<std::string> followed_by(std::string_view ending) const;

private:
    std::filesystem::path folder_;
    int file_;
    std::size_t bytes_in_file_ = 0;
    std::string tail_; ///< All from the first append that failed.
};

} // namespace cohort::game
