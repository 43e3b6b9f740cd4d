#include "game/ui/screens/screen_stack.hpp"

#include <utility>

namespace cohort::game {

ScreenStack::~ScreenStack() {
    // A vector does not promise to destroy the last first.
    while (!entries_.empty()) {
        entries_.pop_back();
    }
}

void ScreenStack::push(std::unique_ptr<Screen> screen) {
    if (!entries_.empty() && entries_.back().state == MatchEntry::State::Shown) {
        entries_.back().state = MatchEntry::State::Covered;
    }
    entries_.push_back({std::move(screen)});
}

void ScreenStack::request(Transition transition) {
    to_close_ = transition.closes ? 1 : 0;
    to_open_ = std::move(transition.opens);
}

void ScreenStack::close_all() {
    to_close_ = entries_.size();
    to_open_.reset();
}

Screen* ScreenStack::settle() {
    while (true) {
        for (; to_close_ > 0; --to_close_) {
            if (!entries_.back().screen->close()) {
                return nullptr;
            }
            entries_.pop_back();
        }
        if (to_open_) {
            push(std::exchange(to_open_, nullptr));
        }
        if (entries_.empty()) {
            return nullptr;
        }
        Screen& top = *entries_.back().screen;
        const MatchEntry::State was =
            std::exchange(entries_.back().state, MatchEntry::State::Shown);
        if (was == MatchEntry::State::Shown) {
            return &top;
        }
        request(was == MatchEntry::State::New ? top.start() : top.resume());
    }
}

} // namespace cohort::game
