#include "net/server/service/stars.hpp"

namespace cohort::net::server {

std::optional<Refusal> Stars::open(Time now, const Connection& host, const Roster& charter,
                                   bool spare_memory) {
    if (!host.is_host()) {
        return Refusal::NotHost;
    }
    Room* room = host.room;
    const HostedStar* twin = room->star_at(star::address_on_server(charter.match).relay_channel);
    if (twin != nullptr && twin->match == charter.match) {
        return std::nullopt;
    }
    if (twin != nullptr || room->stars.size() >= limits_.stars_per_lobby || !spare_memory) {
        operator_log_.note(now, room->title() + " was refused a match: there is no room for it");
        return Refusal::ServerFull;
    }
    HostedStar& star =
        room->stars.emplace_back(now, ++opened_, *room, identity_, entropy_.fork(), charter);
    running_.push_back(&star);
    timer_queue_.book(star, now);
    directory_.announce(*room);
    operator_log_.note(now, room->title() + " started a match on the server; players: " +
                                std::to_string(charter.players.size()));
    return std::nullopt;
}

void Stars::deliver(Time now, HostedStar& star, const Connection& from, ByteView datagram) {
    star.hub.receive(now,
                     {{.relay_channel = from.channel}, Bytes(datagram.begin(), datagram.end())});
    send_out(star);
    timer_queue_.book(star, star.hub.finished() ? now : star.hub.next_deadline());
}

void Stars::update(Time now) {
    while (HostedStar* star = timer_queue_.take_due(now)) {
        star->hub.update(now);
        send_out(*star);
        if (star->hub.finished()) {
            end(now, *star, handing_over_ ? "was handed to its players" : "ended");
        } else {
            // Whatever a hub asks for, the others get their turn.
            timer_queue_.book(*star, std::max(star->hub.next_deadline(), now + Duration{1}));
        }
    }
}

void Stars::send_out(HostedStar& star) {
    while (const auto datagram = star.hub.poll_datagram()) {
        Connection* to = star.room.member_at(datagram->address.relay_channel);
        if (to != nullptr && datagram->bytes.size() <= Tunnel::kMaxParcelBytes) {
            outbox_.push_back({to->address, to->tunnel.wrap(star.channel, datagram->bytes)});
        }
    }
}

void Stars::sweep(Time now) {
    for (HostedStar* star : std::vector{running_}) {
        const Time deserted = star->room.deserted;
        if (deserted != kNever && now > deserted + limits_.deserted_star) {
            end(now, *star, "was deserted");
        } else if (star->hub.held_bytes() > limits_.star_bytes) {
            end(now, *star, "was ended for holding too much memory");
        }
    }
}

std::size_t Stars::shed_larger_than(Time now, std::size_t bytes) {
    const auto bytes_of = [](const HostedStar* star) { return star->hub.held_bytes(); };
    const auto largest = std::ranges::max_element(running_, {}, bytes_of);
    const std::size_t held = largest == running_.end() ? 0 : bytes_of(*largest);
    if (held <= bytes) {
        return 0;
    }
    end(now, **largest, "was ended for want of memory");
    return held;
}

void Stars::hand_over(Time now) {
    handing_over_ = true;
    for (HostedStar* star : running_) {
        star->hub.close(now);
        timer_queue_.book(*star, now);
    }
}

std::size_t Stars::held_bytes() const {
    std::size_t bytes = 0;
    for (const HostedStar* star : running_) {
        bytes += star->hub.held_bytes();
    }
    return bytes;
}

void Stars::end(Time now, HostedStar& star, const char* how) {
    Room& room = star.room;
    const auto seconds = std::chrono::floor<std::chrono::seconds>(now - star.opened).count();
    operator_log_.note(now, room.title() + ": its match " + how + " after " +
                                std::to_string(seconds) + " s");
    timer_queue_.book(star, kNever);
    std::erase(running_, &star);
    room.stars.remove_if([&](const HostedStar& other) { return &other == &star; });
    directory_.announce(room);
    directory_.close_if_empty(now, room);
}

} // namespace cohort::net::server
