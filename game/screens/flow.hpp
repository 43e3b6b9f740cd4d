#pragma once

#include <functional>
#include <optional>

#include "game/input/preferences.hpp"
#include "game/match/frame.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/report.hpp"
#include "game/online/ways_in.hpp"
#include "game/screens/backdrop.hpp"

namespace cohort::game {

class Gathering;
class LiveMatch;
class Window;
enum class FormChoice;

/// How a match went for this player.
struct Played {
    std::optional<Finish> finish;
    Report report;
};

/// The way from screen to screen. Each call runs the window until the player has come back from
/// that place, has closed the window, or the program is interrupted.
class Flow {
public:
    /// The window and the art must outlive it. `overlay` opens the net overlay in each match.
    Flow(Window& window, Art& art, PeerOptions options, bool overlay);

    /// `plan` is what the set-up screens start from: the player's seat, and an opponent.
    void main_menu(Plan plan, Visitor visitor);
    /// A match and its rematches. The plan has been settled.
    void play_solo(const Plan& plan);
    /// The lobby, and then the match. Fails if the player does not get in, or is put out; the
    /// latter is first said in the window.
    [[nodiscard]] Result<> attend(Gathering& gathering);

    [[nodiscard]] const std::optional<Played>& last_match() const { return last_match_; }

private:
    void set_up_solo(Plan& plan, const std::string& name);
    void host(Plan plan, Visitor& visitor);
    void join(Visitor& visitor, Joining& joining);
    /// False if the player did not get in, once they have been told why.
    bool visit(const Visitor& visitor, const Joining& joining);
    void open_lab(const Plan& plan);
    /// True if the player wants a rematch.
    bool play(LiveMatch& live, bool offer_rematch);

    /// Draws a screen over the backdrop, frame after frame, until it returns true.
    void show(const std::function<bool()>& draw);
    /// Whether the player went on from a form, rather than back.
    [[nodiscard]] bool ask(const std::function<FormChoice()>& draw);
    void tell(const char* title, const std::string& mishap);
    void end_frame();

    Window& window_;
    Art& art_;
    PeerOptions options_;
    bool overlay_;
    Preferences preferences_;
    std::optional<Backdrop> backdrop_;
    std::optional<Played> last_match_;
    bool put_out_ = false; ///< Of the last lobby, which the player has been told.
    bool quitting_ = false;
};

} // namespace cohort::game
