#include "tests/e2e/support/internet.hpp"

#include <unistd.h>

#include "game/base/files/folders.hpp"

namespace cohort::test {
namespace {

std::string internet_script() {
    return game::assets_folder().parent_path() / "tests/e2e/support/internet.sh";
}

std::string word_for(Internet::Router router) {
    return router == Internet::Router::Cone ? "cone" : "symmetric";
}

bool shell_succeeds(const std::string& command) {
    return Process{{"sh", "-c", "PATH=$PATH:/usr/sbin:/sbin; " + command}}.wait() == 0;
}

} // namespace

std::string Internet::obstacle() {
    if (geteuid() != 0) {
        return "the test network needs root";
    }
    if (!shell_succeeds("command -v ip && command -v nft && command -v nsenter")) {
        return "the test network needs iproute2, nftables and util-linux";
    }
    if (!shell_succeeds("unshare --net --mount nft add table inet trial")) {
        return "the test network needs the right to make network namespaces";
    }
    return {};
}

bool Internet::has_miniupnpd() {
    return shell_succeeds("command -v miniupnpd");
}

Internet::Internet(Router a, Router b)
    : holder_{{internet_script(), "hold", word_for(a), word_for(b)}},
      script_{"nsenter", "--mount", "--target", holder_.await_line("ready: "), internet_script()} {}

Launch Internet::on(const std::string& host, Home home) const {
    return {.home = std::move(home), .prefix = script_ + Arguments{"run", host}};
}

std::string Internet::order(const Arguments& words) const {
    Process command{script_ + words};
    if (command.wait() != 0) {
        throw std::runtime_error{"internet.sh " + words.front() + " failed: " + command.errors()};
    }
    return command.output();
}

void Internet::start_upnp(const std::string& home) {
    Process& gateway = gateways_.emplace_back(script_ + Arguments{"upnp", home});
    // It listens for searches, on port 1900, last of all.
    const auto listening = [&] {
        return !order({"run", "r" + home, "ss", "-Hlun", "sport = :1900"}).empty();
    };
    if (!eventually([&] { return !gateway.running() || listening(); }) || !gateway.running()) {
        throw std::runtime_error{"miniupnpd did not start: " + gateway.output() + gateway.errors()};
    }
}

void NeedsInternet::SetUp() {
    static const std::string obstacle = Internet::obstacle();
    if (!obstacle.empty()) {
        GTEST_SKIP() << "Skipped: " << obstacle;
    }
}

} // namespace cohort::test
