#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "engine/core/tick.hpp"
#include "game/base/jobs/job_runner.hpp"
#include "game/bots/script.hpp"
#include "game/match/script_consent.hpp"
#include "net/virtual/faults.hpp"

namespace cohort::game {

/// How this process takes part in a match.
struct PeerOptions {
    bool watched = true;                 ///< Someone draws it, so views and predictions are made.
    std::optional<BotScript> bot;        ///< Plays the local seat.
    std::optional<engine::Tick> stop_at; ///< Leave when the game clock reads this.
    bool stop_when_decided = false;      ///< Leave at a victory.
    net::Faults faults;                  ///< For outgoing datagrams.
    std::optional<engine::Tick> corrupt_at; ///< Spoil the world once, at this tick.
    std::filesystem::path dump_folder;      ///< For desync dumps. Empty: they are not kept.
    std::filesystem::path match_folder; ///< For the automatic match file. Empty: none is written.
    std::filesystem::path data_folder;  ///< For a network match's `MatchLock`. Empty: none is held.
    std::filesystem::path record_file;  ///< Another place to write the match as it runs.
    /// Never null. Copies of the options share it, so an answer holds for later matches.
    std::shared_ptr<ScriptConsent> consent = std::make_shared<ScriptConsent>();
    JobRunner* jobs = &default_job_runner(); ///< Never null. Runs a `LiveMatch`, and the recording.
};

} // namespace cohort::game
