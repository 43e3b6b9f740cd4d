#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "game/match/frame.hpp"
#include "game/match/manual_clock.hpp"
#include "game/platform/window_probe.hpp"
#include "net/session/status.hpp"
#include "tests/e2e/player/player.hpp"

struct ImGuiWindow;

namespace cohort::test {

/// Runs the program on a thread of its own, one frame at a time, and keeps what each frame showed.
/// That thread and the test's take turns: they never run at once.
class Player::Probe final : public game::WindowProbe {
public:
    /// A caption on screen.
    struct Reading {
        std::string text;
        game::Rect place;
        Caption caption{};
        const ImGuiWindow* panel = nullptr;
        bool on_button = false;
    };

    Probe(const Arguments& arguments, const Launch& launch);
    ~Probe() override;

    /// Lets that much of a solo match pass, and runs a frame, unless the program has ended.
    void step(net::Duration time, bool with_pixels = false);
    /// Closes the window, and waits for the program to end.
    void close();

    [[nodiscard]] bool wants_pixels() const override { return with_pixels_; }
    void read(std::string_view text, game::Rect place, Caption caption) override;
    void see_stand_ins(game::StandIns shown) override;
    void frame_ended(game::Window& shown) override;

    /// A panel that is to be scrolled when it is next drawn, and to how far from its top.
    std::pair<const ImGuiWindow*, float> scroll{};
    Home home;
    game::ManualClock clock;
    game::Window* window = nullptr;
    std::vector<Reading> readings;
    std::optional<game::Hud> hud;
    game::StandIns stand_ins;
    std::optional<int> exit_status;

private:
    void see_match(const game::Hud& shown, const game::Frame& frame);
    void forget_frame();
    void pass_turn(bool to_program);
    void await_turn(bool of_program);

    Environment environment_before_;
    std::shared_ptr<const engine::View> view_;
    net::SessionStatus status_;
    bool with_pixels_ = false;
    std::mutex mutex_;
    std::condition_variable turn_passed_;
    bool programs_turn_ = true;
    std::jthread program_;
};

} // namespace cohort::test
