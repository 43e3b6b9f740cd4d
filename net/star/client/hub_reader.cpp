#include "net/star/client/hub_reader.hpp"

namespace cohort::net::star {

void HubReader::receive(Time now, const Datagram& datagram, bool overslept) {
    std::optional<HubLink>& link = client_.link;
    const bool first = !link->proven();
    auto payload = link->receive(now, datagram, client_.player->has_room(), client_.drops);
    if (!payload) {
        return;
    }
    client_.election.heard_hub(link->link().last_acked());
    if (first) {
        const StarHelloReply& hub = link->hello_reply();
        client_.ever_linked = true;
        spectators_.clear();
        if (auto& dismissal = payload->dismissal) {
            // A hub knows where it began, but not which of the hubs before it we never had.
            dismissal->void_from =
                std::min(dismissal->void_from, client_.history.parts_from(hub.history));
        }
        client_.history = hub.history;
        client_.election.follow(hub.history.term());
        client_.host = hub.host;
        client_.note_address(hub.host, link->address());
    }
    client_.finder.set_location(client_.host == Seat::None
                                    ? HubLocation{link->address()}
                                    : HubLocation::of(link->address(), link->link().remote_key()));
    if (payload->dismissal) {
        for (const AddressUpdate& player : payload->players) {
            client_.note_address(player.seat, player.address);
        }
        take_dismissal(now, *payload->dismissal);
        return;
    }
    if (payload->table) {
        status_.take(now, *payload->table);
    }
    while (auto entry = link ? link->poll_entry(client_.drops) : std::nullopt) {
        take_entry(now, std::move(*entry), overslept);
    }
    while (const auto message = link ? link->poll_message(client_.drops) : std::nullopt) {
        take_message(now, *message);
    }
}

void HubReader::take_dismissal(Time now, const Dismissal& dismissal) {
    if (client_.exit) {
        client_.end(now, client_.exit->why);
    } else if (dismissal.refusal) {
        client_.end(now, dismissal.refusal->ending());
    } else if (client_.player->member()) {
        client_.dismissed(now, dismissal);
    } else if (dismissal.reason == KickReason::Left) {
        client_.end(now, Ending::SeatTaken);
    } else {
        client_.start_over(now);
    }
}

void HubReader::take_entry(Time now, HubEntry entry, bool overslept) {
    if (const auto* closed = std::get_if<HubClosed>(&entry)) {
        // One ack, so that the hub need not linger.
        client_.link->hurry();
        client_.flush(now);
        client_.link.reset();
        joiner_.take(*closed);
        if (client_.player->member() && closed->successor == client_.seat && !client_.own_hub) {
            takeover_.take_over(now, HubElection::Occasion::Named);
        }
    } else if (const auto* update = std::get_if<AddressUpdate>(&entry)) {
        client_.note_address(update->seat, update->address);
    } else if (auto* list = std::get_if<SpectatorList>(&entry)) {
        client_.spectators.add(*list);
        spectators_ = std::move(list->present);
    } else {
        if (const auto* turn = std::get_if<ClosedTurn>(&entry)) {
            status_.add_hub_lateness(std::chrono::milliseconds{turn->overdue_ms});
        }
        client_.player->hold(now, std::move(entry), overslept);
    }
}

void HubReader::take_message(Time now, const StarMessage& message) {
    if (const auto* line = std::get_if<ChatLine>(&message); line != nullptr && client_.roster) {
        client_.turns.emit(line->heard());
    } else if (const auto* credit = std::get_if<Credit>(&message)) {
        client_.player->take(*credit);
    } else if (const auto* chunk = std::get_if<Chunk>(&message)) {
        auto payload = client_.player->chunks().take(*chunk);
        if (payload && std::holds_alternative<RepairSnapshot>(*payload)) {
            client_.player->receiver().take(std::get<RepairSnapshot>(*payload));
        } else if (payload) {
            joiner_.take(now, std::move(*payload));
        }
    }
}

} // namespace cohort::net::star
