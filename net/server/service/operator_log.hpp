#pragma once

#include "net/server/service/limits.hpp"
#include "net/wire/containers.hpp"

#include <string>

namespace cohort::net::server {

/// Lines for the operator, rationed so that no client can fill a disk with them.
class OperatorLog {
public:
    void note(Time now, std::string line) {
        if (lines_.size() >= static_cast<std::size_t>(kLines.burst) || !bucket_.take(now, kLines)) {
            ++left_out_;
            return;
        }
        if (left_out_ > 0) {
            lines_.push_back(std::to_string(left_out_) + " lines were left out");
            left_out_ = 0;
        }
        lines_.push_back(std::move(line));
    }

    [[nodiscard]] std::optional<std::string> poll() { return take_first(lines_); }

private:
    static constexpr Rate kLines{10, 500};

    std::deque<std::string> lines_;
    TokenBucket bucket_;
    std::uint64_t left_out_ = 0;
};

} // namespace cohort::net::server
