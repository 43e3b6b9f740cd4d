#include "net/star/client/joiner.hpp"

#include "net/session/replica/joining.hpp"

namespace cohort::net::star {
namespace {

constexpr Duration kFollowerGivesUpLink = 3s;
constexpr Duration kNoSuccessorAfter = 4s;
// A follower that has lost the newest hub for this long takes any that is left.
constexpr Duration kOlderHubAfter = 10s;

} // namespace

void Joiner::review(Time now) {
    std::optional<HubLink>& link = client_.link;
    const Duration silence = client_.election.silence(now);
    const bool running = client_.player->running();
    const bool drained = client_.player->turns_held() == 0 || !running;
    if (const auto version = client_.finder.other_version(); version && !client_.roster) {
        client_.end(now, version_ending(*version));
    } else if (closed_ && client_.target.spectate && drained && !link &&
               (closed_->successor == Seat::None || silence > kNoSuccessorAfter)) {
        client_.end(now, Ending::Left);
    } else if (silence >= join_patience(client_)) {
        client_.end(now, Ending::Unreachable);
    } else if (running && client_.turns.keeps_diverging()) {
        client_.end(now, Ending::BeyondRepair);
    }
    if (client_.exit) {
        return;
    }
    const bool cut_off = link ? now - link->link().last_acked() > kFollowerGivesUpLink
                              : client_.player->receiver().requested();
    if ((cut_off && drained) || (running && client_.turns.diverged())) {
        client_.start_over(now);
    }
    SnapshotReceiver& receiver = client_.player->receiver();
    if (link && link->proven() && client_.loaded && !receiver.requested()) {
        link->post(receiver.request());
    } else if (!link && !receiver.requested()) {
        const SessionHello hello = joiner_hello(client_);
        client_.finder.dial(now, {hello.purpose, hello.match, hello.incarnation},
                            client_.other_players());
    }
}

bool Joiner::accepts(Time now, const StarHelloReply& answer) {
    if (answer.history.term() < client_.history.term() &&
        (client_.election.silence(now) < kOlderHubAfter || !client_.election.given_up(now))) {
        return false;
    }
    const auto ending = take_offer(client_, answer.your_seat, answer.spectators_allowed);
    if (ending) {
        client_.end(now, *ending);
    }
    return !ending;
}

void Joiner::take(Time now, TransferPayload payload) {
    SnapshotReceiver& receiver = client_.player->receiver();
    auto* snapshot = std::get_if<Snapshot>(&payload);
    if (const auto* welcome = std::get_if<Welcome>(&payload);
        welcome != nullptr && !client_.roster) {
        receiver.take(*welcome) ? client_.roster_arrived(now)
                                : client_.end(now, Ending::Unreachable);
    } else if (snapshot != nullptr && client_.player->awaits_world()) {
        if (receiver.take(std::move(*snapshot))) {
            client_.player->begin();
            closed_.reset();
        } else {
            client_.start_over(now);
        }
    }
}

} // namespace cohort::net::star
