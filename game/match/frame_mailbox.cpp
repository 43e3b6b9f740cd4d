#include "game/match/frame_mailbox.hpp"

#include <algorithm>
#include <utility>

#include "engine/view/view.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostUncollectedEvents = 20'000;
constexpr std::size_t kMostUncollectedLines = 256;

/// Nobody may be collecting, so the oldest make way.
template <class Item>
void keep_newest(std::vector<Item>& items, std::size_t most) {
    if (items.size() > most) {
        items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(most / 2));
    }
}

} // namespace

void FrameMailbox::show(ShownTick shown) {
    const std::scoped_lock lock{mutex_};
    const engine::View& view = *shown.view;
    const bool follows = shown_.view && shown_.view->tick + 1 == view.tick;
    previous_ = follows ? shown_.view : shown.view;
    events_.insert(events_.end(), view.events.begin(), view.events.end());
    keep_newest(events_, kMostUncollectedEvents);
    shown_ = std::move(shown);
}

void FrameMailbox::revise(std::shared_ptr<const Forecast> forecast) {
    const std::scoped_lock lock{mutex_};
    shown_.forecast = std::move(forecast);
}

void FrameMailbox::revise_view(std::shared_ptr<const engine::View> view) {
    const std::scoped_lock lock{mutex_};
    if (shown_.view && shown_.view->tick == view->tick) {
        shown_.view = std::move(view);
    }
}

void FrameMailbox::post_loaded(format::Shortcuts shortcuts) {
    const std::scoped_lock lock{mutex_};
    loaded_ = std::move(shortcuts);
}

void FrameMailbox::post(Notice notice) {
    const std::scoped_lock lock{mutex_};
    notices_.push_back(std::move(notice));
    keep_newest(notices_, kMostUncollectedLines);
}

void FrameMailbox::post(ChatLine line) {
    const std::scoped_lock lock{mutex_};
    chat_.push_back(std::move(line));
    keep_newest(chat_, kMostUncollectedLines);
}

void FrameMailbox::post(const GraphSample& sample) {
    const std::scoped_lock lock{mutex_};
    // A repair runs some ticks again.
    while (!graph_samples_.empty() && graph_samples_.back().tick >= sample.tick) {
        graph_samples_.pop_back();
    }
    graph_samples_.push_back(sample);
}

void FrameMailbox::post(Finish finish) {
    const std::scoped_lock lock{mutex_};
    if (!finish_) {
        finish_ = std::move(finish);
    }
}

Frame FrameMailbox::collect(net::Time now) {
    const std::scoped_lock lock{mutex_};
    Frame frame{.view = shown_.view,
                .previous = previous_,
                .seat = shown_.seat,
                .hash = shown_.hash,
                .hash_tick = shown_.hash_tick,
                .events = std::exchange(events_, {}),
                .notices = std::exchange(notices_, {}),
                .chat = std::exchange(chat_, {}),
                .loaded = shown_.view ? std::exchange(loaded_, std::nullopt) : std::nullopt};
    if (shown_.length > net::Duration{}) {
        const double share = net::to_ms(now - shown_.since) / net::to_ms(shown_.length);
        frame.blend = static_cast<float>(std::clamp(share, 0.0, 1.0));
    }
    smoother_.apply(shown_.forecast, now, frame);
    seen_ = frame.view;
    return frame;
}

std::shared_ptr<const engine::View> FrameMailbox::seen() const {
    const std::scoped_lock lock{mutex_};
    return seen_ ? seen_ : shown_.view;
}

engine::Seat FrameMailbox::seat() const {
    const std::scoped_lock lock{mutex_};
    return shown_.seat;
}

std::optional<Finish> FrameMailbox::finish() const {
    const std::scoped_lock lock{mutex_};
    return finish_;
}

std::vector<GraphSample> FrameMailbox::graph_samples() const {
    const std::scoped_lock lock{mutex_};
    return shown_.view && shown_.view->all_seeing ? graph_samples_ : std::vector<GraphSample>{};
}

} // namespace cohort::game
