#pragma once

#include <optional>

#include "game/match/frame.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/report.hpp"
#include "game/online/online_options.hpp"
#include "game/ui/hud/match_ui.hpp"
#include "game/ui/screens/screen_loop.hpp"

namespace cohort::game {

class LobbyThread;
class LiveMatch;
class Playback;
struct LobbyView;

/// How a match went for this player.
struct Played {
    std::optional<Finish> finish;
    Report report;
};

/// The way from screen to screen. Each call runs the window until the player has come back from
/// that place, has closed the window, or the program is interrupted.
class Flow {
public:
    /// The loop must outlive it. `overlay` opens the net overlay in each match.
    Flow(ScreenLoop& loop, PeerOptions options, bool overlay);

    /// `usual` is what set-up starts from the first time: the player's seat, and an opponent.
    void main_menu(const Plan& usual, OnlineOptions online);
    /// A match and its rematches. The plan has been settled.
    void play_solo(const Plan& plan);
    /// The lobby, the match and their rematches. Fails if the player does not get in, or is put
    /// out, and has then told them so.
    [[nodiscard]] Result<> attend(LobbyThread& lobby);

    /// The replay viewer, and then the match of a player who takes a seat over as `name`.
    void watch(Playback playback, const std::string& name);

    [[nodiscard]] const std::optional<Played>& last_match() const { return last_match_; }

private:
    /// Why a stay in a lobby ended.
    enum class LobbyExit { Left, Failed, Started };

    void set_up_solo(const Plan& usual, const std::string& name);
    void play_tutorial(const std::string& name);
    void open_settings();
    void open_lab(const Plan& plan);
    /// True if the player wants a rematch.
    bool play(LiveMatch& live, bool offer_rematch, DrawTutorial draw_tutorial = {});

    // These are in flow_files.cpp.
    void browse(OnlineOptions& online);
    void play_on_from(const std::filesystem::path& path, bool hosted, OnlineOptions& online);

    // These are in flow_online.cpp.
    /// A new match starts from `plan` and the last one hosted; a saved match is taken as it is.
    void host(Plan plan, OnlineOptions& online);
    void join(OnlineOptions& online, Joining& joining);
    /// Fails if the player did not get in, once they have been told why.
    [[nodiscard]] Result<> visit(const OnlineOptions& online, const Joining& joining);
    [[nodiscard]] LobbyExit wait_in_lobby(LobbyThread& lobby);
    /// Keeps what a form has changed of the visitor.
    void remember_visitor(const OnlineOptions& before, const OnlineOptions& after);

    ScreenLoop& loop_;
    Settings& settings_;
    PeerOptions options_;
    bool overlay_;
    std::string key_warning_; ///< Until it has been read, in the lobby or the match.
    std::optional<Played> last_match_;
    std::optional<Plan> quick_loaded_; ///< Takes the place of a rematch.
    bool keeps_hosting_ = false;       ///< The lobby's set-up is remembered: no flag has shaped it.
    bool let_in_ = false;              ///< To the last lobby or match that was tried.
    bool password_refused_ = false;    ///< By that one.
};

} // namespace cohort::game
