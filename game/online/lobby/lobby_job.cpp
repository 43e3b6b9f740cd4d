#include "game/online/lobby/lobby_job.hpp"

#include <mutex>

#include "game/base/jobs/job_runner.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/online/lobby/hosted_lobby.hpp"
#include "game/online/lobby/visited_lobby.hpp"

namespace cohort::game {
namespace {

/// Nothing wakes a job that waits on a socket, so this is how long a click may wait to be sent.
constexpr net::Duration kLobbyNap = std::chrono::milliseconds{10};

} // namespace

struct LobbyJob::Parts final : Job {
    explicit Parts(std::unique_ptr<LobbyRole> chosen)
        : lobby_role{std::move(chosen)}, endpoint{lobby_role->endpoint()},
          running{endpoint->online().jobs->start(*this)} {}

    StepResult step() override {
        const std::scoped_lock lock{mutex};
        const net::Time now = real_time();
        endpoint->take_in(now);
        lobby_role->review(now);
        endpoint->send_out(now);
        return StepResult::at(real_time() + kLobbyNap);
    }

    bool wait_for_input(net::Duration longest) override {
        endpoint->wait(longest);
        return true;
    }

    /// Calls `use` under the lock, if the lobby goes on and this process has that side in it.
    template <class Side>
    void as(const auto& use) {
        const std::scoped_lock lock{mutex};
        if (auto* side = dynamic_cast<Side*>(lobby_role.get())) {
            use(*side);
        }
    }

    mutable std::mutex mutex;
    std::unique_ptr<LobbyRole> lobby_role; ///< Gone once the match has taken over.
    std::unique_ptr<LobbyRole> past;       ///< What it was, for a rematch.
    std::shared_ptr<Endpoint> endpoint;
    RunningJob running;
};

Result<std::unique_ptr<LobbyJob>> LobbyJob::host(const OnlineOptions& online, Hosting hosting) {
    return HostedLobby::open(online, std::move(hosting)).map([](auto lobby) {
        return std::make_unique<LobbyJob>(std::move(lobby));
    });
}

Result<std::unique_ptr<LobbyJob>> LobbyJob::join(const OnlineOptions& online,
                                                 const Joining& joining) {
    return VisitedLobby::open(online, joining).map([](auto lobby) {
        return std::make_unique<LobbyJob>(std::move(lobby));
    });
}

LobbyJob::LobbyJob(std::unique_ptr<LobbyRole> lobby_role)
    : parts_{std::make_unique<Parts>(std::move(lobby_role))} {}

LobbyJob::~LobbyJob() = default;

LobbyView LobbyJob::view() const {
    const std::scoped_lock lock{parts_->mutex};
    return parts_->lobby_role ? parts_->lobby_role->view() : parts_->past->view();
}

void LobbyJob::say(const std::string& text) {
    parts_->as<LobbyRole>([&](LobbyRole& lobby) { lobby.say(text); });
}

void LobbyJob::choose(const SeatChoice& choice) {
    parts_->as<LobbyRole>([&](LobbyRole& lobby) { lobby.choose(choice); });
}

void LobbyJob::set_ready(bool ready) {
    parts_->as<VisitedLobby>([&](VisitedLobby& lobby) { lobby.set_ready(ready); });
}

Result<> LobbyJob::edit(const std::function<void(Plan&, net::MatchOptions&)>& change) {
    Result<> result = fail(tr("only the host of a lobby can change the match"));
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { result = lobby.edit(change); });
    return result;
}

void LobbyJob::kick(net::PersonId person) {
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { lobby.kick(real_time(), person); });
}

void LobbyJob::answer(net::lobby::CallerId caller, bool admit) {
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { lobby.answer(real_time(), caller, admit); });
}

void LobbyJob::renew_code() {
    parts_->as<HostedLobby>([](HostedLobby& lobby) { lobby.renew_code(); });
}

void LobbyJob::set_password(const std::string& password) {
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { lobby.set_password(password); });
}

void LobbyJob::start() {
    parts_->as<HostedLobby>([](HostedLobby& lobby) { lobby.start(); });
}

std::optional<Admission> LobbyJob::admission() {
    if (parts_->past || view().stage != LobbyView::Stage::Started) {
        return std::nullopt;
    }
    parts_->running.stop();
    const std::scoped_lock lock{parts_->mutex};
    parts_->past = std::move(parts_->lobby_role);
    return Admission{parts_->past->enter(real_time()), parts_->endpoint};
}

void LobbyJob::rematch() {
    if (parts_->past) {
        parts_ = std::make_unique<Parts>(parts_->past->rematch_lobby());
    }
}

} // namespace cohort::game
