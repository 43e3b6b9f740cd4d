#include "game/cli/serve.hpp"

#include "game/base/system/interrupt.hpp"
#include "game/online/serve/serve.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kClientsPerLobby = 4;

net::server::Limits limits_from(const ServeFlags& flags) {
    net::server::Limits limits;
    if (flags.max_lobbies) {
        limits.lobbies = *flags.max_lobbies;
        limits.clients = std::max(limits.clients, kClientsPerLobby * limits.lobbies);
    }
    if (flags.max_per_address) {
        // An address that may have more players may send that much more.
        const auto times = static_cast<std::int64_t>(
            (*flags.max_per_address + limits.clients_per_address - 1) / limits.clients_per_address);
        for (net::server::Rate* rate :
             {&limits.datagrams_per_address, &limits.hellos_per_address}) {
            *rate = {rate->per_second * times, rate->burst * times};
        }
        limits.clients_per_address = *flags.max_per_address;
        limits.lobbies_per_address = (*flags.max_per_address - 1) / kClientsPerLobby + 1;
    }
    if (flags.max_memory_mib) {
        limits.memory_bytes = *flags.max_memory_mib << 20;
    }
    return limits;
}

} // namespace

RunResult serve(const CommandLine& command_line) {
    const ServeOptions options{.port = command_line.net.port.value_or(net::kDefaultPort),
                               .local = command_line.net.local,
                               .limits = limits_from(command_line.serve)};
    const Result<> served = serve(options, interrupted);
    return served ? RunResult{} : RunResult::failure(served.error());
}

} // namespace cohort::game
