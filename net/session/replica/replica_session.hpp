#pragma once

#include "net/session/replica/replica.hpp"
#include "net/session/session.hpp"

namespace cohort::net {

/// The calls of `Session` that a mesh and a star answer alike. `State` extends `Replica`.
template <class State>
class ReplicaSession : public Session {
public:
    std::optional<Event> poll_event() final { return replica_.turns.poll_event(); }
    std::optional<Datagram> poll_datagram() final { return take_first(replica_.outgoing); }

    void start(Bytes starting_world) override {
        replica_.due_now = true;
        if (replica_.roster && !std::exchange(replica_.loaded, true)) {
            replica_.baselines.keep(std::move(starting_world));
        }
    }

    void applied(Time now, TurnTicket ticket) final {
        replica_.due_now = replica_.due_now || replica_.turns.simulation_behind();
        replica_.turns.applied(now, ticket);
    }

    void report_hash(TurnTicket ticket, std::uint64_t hash) final {
        replica_.turns.report_hash(ticket, hash);
    }

    void keep_baseline(Bytes world) final {
        if (replica_.loaded) {
            replica_.baselines.keep(std::move(world));
        }
    }

    void set_paused(bool paused) final { say(PauseRequest{paused}); }
    void set_speed(std::uint16_t percent) final {
        say(SpeedRequest{std::clamp(percent, kMinSpeedPercent, kMaxSpeedPercent)});
    }
    void leave() final { replica_.due_now = wants_to_leave_ = true; }

    [[nodiscard]] std::vector<PendingCommand> pending_commands() const final {
        return replica_.turns.pending();
    }

protected:
    template <class... Arguments>
    explicit ReplicaSession(Time now, Arguments&&... arguments)
        : replica_{std::forward<Arguments>(arguments)...}, now_{now} {}

    State replica_;
    Time now_;
    bool wants_to_leave_ = false;

private:
    void say(BundleItem item) {
        replica_.due_now = true;
        replica_.turns.say(std::move(item));
    }
};

} // namespace cohort::net
