#pragma once

#include "game/base/system/real_time.hpp"
#include "net/link/handshake.hpp"
#include "net/server/messages.hpp"
#include "net/virtual/faults.hpp"
#include "tests/bench/serve/system.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace cohort::net::server {

/// Noise of any length, ticket requests, hellos without a ticket, and real datagrams replayed or
/// altered.
class Junk {
public:
    explicit Junk(const Address& server) : socket_{socket_to(server)} {
        Entropy entropy = Entropy::from_seed(1);
        const Identity identity = Identity::generate(entropy);
        hello_ = Dial{Service::Server, identity, entropy, encode(ServerHello{})}.hello();
        std::ranges::generate(noise_, [this] { return static_cast<std::uint8_t>(dice_.next()); });
    }

    /// Sends at this rate until `end`, from a thread on `core`, so that it holds up no player.
    [[nodiscard]] std::jthread flood(Time end, double per_second, int core) {
        return std::jthread{[this, end, per_second, core, start = game::real_time()] {
            hold_to(core);
            std::uint64_t tried = 0;
            for (Time now = start; now < end; now = game::real_time()) {
                while (static_cast<double>(tried) < to_ms(now - start) / 1000 * per_second) {
                    send_one(tried++);
                }
                std::this_thread::sleep_for(std::chrono::milliseconds{1});
            }
        }};
    }

    /// How many have left so far. On a busy core that is fewer than were asked for.
    [[nodiscard]] std::uint64_t sent() const { return sent_; }

    void overhear(Bytes datagram) {
        const std::scoped_lock lock{mutex_};
        overheard_ = std::move(datagram);
    }

private:
    void send_one(std::uint64_t number) {
        std::unique_lock lock{mutex_};
        Bytes bytes = overheard_;
        lock.unlock();
        switch (number % 6) {
        case 0:
            bytes = encode(TicketPacket{TicketPacket::kRequest});
            break;
        case 1:
            bytes = hello_;
            break;
        case 2:
            break;
        case 3:
            bytes[dice_.next() % bytes.size()] ^= 0x10;
            break;
        default:
            const auto* from = noise_.data() + dice_.between(0, 500);
            bytes.assign(from, from + dice_.between(1, 1472));
        }
        sent_ += send(socket_, bytes.data(), bytes.size(), 0) > 0 ? 1 : 0;
    }

    std::mutex mutex_;
    Bytes overheard_ = Bytes(1);
    int socket_;
    std::atomic<std::uint64_t> sent_ = 0;
    Dice dice_{1};
    Bytes hello_;
    std::array<std::uint8_t, 2000> noise_{};
};

} // namespace cohort::net::server
