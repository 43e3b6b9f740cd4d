#include "net/socket/lookup.hpp"

#include "net/socket/library.hpp"

#include <mutex>
#include <thread>

namespace cohort::net {
namespace {

std::optional<Address> ask_name_server(const std::string& host, std::uint16_t port) {
    // SDL2_net resolves with gethostbyname, whose answer lies in one static buffer.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock{one_at_a_time};
    IPaddress address{};
    if (!start_sdl_net() || SDLNet_ResolveHost(&address, host.c_str(), port) != 0) {
        return std::nullopt;
    }
    return from_sdl(address);
}

} // namespace

std::future<std::optional<Address>> look_up(std::string host, std::uint16_t port, Reach reach) {
    std::promise<std::optional<Address>> promise;
    auto future = promise.get_future();
    const std::optional<Address> known = SDL_strcasecmp(host.c_str(), "localhost") == 0
                                             ? Address::loopback(port)
                                             : parse_address(host, port);
    if (reach == Reach::ThisMachine) {
        promise.set_value(known && known->is_loopback() ? known : std::nullopt);
    } else if (known) {
        promise.set_value(known);
    } else {
        std::thread{[promise = std::move(promise), host = std::move(host), port]() mutable {
            promise.set_value(ask_name_server(host, port));
        }}.detach();
    }
    return future;
}

} // namespace cohort::net
