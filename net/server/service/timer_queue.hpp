#pragma once

#include "net/wire/time.hpp"

#include <set>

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
        entries_.erase({item.due, &item});
        item.due = when;
        if (when != kNever) {
            entries_.insert({when, &item});
        }
    }

    /// Takes off the first that is due, if any is.
    [[nodiscard]] Item* take_due(Time now) {
        Item* item = next_deadline() <= now ? entries_.begin()->item : nullptr;
        if (item != nullptr) {
            book(*item, kNever);
        }
        return item;
    }

    [[nodiscard]] Time next_deadline() const {
        return entries_.empty() ? kNever : entries_.begin()->when;
    }

private:
    struct Entry {
        Time when;
        Item* item;

        // Ties break on a number, so that one seed gives one run wherever things lie in memory.
        bool operator<(const Entry& other) const {
            return when != other.when ? when < other.when : item->number < other.item->number;
        }
    };

    std::set<Entry> entries_;
};

} // namespace cohort::net::server
