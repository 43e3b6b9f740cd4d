#include "game/online/gathering.hpp"

#include <mutex>
#include <thread>

#include "game/online/hosted_lobby.hpp"
#include "game/online/visited_lobby.hpp"
#include "game/support/real_time.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

/// Nothing wakes a thread that waits on a socket, so this is how long a click may wait to be sent.
constexpr net::Duration kLobbyNap = std::chrono::milliseconds{10};

} // namespace

struct Gathering::Parts {
    explicit Parts(std::unique_ptr<Attendance> chosen)
        : attendance{std::move(chosen)}, station{attendance->station()},
          thread{[this](const std::stop_token& stop) { run(stop); }} {}

    void run(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            {
                const std::scoped_lock lock{mutex};
                const net::Time now = real_time();
                station->take_in(now);
                attendance->review(now);
                station->send_out(now);
            }
            station->await_datagram(kLobbyNap);
        }
    }

    /// Calls `use` under the lock, if the gathering goes on and this process has that side in it.
    template <class Side>
    void as(const auto& use) {
        const std::scoped_lock lock{mutex};
        if (auto* side = dynamic_cast<Side*>(attendance.get())) {
            use(*side);
        }
    }

    mutable std::mutex mutex;
    std::unique_ptr<Attendance> attendance; ///< Gone once the match has taken over.
    std::unique_ptr<Attendance> past;       ///< What it was, for a rematch.
    std::shared_ptr<Station> station;
    std::jthread thread; ///< Last, so that it ends before what it uses.
};

Result<std::unique_ptr<Gathering>> Gathering::host(const Visitor& visitor, Hosting hosting) {
    return HostedLobby::open(visitor, std::move(hosting)).map([](auto lobby) {
        return std::make_unique<Gathering>(std::move(lobby));
    });
}

Result<std::unique_ptr<Gathering>> Gathering::join(const Visitor& visitor, const Joining& joining) {
    return VisitedLobby::open(visitor, joining).map([](auto lobby) {
        return std::make_unique<Gathering>(std::move(lobby));
    });
}

Gathering::Gathering(std::unique_ptr<Attendance> attendance)
    : parts_{std::make_unique<Parts>(std::move(attendance))} {}

Gathering::~Gathering() = default;

LobbyView Gathering::view() const {
    const std::scoped_lock lock{parts_->mutex};
    return parts_->attendance ? parts_->attendance->view() : parts_->past->view();
}

void Gathering::say(const std::string& text) {
    parts_->as<Attendance>([&](Attendance& lobby) { lobby.say(text); });
}

void Gathering::choose(const SeatChoice& choice) {
    parts_->as<Attendance>([&](Attendance& lobby) { lobby.choose(choice); });
}

void Gathering::set_ready(bool ready) {
    parts_->as<VisitedLobby>([&](VisitedLobby& lobby) { lobby.set_ready(ready); });
}

Result<> Gathering::edit(const std::function<void(Plan&, net::MatchOptions&)>& change) {
    Result<> result = fail(tr("only the host of a lobby can change the match"));
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { result = lobby.edit(change); });
    return result;
}

void Gathering::kick(net::PersonId person) {
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { lobby.kick(real_time(), person); });
}

void Gathering::answer(net::lobby::CallerId caller, bool admit) {
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { lobby.answer(real_time(), caller, admit); });
}

void Gathering::renew_code() {
    parts_->as<HostedLobby>([](HostedLobby& lobby) { lobby.renew_code(); });
}

void Gathering::set_password(const std::string& password) {
    parts_->as<HostedLobby>([&](HostedLobby& lobby) { lobby.set_password(password); });
}

void Gathering::start() {
    parts_->as<HostedLobby>([](HostedLobby& lobby) { lobby.start(); });
}

std::optional<Admission> Gathering::admission() {
    if (parts_->past || view().stage != LobbyView::Stage::Started) {
        return std::nullopt;
    }
    parts_->thread = {};
    const std::scoped_lock lock{parts_->mutex};
    parts_->past = std::move(parts_->attendance);
    return Admission{parts_->past->enter(real_time()), parts_->station};
}

void Gathering::rematch() {
    if (parts_->past) {
        parts_ = std::make_unique<Parts>(parts_->past->sequel());
    }
}

} // namespace cohort::game
