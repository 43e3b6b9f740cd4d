#pragma once

#include "net/session/roster.hpp"

#include <functional>

namespace cohort::net {

/// What happened in one seed's run.
struct FaultRun {
    std::string failure; ///< Empty if every check held.
    int peers = 0;
    Duration length{};
    std::uint64_t turns = 0;
    std::uint64_t kicks = 0;
    std::uint64_t rejoins = 0;
    std::uint64_t repairs = 0;
    std::uint64_t splits = 0;
    bool died_out = false; ///< Every member was crashed or left, so there was no play to resume.
    bool astray = false;   ///< See `Recovery`.
};

using Narrator = std::function<void(const std::string&)>;

/// The fault simulator. The seed chooses the peers, the links and some seconds of faults; then the
/// faults stop, play must resume, and `find_breach` must find nothing.
[[nodiscard]] FaultRun run_faults(std::uint64_t seed, Flaw flaw = Flaw::None,
                                  const Narrator& narrate = {});

/// The same for a star, whose hub the seed puts in the first seat's game or on a server. That
/// server is cut off, frozen, stopped and crashed too.
[[nodiscard]] FaultRun run_star_faults(std::uint64_t seed, const Narrator& narrate = {});

} // namespace cohort::net
