#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "game/match/frame.hpp"
#include "game/platform/image.hpp"
#include "game/ui/input/commander.hpp"

namespace cohort::game {

/// A line of news or chat. Times are real seconds.
struct Message {
    std::string speaker; ///< Empty unless it is chat.
    std::string text;
    Pixel colour = 0; ///< Of the speaker, if there is one.
    float until_s = 0;
    int times = 1;
};

/// A place that flashes on the minimap.
struct Ping {
    static constexpr float kSeconds = 5;

    engine::Vec place;
    Pixel colour = 0;
    float since_s = 0;
};

/// Decides what the player is told of all that happens, and keeps it while it is fresh.
class Alerts {
public:
    /// Takes a frame's events, notices and chat. The frame must have a view.
    void hear(const Frame& frame, float now_s);
    /// Tells the player why something that they asked for was not done.
    void complain(std::string text);

    [[nodiscard]] const std::deque<Message>& messages() const { return messages_; }
    /// The newest lines of chat, however old.
    [[nodiscard]] const std::deque<Message>& conversation() const { return conversation_; }
    [[nodiscard]] const std::optional<Message>& complaint() const { return complaint_; }
    [[nodiscard]] const std::vector<Ping>& pings() const { return pings_; }
    /// The last alert; or, soon after the last call, the one before that which it gave.
    [[nodiscard]] std::optional<engine::Vec> visit_alert();

private:
    void post(std::string text, Pixel colour, float seconds);
    void alert(engine::Vec place, Pixel colour);
    void remember(engine::Vec place);
    void hear_own(const engine::View& view, const engine::Event& event);
    void hear_public(const engine::View& view, const engine::Event& event);
    void hear_attack(const engine::View& view, const engine::Event& event);
    void hear_chat(const engine::View& view, const ChatLine& line);
    void check_housing(const engine::View& view);

    float now_s_ = 0;
    std::deque<Message> messages_;
    std::deque<Message> conversation_;
    std::optional<Message> complaint_;
    std::vector<Ping> pings_;
    std::vector<Ping> battles_;      ///< Where an attack has been announced lately.
    std::deque<engine::Vec> alerts_; ///< The newest first.
    std::size_t visited_ = 0;
    float visiting_until_s_ = -1;
    float alert_holds_until_s_ = 0;
    engine::Tick next_housing_warning_ = 0;
};

} // namespace cohort::game
