#include "game/match/peer.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "engine/view/view.hpp"
#include "game/match/gate_news.hpp"
#include "game/match/notices.hpp"
#include "game/match/simulation.hpp"
#include "game/records/resume_point.hpp"
#include "net/connect/connect.hpp"

namespace cohort::game {

using net::Session;
using net::Time;

struct Peer::Parts {
    /// Something for the simulation's side to do.
    using Task = std::function<void(Simulation&)>;

    Parts(MatchEntry entry, PeerOptions options, Clock clock)
        : networked{entry.networked},
          recorded{!options.match_folder.empty() || !options.record_file.empty()},
          session{std::move(entry.session), std::move(clock)},
          faults{static_cast<std::uint64_t>(session.now().time_since_epoch().count()),
                 options.faults},
          simulation{session, frame_mailbox, std::move(options), std::move(entry.plan),
                     std::move(entry.players)} {}

    void send(Task task) {
        {
            const std::scoped_lock lock{tasks_mutex};
            tasks.push_back(std::move(task));
        }
        wake_simulation();
    }

    const bool networked;
    const bool recorded;
    SharedSession session;
    net::FaultStage faults; ///< Under the session's lock.
    FrameMailbox frame_mailbox;
    Simulation simulation;

    std::mutex tasks_mutex;
    std::vector<Task> tasks;
    std::function<void()> wake_simulation = [] {};
};

MatchEntry solo_entry(Time now, Plan plan) {
    net::LocalPeer local;
    local.identity = net::Identity::generate(local.entropy);
    const engine::Seat own = plan.resumed ? plan.resumed->seat : engine::kPlayerSeats.front();
    net::Roster roster{.players = {{.seat = to_net(own), .key = local.identity.key}},
                       .first_tick = static_cast<std::uint32_t>(first_tick(plan))};
    for (const engine::Seat seat : std::span{engine::kPlayerSeats}.first(plan.setup.seats.size())) {
        roster.bots.set(to_net(seat), seat != own);
    }
    roster.options.speed_percent = static_cast<std::uint16_t>(plan.setup.speed_percent);
    return {.session = net::found_match(now, std::move(local), std::move(roster)),
            .plan = std::move(plan),
            .networked = false};
}

Peer::Peer(MatchEntry entry, PeerOptions options, Clock clock)
    : parts_{std::make_unique<Parts>(std::move(entry), std::move(options), std::move(clock))} {}

Peer::~Peer() = default;

void Peer::receive(const net::Datagram& datagram) {
    parts_->session.with([&](Session& session, Time now) { session.receive(now, datagram); });
}

std::vector<net::Datagram> Peer::exchange() {
    return parts_->session.with([&](Session& session, Time now) {
        session.update(now);
        while (auto event = session.poll_event()) {
            if (auto* heard = std::get_if<net::ChatHeard>(&*event)) {
                if (heard->text == kWrongPasswordCall && heard->from != net::Seat::None) {
                    parts_->frame_mailbox.post(
                        Notice{Notice::Tone::Warning, tr(kWrongPasswordCall)});
                    continue;
                }
                if (heard->text == kRematchCall) {
                    heard->text = tr(kRematchCall);
                }
                parts_->frame_mailbox.post(
                    ChatLine{to_engine(heard->from), heard->to != net::SeatSet::all(),
                             std::move(heard->text), std::move(heard->spectator)});
            } else {
                parts_->send([event = std::move(*event), now](Simulation& simulation) mutable {
                    simulation.push(std::move(event), now);
                });
            }
        }
        while (auto datagram = session.poll_datagram()) {
            parts_->faults.push(now, std::move(*datagram));
        }
        std::vector<net::Datagram> outgoing;
        while (auto datagram = parts_->faults.poll(now)) {
            outgoing.push_back(std::move(*datagram));
        }
        return outgoing;
    });
}

Time Peer::exchange_deadline() const {
    return parts_->session.with([&](Session& session, Time) {
        return std::min(session.next_deadline(), parts_->faults.next_deadline());
    });
}

void Peer::tell(const net::lobby::GateNews& news) {
    parts_->frame_mailbox.post(Notice{Notice::Tone::Warning, put_in_words(news)});
    if (news.kind == net::lobby::GateNews::Kind::WrongPassword) {
        parts_->session.with([](Session& session, Time now) {
            session.chat(net::SeatSet::all() - net::SeatSet{session.status(now).seat},
                         kWrongPasswordCall);
        });
    }
}

void Peer::with_session(const std::function<void(Session&, Time)>& use) {
    parts_->session.with(use);
}

void Peer::simulate() {
    std::vector<Parts::Task> tasks;
    {
        const std::scoped_lock lock{parts_->tasks_mutex};
        tasks.swap(parts_->tasks);
    }
    for (const Parts::Task& task : tasks) {
        task(parts_->simulation);
    }
    parts_->simulation.advance();
}

Time Peer::simulation_deadline() const {
    const std::scoped_lock lock{parts_->tasks_mutex};
    return parts_->tasks.empty() ? parts_->simulation.next_deadline() : net::kLongAgo;
}

void Peer::on_simulation_work(std::function<void()> wake) {
    parts_->wake_simulation = std::move(wake);
}

Report Peer::report() const {
    return parts_->simulation.report();
}

std::vector<net::Datagram> Peer::update() {
    std::vector<net::Datagram> outgoing = exchange();
    simulate();
    return outgoing;
}

Time Peer::next_deadline() const {
    const Time deadline = std::min(exchange_deadline(), simulation_deadline());
    return std::max(deadline, parts_->session.now());
}

Frame Peer::frame() {
    return parts_->frame_mailbox.collect(parts_->session.now());
}

net::SessionStatus Peer::status() const {
    return parts_->session.with([](Session& session, Time now) { return session.status(now); });
}

bool Peer::networked() const {
    return parts_->networked;
}

std::optional<Finish> Peer::finish() const {
    return parts_->frame_mailbox.finish();
}

std::vector<GraphSample> Peer::graph_samples() const {
    return parts_->frame_mailbox.graph_samples();
}

void Peer::give(engine::Command command) {
    const auto seen = parts_->frame_mailbox.seen();
    const engine::Seat seat = parts_->frame_mailbox.seat();
    if (seen) {
        command.seen = seen->tick;
    }
    const net::Bytes bytes = engine::encode(command);
    parts_->session.with([&](Session& session, Time now) {
        const net::Seat own = seen ? to_net(seat) : session.status(now).seat;
        // Told under the session's lock, so that it is heard of before the turn that holds it.
        if (const auto number = session.give(now, own, bytes)) {
            parts_->send([sent = net::TurnCommand{own, *number, bytes}](Simulation& simulation) {
                simulation.foresee(sent);
            });
        }
    });
}

void Peer::watch(engine::Seat seat) {
    parts_->send([seat](Simulation& simulation) { simulation.watch(seat); });
}

void Peer::set_prediction(bool on) {
    parts_->send([on](Simulation& simulation) { simulation.set_prediction(on); });
}

void Peer::corrupt() {
    parts_->send([](Simulation& simulation) { simulation.corrupt(); });
}

void Peer::set_paused(bool paused) {
    parts_->session.with([&](Session& session, Time) { session.set_paused(paused); });
}

void Peer::set_speed(std::int32_t percent) {
    const auto speed = static_cast<std::uint16_t>(
        std::clamp<std::int32_t>(percent, net::kMinSpeedPercent, net::kMaxSpeedPercent));
    parts_->session.with([&](Session& session, Time) { session.set_speed(speed); });
}

void Peer::chat(std::string text, bool allies_only) {
    const engine::Seat seat = parts_->frame_mailbox.seat();
    const auto view = parts_->frame_mailbox.seen();
    net::SeatSet to = net::SeatSet::all();
    if (allies_only && view) {
        for (const engine::Seat other : engine::kPlayerSeats) {
            to.set(to_net(other), view->seats[seat].allies.contains(other));
        }
    }
    parts_->frame_mailbox.post(ChatLine{seat, allies_only, text, status().own_name});
    parts_->session.with([&](Session& session, Time) { session.chat(to, std::move(text)); });
}

void Peer::vote_kick(engine::Seat seat, bool kick) {
    parts_->session.with([&](Session& session, Time) { session.vote_kick(to_net(seat), kick); });
}

void Peer::continue_alone() {
    parts_->session.with([](Session& session, Time) { session.continue_alone(); });
}

bool Peer::can_save() const {
    return parts_->recorded;
}

void Peer::save(const std::filesystem::path& file, const SaveDone& done) {
    parts_->send([file, done](Simulation& simulation) { simulation.save(file, done); });
}

void Peer::keep_shortcuts(const format::Shortcuts& shortcuts) {
    parts_->send([shortcuts](Simulation& simulation) { simulation.keep_shortcuts(shortcuts); });
}

void Peer::leave() {
    parts_->session.with([](Session& session, Time) { session.leave(); });
}

net::Faults Peer::faults() const {
    return parts_->session.with([&](Session&, Time) { return parts_->faults.faults(); });
}

void Peer::set_faults(const net::Faults& faults) {
    parts_->session.with([&](Session&, Time) { parts_->faults.set_faults(faults); });
}

} // namespace cohort::game
