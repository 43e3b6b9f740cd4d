#include "game/ui/overlay/wording.hpp"

#include <algorithm>

#include "engine/view/view.hpp"
#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/platform/blend.hpp"
#include "game/render/drawing/colours.hpp"

namespace cohort::game {
namespace {

constexpr const char* kBetween = " · ";

const char* cause_of(net::StallCause cause) {
    return cause == net::StallCause::Link ? tr("link") : tr("slow computer");
}

std::string departure(const std::string& name, net::KickReason reason) {
    switch (reason) {
    case net::KickReason::Silent:
        return tr("{} kicked: silent", name);
    case net::KickReason::Late:
        return tr("{} kicked: late too often", name);
    case net::KickReason::Vote:
        return tr("{} kicked: by vote", name);
    case net::KickReason::Left:
        break;
    }
    return tr("{} left", name);
}

std::string phase_of(const net::SessionStatus& status) {
    const double percent = status.join_progress * 100;
    switch (status.phase) {
    case net::Phase::Connecting:
        return tr("connecting");
    case net::Phase::Loading:
        return tr("loading");
    case net::Phase::Downloading:
        return tr("fetching the world, {:.0f}%", percent);
    case net::Phase::CatchingUp:
        return tr("catching up, {:.0f}%", percent);
    case net::Phase::Leaving:
        return tr("leaving");
    case net::Phase::Ended:
        return tr("ended");
    case net::Phase::Playing:
    case net::Phase::Watching:
        break;
    }
    return {};
}

} // namespace

Wording::Wording(const Frame& frame) {
    constexpr std::uint32_t kLightening = 90;
    names_[net::Seat::None] = tr("a spectator");
    for (const net::Seat seat : net::SeatSet::all()) {
        const auto number = static_cast<std::size_t>(net::number_of(seat));
        const bool known = frame.view && number <= frame.view->setup->seats.size();
        names_[seat] = known ? frame.view->setup_of(to_engine(seat)).name : tr("Seat {}", number);
        const Pixel colour =
            known ? seat_colour(*frame.view, to_engine(seat)) : player_colour(number - 1);
        colours_[seat] = mixed(colour, 0xffffffff, kLightening);
    }
}

std::string Wording::names(net::SeatSet seats) const {
    std::string text;
    for (const net::Seat seat : seats) {
        text += (text.empty() ? "" : tr(", ")) + name(seat);
    }
    return text;
}

std::string Wording::awaited(net::SeatSet seats) const {
    return seats.empty() ? tr("the server") : names(seats);
}

std::string Wording::summary(const net::SessionStatus& status) const {
    std::string text = tr("Turn {}", status.turn) + kBetween +
                       tr("{:.0f} ms + {}", net::to_ms(status.pace.turn), status.pace.delay);
    if (status.latency.count > 0) {
        text += kBetween + tr("latency {:.0f} ms", status.latency.mean_ms);
    }
    std::optional<net::Duration> worst_rtt;
    double worst_loss = 0;
    for (const net::PeerStatus& peer : status.peers) {
        if (peer.member) {
            worst_rtt = std::max(worst_rtt.value_or(net::Duration{}), peer.link.rtt);
            worst_loss = std::max(worst_loss, peer.loss);
        }
    }
    if (worst_rtt) {
        text += kBetween + tr("round trip {:.0f} ms", net::to_ms(*worst_rtt)) + kBetween +
                tr("loss {:.0f}%", worst_loss * 100);
    }
    return text + kBetween + tr("stalls {}", status.stalls);
}

std::string Wording::trouble(const net::SessionStatus& status) const {
    if (std::string phase = phase_of(status); !phase.empty()) {
        return phase;
    }
    if (status.waiting) {
        std::string text = tr("waiting for {}, {:.1f} s", awaited(status.waiting->awaited),
                              net::to_ms(status.waiting->length) / 1000);
        return status.without_majority_for ? text + kBetween + tr("no majority") : text;
    }
    return status.paused_by ? tr("paused by {}", name(*status.paused_by)) : std::string{};
}

std::string Wording::route(const net::PeerStatus& peer) const {
    if (!peer.member) {
        return peer.joining ? tr("joining") : tr("absent");
    }
    if (peer.route == net::Route::Peer) {
        return tr("via {}", name(peer.through));
    }
    return peer.route == net::Route::Relay ? tr("relay") : tr("direct");
}

std::string Wording::stall(const net::Stall& stall) const {
    return tr("{:.0f} ms for {} ({})", net::to_ms(stall.length), awaited(stall.culprits),
              cause_of(stall.cause));
}

std::string Wording::note(const net::TurnNote& note) const {
    using Kind = net::TurnNote::Kind;
    const std::string& who = name(note.seat);
    switch (note.kind) {
    case Kind::Joined:
        return tr("{} rejoined", who);
    case Kind::Kicked:
        return departure(who, note.reason);
    case Kind::Split:
        return tr("Split: this side went on alone");
    case Kind::Paused:
        return tr("{} paused", who);
    case Kind::Resumed:
        return tr("{} resumed", who);
    case Kind::SpeedChanged:
        return tr("{} set the speed to {}%", who, note.value);
    case Kind::Refused:
        return tr("{} has no pauses left", who);
    case Kind::PaceChanged:
        return tr("Pace is now {} ms + {}", note.value, note.delay);
    case Kind::Desynced:
        return tr("{} desynced at tick {}; {} repairs it", who, note.value, name(note.source));
    case Kind::Repaired:
        return tr("{} repaired", who);
    case Kind::BeyondRepair:
        break;
    }
    return tr("{} is beyond repair", who);
}

std::string byte_count(double bytes) {
    if (bytes < 1e3) {
        return fmt::format("{:.0f} B", bytes);
    }
    return bytes < 1e6 ? fmt::format("{:.1f} kB", bytes / 1e3)
                       : fmt::format("{:.1f} MB", bytes / 1e6);
}

std::string short_hash(std::uint64_t hash) {
    return fmt::format("{:08x}", hash >> 32);
}

} // namespace cohort::game
