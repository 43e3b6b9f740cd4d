#pragma once

#include "net/wire/time.hpp"

#include <map>

namespace cohort::net::server {

/// Which of many things is due next. Each keeps the time that it is booked for in its `due`.
template <class Item>
class TimerQueue {
public:
    /// `kNever` takes it off, as it must be before it is destroyed.
    void book(Item& item, Time when) {
        if (when == item.due) {
            return;
        }
        entries_.erase({item.due, item.number});
        item.due = when;
        if (when != kNever) {
            entries_.emplace(std::pair{when, item.number}, &item);
        }
    }

    /// Takes off the first that is due, if any is.
    [[nodiscard]] Item* take_due(Time now) {
        Item* item = next_deadline() <= now ? entries_.begin()->second : nullptr;
        if (item != nullptr) {
            book(*item, kNever);
        }
        return item;
    }

    [[nodiscard]] Time next_deadline() const {
        return entries_.empty() ? kNever : entries_.begin()->first.first;
    }

private:
    // Ties break on a number, so that one seed gives one run wherever things lie in memory.
    std::map<std::pair<Time, std::uint64_t>, Item*> entries_;
};

} // namespace cohort::net::server
