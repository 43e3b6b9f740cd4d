#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <SDL_events.h>

#include "game/content/settings/settings.hpp"
#include "game/match/match.hpp"
#include "game/platform/window.hpp"
#include "game/platform/window_probe.hpp"
#include "game/render/drawing/art.hpp"
#include "game/ui/hud/match_ui.hpp"
#include "tests/engine/support/test_match.hpp"

namespace cohort::game {

/// A real world that steps once a frame, under a session that says whatever the test sets.
class StagedMatch final : public Match {
public:
    explicit StagedMatch(std::string_view scenario);

    Frame frame() override;
    [[nodiscard]] net::SessionStatus status() const override { return session; }
    [[nodiscard]] bool networked() const override { return session.members.size() > 1; }
    [[nodiscard]] std::optional<Finish> finish() const override { return ending; }
    [[nodiscard]] std::vector<GraphSample> graph_samples() const override { return samples; }
    void give(engine::Command command) override;
    void watch(engine::Seat seat) override { watched = seat; }
    void set_prediction(bool on) override { predicting = on; }
    void set_paused(bool paused) override;
    void set_speed(std::int32_t percent) override { session.speed_percent = percent; }
    void chat(std::string text, bool allies_only) override;
    void vote_kick(engine::Seat seat, bool kick) override { votes.set(to_net(seat), kick); }
    void continue_alone() override { session.split = true; }
    void leave() override { ending = Finish{}; }
    [[nodiscard]] net::Faults faults() const override { return faults_; }
    void set_faults(const net::Faults& faults) override { faults_ = faults; }
    void corrupt() override { ++session.desyncs; }

    engine::TestMatch game;
    net::SessionStatus session;
    std::optional<Finish> ending;
    std::vector<GraphSample> samples;
    engine::Seat own = engine::kBlue;
    engine::Seat watched = engine::kBlue;
    std::vector<ChatLine> said;
    net::SeatSet votes;
    bool predicting = false;

private:
    std::size_t lines_heard_ = 0;
    net::Faults faults_;
};

/// Keeps the captions of one frame.
class CaptionLog final : public WindowProbe {
public:
    void clear() { entries_.clear(); }
    /// Where a panel last drew a text, which is on the button if the title is the same.
    [[nodiscard]] std::optional<Rect> find(std::string_view panel, std::string_view text) const;

    [[nodiscard]] bool wants_pixels() const override { return true; }
    void read(std::string_view text, Rect place, Caption caption) override;

private:
    struct Entry {
        std::string panel;
        std::string text;
        Rect place;
    };
    std::vector<Entry> entries_;
};

/// The real screen in a window without a display, worked through SDL's own event queue.
class StagedScreen {
public:
    explicit StagedScreen(std::string_view scenario, const WindowOptions& options = {});

    void run_frames(int count = 2);
    void tap(SDL_Scancode key, std::uint16_t modifiers = KMOD_NONE);
    void write(std::string_view text);
    void move_to(Point point);
    void drag(Point from, Point to, std::uint8_t button = SDL_BUTTON_LEFT, std::uint8_t clicks = 1);
    void click(Point point, std::uint8_t button = SDL_BUTTON_LEFT) { drag(point, point, button); }
    /// Clicks the button with that text. False if the dialog has none.
    [[nodiscard]] bool press(const char* dialog, std::string_view text);

    [[nodiscard]] bool shows(const char* panel) const;
    /// The panels that are shown and do not lie wholly in the window.
    [[nodiscard]] std::vector<std::string> clipped_panels() const;
    /// Where a place is drawn while the camera rests on the scenario's own.
    [[nodiscard]] Point on_screen(engine::Tile tile) const;

    CaptionLog captions;
    std::unique_ptr<Window> window;
    StagedMatch match;
    Settings settings;
    MatchChoice choice = MatchChoice::Stay; ///< The last that was not `Stay`.

private:
    Art art_;
    MatchUi match_ui_;
};

} // namespace cohort::game
