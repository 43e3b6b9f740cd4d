#include "net/socket/port_mapping.hpp"

#include "net/socket/gateway.hpp"
#include "net/socket/interfaces.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace cohort::net {
namespace {

// Short, so that what a crash leaves behind soon goes, and a restarted router is soon asked again.
constexpr std::chrono::seconds kMappingLease{600};
constexpr std::chrono::seconds kMappingRenewal{60};
constexpr std::chrono::seconds kSecondSearch{3};
constexpr std::chrono::seconds kLongestUnmapping{4};

} // namespace

class PortMapping::Errand {
public:
    explicit Errand(std::uint16_t port) : port_{port} {}

    void run() {
        renew();
        // The one search may have been lost.
        for (auto wait = gateway_ ? kMappingRenewal : kSecondSearch; !called_off_within(wait);
             wait = kMappingRenewal) {
            renew();
        }
        if (gateway_ && mapped_) {
            gateway_->unmap(*mapped_);
        }
        const std::scoped_lock lock{mutex_};
        owes_router_ = false;
        changed_.notify_all();
    }

    void call_off() {
        std::unique_lock lock{mutex_};
        called_off_ = true;
        changed_.notify_all();
        changed_.wait_for(lock, kLongestUnmapping, [this] { return !owes_router_; });
    }

    [[nodiscard]] Status status() const {
        const std::scoped_lock lock{mutex_};
        return status_;
    }

private:
    void renew() {
        // A router that has restarted answers at another port, and we may be in another home.
        std::optional<std::uint32_t> ip = gateway_ ? gateway_->outside_ip() : std::nullopt;
        if (!ip) {
            search();
            if (!gateway_) {
                publish({Stage::NoRouter});
            }
            if (!gateway_ || !may_ask()) {
                return;
            }
            ip = gateway_->outside_ip();
        }
        const auto before = mapped_;
        mapped_ = gateway_->map(port_, before.value_or(port_), kMappingLease);
        if (before && before != mapped_) {
            gateway_->unmap(*before);
        }
        Status status{mapped_ ? Stage::Mapped : Stage::Refused};
        if (ip) {
            status.outside = Address{*ip, mapped_.value_or(port_)};
        }
        publish(status);
    }

    void search() {
        gateway_.reset();
        for (const Subnet& subnet : network_interfaces()) {
            if (!gateway_ && subnet.broadcast() && !called_off_within({})) {
                gateway_ = Gateway::find(subnet.ip);
            }
        }
    }

    /// From here on the game's exit waits for us.
    bool may_ask() {
        const std::scoped_lock lock{mutex_};
        if (status_.stage == Stage::Searching) {
            status_.stage = Stage::Asking;
        }
        owes_router_ = owes_router_ || !called_off_;
        return !called_off_;
    }

    void publish(const Status& status) {
        const std::scoped_lock lock{mutex_};
        status_ = status;
    }

    bool called_off_within(std::chrono::seconds wait) {
        std::unique_lock lock{mutex_};
        return changed_.wait_for(lock, wait, [this] { return called_off_; });
    }

    // The thread's own.
    std::uint16_t port_;
    std::unique_ptr<Gateway> gateway_;
    std::optional<std::uint16_t> mapped_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Status status_;
    bool called_off_ = false;
    bool owes_router_ = false;
};

PortMapping::PortMapping(std::uint16_t port) : errand_{std::make_shared<Errand>(port)} {
    std::thread{[errand = errand_] { errand->run(); }}.detach();
}

PortMapping::~PortMapping() {
    errand_->call_off();
}

PortMapping::Status PortMapping::status() const {
    return errand_->status();
}

} // namespace cohort::net
