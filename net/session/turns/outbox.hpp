#pragma once

#include "net/session/status.hpp"
#include "net/session/turns/bundle.hpp"

#include <deque>

namespace cohort::net {

/// What this peer has to say, from its being given until it comes back in a turn.
class Outbox {
public:
    /// `last_executed` is the seat's latest number in the stream, perhaps from another driver.
    [[nodiscard]] std::optional<CommandNumber> give(Time now, Seat seat, Bytes command,
                                                    CommandNumber last_executed);
    /// Anything but a command.
    void say(BundleItem item);

    /// The bundle for `turn`, with as much as fits. Commands go out in a pause too, so that
    /// anyone's save has them, but only as many as the others will hold.
    [[nodiscard]] Bytes seal(TurnNumber turn, bool paused);
    /// Forgets what `turn` executes, and commands for seats that are no longer ours. Returns when
    /// each executed command of `own` was given.
    [[nodiscard]] std::vector<Time> settle(const Turn& turn, Seat own);
    /// Every command that has not come back goes into a bundle again.
    void unsend();
    void clear();

    [[nodiscard]] std::vector<PendingCommand> pending() const;

private:
    struct Queued {
        PendingCommand pending;
        std::size_t sent_bytes = 0;
    };

    std::deque<Queued> commands_;
    std::size_t queued_bytes_ = 0;
    std::deque<BundleItem> items_;
    PerSeat<CommandNumber> last_given_;
};

} // namespace cohort::net
