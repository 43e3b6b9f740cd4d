#include "game/match/notices.hpp"

#include "engine/rules/setup.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

using Tone = Notice::Tone;

std::string departure(const std::string& name, net::KickReason reason) {
    switch (reason) {
    case net::KickReason::Silent:
        return tr("{} went silent and was kicked. A caretaker plays until they are back.", name);
    case net::KickReason::Late:
        return tr("{} kept stalling the match and was kicked.", name);
    case net::KickReason::Vote:
        return tr("{} was kicked by vote.", name);
    case net::KickReason::Left:
        break;
    }
    return tr("{} left the match.", name);
}

const char* cause_of(net::Ending ending) {
    using enum net::Ending;
    switch (ending) {
    case KickedLate:
        return tr("you were kicked as late: your link or computer kept stalling the others");
    case KickedByVote:
        return tr("you were kicked by the other players' vote");
    case SeatTaken:
        return tr("your seat was taken over by another game started from your data folder");
    case BeyondRepair:
        return tr("your game keeps falling out of step, though it was repaired several times; "
                  "check that everyone runs the same version");
    case Unreachable:
        return tr("nobody in the match answers");
    case NoSeat:
        return tr("the match has begun and you have no seat in it; you can still spectate");
    case NotAdmitted:
        return tr("you were admitted to another match than the one that is running: try again");
    case NoSpectators:
        return tr("the match is closed to spectators, or has no room for more");
    case TheyAreNewer:
        return tr("the others run a newer version of Cohort: you must update");
    case TheyAreOlder:
        return tr("the others run an older version of Cohort: they must update");
    default:
        return "";
    }
}

} // namespace

std::string NoticeWriter::name_of(net::Seat seat) const {
    const auto index = static_cast<std::size_t>(net::number_of(seat) - 1);
    return index < setup.seats.size() ? setup.seats[index].name : tr("A spectator");
}

std::optional<Notice> NoticeWriter::tell(const net::TurnNote& note) const {
    using enum net::TurnNote::Kind;
    const std::string name = name_of(note.seat);
    const bool own = note.seat == listener;
    switch (note.kind) {
    case Joined:
        return Notice{Tone::News, own ? tr("You are back in the match.") : tr("{} is back.", name)};
    case Kicked:
        if (at_the_start && note.reason == net::KickReason::Silent) {
            return Notice{
                Tone::Warning,
                tr("{} failed to load the match. A caretaker plays until they join.", name)};
        }
        return Notice{Tone::Warning, departure(name, note.reason)};
    case Split:
        return Notice{Tone::Warning, tr("The match has split: this side plays on alone.")};
    case Paused:
        return Notice{Tone::News, tr("{} paused the match.", name)};
    case Resumed:
        return Notice{Tone::News, tr("{} resumed the match.", name)};
    case SpeedChanged:
        return Notice{Tone::News, tr("{} set the speed to {}%.", name, note.value)};
    case Refused:
        if (own) {
            return Notice{Tone::Warning, tr("You have paused or changed the speed too often.")};
        }
        break;
    case Desynced:
        return Notice{Tone::Warning,
                      tr("{}'s game fell out of step at tick {}; {} is repairing it.", name,
                         note.value, name_of(note.source))};
    case Repaired:
        return Notice{Tone::News, tr("{}'s game is in step again.", name)};
    case BeyondRepair:
        return Notice{Tone::Warning,
                      tr("{}'s game keeps falling out of step and must leave.", name)};
    case PaceChanged:
        break;
    }
    return std::nullopt;
}

Notice NoticeWriter::tell(const net::Warned& warned) const {
    return {Tone::Warning,
            warned.seat == listener
                ? tr("You keep stalling the others, and will be kicked if it goes on.")
                : tr("{} keeps stalling the match, and has been warned.", name_of(warned.seat))};
}

// The name comes last, so that none can pass for the start of a line that scripts read.
Notice NoticeWriter::tell(const net::SpectatorCame& came) {
    return {Tone::Warning, tr("A spectator is watching: {}", came.name)};
}

Notice NoticeWriter::tell(const net::SpectatorLeft& left) {
    return {Tone::News, tr("A spectator has left: {}", left.name)};
}

net::SeatSet still_loading(const net::SessionStatus& status) {
    net::SeatSet seats;
    if (status.phase == net::Phase::Loading && status.members.contains(status.seat)) {
        for (const net::PeerStatus& peer : status.peers) {
            seats.set(peer.seat, peer.member && !peer.loaded);
        }
    }
    return seats;
}

Finish finish_for(net::Ending ending) {
    return {.failed = ending != net::Ending::Left, .message = cause_of(ending)};
}

} // namespace cohort::game
