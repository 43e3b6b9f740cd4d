#pragma once

#include "game/base/system/real_time.hpp"
#include "net/server/service/timer_queue.hpp"
#include "net/star/hub/hub.hpp"
#include "tests/bench/serve/junk.hpp"
#include "tests/net/server/support/player.hpp"

#include <deque>

#include <sys/epoll.h>

namespace cohort::net::server {

inline constexpr int kSeatsPerMatch = 4;

struct Seated : Player {
    Seated(const Address& server, std::uint64_t serial)
        : Player{server, serial, serial}, number{serial}, socket{socket_to(server)} {}

    std::uint64_t number;
    int socket;
    Time due = kNever;
};

/// Every player of every match.
class Crowd {
public:
    Crowd(const Address& server, int matches) : junk{server}, server_{server} {
        for (int number = 1; number <= matches * kSeatsPerMatch; ++number) {
            Seated& player = players.emplace_back(server, number);
            epoll_event event{EPOLLIN, {&player}};
            epoll_ctl(epoll_, EPOLL_CTL_ADD, player.socket, &event);
        }
    }

    /// One match after another, so that their turns fall at every phase, as real ones would.
    void begin(bool in_star) {
        using namespace std::chrono_literals;
        for (std::size_t first = 0; first < players.size(); first += kSeatsPerMatch) {
            std::vector<Player*> table;
            for (std::size_t seat = first; seat < first + kSeatsPerMatch; ++seat) {
                table.push_back(&players[seat]);
                players[seat].client.enter(players[first].own_room());
                timer_queue_.book(players[seat], game::real_time());
            }
            const Roster roster = roster_of(table, first + 1, in_star);
            if (in_star) {
                table[0]->client.open_star(star::charter_of(roster));
            }
            for (Player* player : table) {
                player->play(game::real_time(), roster);
            }
            run_for(13ms);
        }
        const Time deadline = game::real_time() + 60s;
        while (game::real_time() < deadline &&
               std::ranges::any_of(players, [](const Player& one) { return one.ticks < 60; })) {
            run_for(100ms);
        }
    }

    void run_for(Duration span) {
        const Time start = game::real_time();
        std::array<epoll_event, 64> events{};
        for (Time now = start; now < start + span; now = game::real_time()) {
            const int ready = epoll_wait(epoll_, events.data(), events.size(),
                                         timer_queue_.next_deadline() <= now ? 0 : 1);
            for (const epoll_event& event : std::span{events}.first(std::max(ready, 0))) {
                take_in(*static_cast<Seated*>(event.data.ptr));
            }
            for (std::size_t count = 0; count < events.size(); ++count) {
                if (Seated* player = timer_queue_.take_due(game::real_time())) {
                    step(*player);
                }
            }
        }
    }

    std::deque<Seated> players;
    Junk junk;
    std::uint64_t datagrams = 0; ///< To and from the server, without the junk.

private:
    void take_in(Seated& player) {
        std::array<std::uint8_t, kMaxDatagramBytes> buffer;
        if (const ssize_t size = recv(player.socket, buffer.data(), buffer.size(), 0); size > 0) {
            ++datagrams;
            player.receive(game::real_time(),
                           {server_, Bytes(buffer.data(), buffer.data() + size)});
            timer_queue_.book(player, player.next_deadline());
        }
    }

    void step(Seated& player) {
        for (Datagram& datagram : player.update(game::real_time())) {
            ++datagrams;
            send(player.socket, datagram.bytes.data(), datagram.bytes.size(), 0);
            junk.overhear(std::move(datagram.bytes));
        }
        timer_queue_.book(player, player.next_deadline());
    }

    Address server_;
    int epoll_ = epoll_create1(0);
    TimerQueue<Seated> timer_queue_;
};

} // namespace cohort::net::server
