#include "net/session/turns/outbox.hpp"

namespace cohort::net {
namespace {

constexpr std::size_t kMostQueuedCommands = 4096;
constexpr std::size_t kMostQueuedBytes = 256 * kKiB;
constexpr std::size_t kMostQueuedItems = 256;
constexpr std::size_t kMostCommandsSentInPause = 1024;
constexpr std::size_t kMostBytesSentInPause = 32 * kKiB;
// No item is longer than this, leaving aside a command's own bytes.
constexpr std::size_t kItemOverheadBytes = 20;

} // namespace

std::optional<CommandNumber> Outbox::give(Time now, Seat seat, Bytes command,
                                          CommandNumber last_executed) {
    if (command.size() > kMaxCommandBytes || commands_.size() >= kMostQueuedCommands ||
        queued_bytes_ + command.size() > kMostQueuedBytes) {
        return std::nullopt;
    }
    const CommandNumber number = last_given_[seat] = std::max(last_given_[seat], last_executed) + 1;
    queued_bytes_ += command.size();
    commands_.push_back({{{seat, number, std::move(command)}, now}});
    return number;
}

void Outbox::say(BundleItem item) {
    if (items_.size() < kMostQueuedItems) {
        items_.push_back(std::move(item));
    }
}

Bytes Outbox::seal(TurnNumber turn, bool paused) {
    Bytes bundle;
    Writer writer{bundle};
    const auto has_room = [&] { return bundle.size() + kItemOverheadBytes < kMaxBundleBytes; };
    for (; !items_.empty() && has_room(); items_.pop_front()) {
        writer.write(items_.front());
    }
    std::size_t count = 0;
    std::size_t bytes = 0;
    for (auto& [pending, sent_bytes] : commands_) {
        ++count;
        bytes += pending.command.bytes.size();
        const bool too_many = count > kMostCommandsSentInPause || bytes > kMostBytesSentInPause;
        if ((paused && too_many) || !has_room()) {
            break;
        }
        if (pending.turn) {
            continue;
        }
        const ByteView rest = ByteView{pending.command.bytes}.subspan(sent_bytes);
        const ByteView part =
            rest.first(std::min(rest.size(), kMaxBundleBytes - kItemOverheadBytes - bundle.size()));
        const bool more = part.size() < rest.size();
        writer.write(BundleItem{CommandPart{pending.command.seat, pending.command.number, more,
                                            Bytes(part.begin(), part.end())}});
        sent_bytes += part.size();
        if (more) {
            break;
        }
        pending.turn = turn;
    }
    return bundle;
}

std::vector<Time> Outbox::settle(const Turn& turn, Seat own) {
    std::vector<Time> given;
    // A pause is no latency.
    if (turn.ticks == 0) {
        for (Queued& entry : commands_) {
            entry.pending.given += turn.duration;
        }
    }
    PerSeat<CommandNumber> executed;
    for (const TurnCommand& command : turn.commands) {
        executed[command.seat] = command.number;
    }
    std::erase_if(commands_, [&](const Queued& entry) {
        const TurnCommand& command = entry.pending.command;
        const bool done = command.number <= executed[command.seat];
        if (done && command.seat == own) {
            given.push_back(entry.pending.given);
        }
        const bool gone = done || !turn.mine.contains(command.seat);
        queued_bytes_ -= gone ? command.bytes.size() : 0;
        return gone;
    });
    return given;
}

void Outbox::unsend() {
    for (Queued& entry : commands_) {
        entry.pending.turn.reset();
        entry.sent_bytes = 0;
    }
}

void Outbox::clear() {
    commands_.clear();
    items_.clear();
    queued_bytes_ = 0;
}

std::vector<PendingCommand> Outbox::pending() const {
    std::vector<PendingCommand> pending;
    pending.reserve(commands_.size());
    for (const Queued& entry : commands_) {
        pending.push_back(entry.pending);
    }
    return pending;
}

} // namespace cohort::net
