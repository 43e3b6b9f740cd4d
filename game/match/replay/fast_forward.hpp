#pragma once

#include "game/match/replay/playback.hpp"
#include "game/match/report.hpp"
#include "game/records/writer_job.hpp"

namespace cohort::game {

/// Plays on as fast as it can: to `until`, to the end, or until the program is interrupted. If
/// `copy_to` names a file, that part of the match is recorded there afresh.
[[nodiscard]] Result<Report> fast_forward(Playback& playback, std::optional<engine::Tick> until,
                                          Destinations copy_to = {});

/// What `--verify` has to say against a playback, if anything.
[[nodiscard]] std::optional<std::string> verification_failure(const Playback& playback);

} // namespace cohort::game
