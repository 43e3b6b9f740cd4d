#pragma once

#include <optional>
#include <string>

#include "game/base/errors/result.hpp"
#include "game/match/frame.hpp"
#include "game/match/report.hpp"

namespace cohort::game {

enum class ExitStatus : std::uint8_t { Done = 0, Failed = 1, BadInput = 2 };

/// How a command ended.
struct RunResult {
    ExitStatus status = ExitStatus::Done;
    std::string cause; ///< For standard error, unless it is done.
    Report report;

    [[nodiscard]] static RunResult bad_input(const Error& error) {
        return {ExitStatus::BadInput, error.message};
    }
    [[nodiscard]] static RunResult failure(const Error& error) {
        return {ExitStatus::Failed, error.message};
    }
    [[nodiscard]] static RunResult of_match(const std::optional<Finish>& finish, Report report) {
        if (finish && finish->failed) {
            return {ExitStatus::Failed, finish->message, std::move(report)};
        }
        return {.report = std::move(report)};
    }
};

} // namespace cohort::game
