#include "game/ui/screens/viewer_screen.hpp"

#include <cstdint>
#include <optional>
#include <utility>

#include "game/base/files/folders.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/replay.hpp"
#include "game/records/match_lock.hpp"
#include "game/ui/screens/message_screen.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/screens/solo_match_screen.hpp"
#include "game/ui/viewer/viewer.hpp"

namespace cohort::game {
namespace {

class ViewerScreen final : public Screen {
public:
    ViewerScreen(ScreenContext& context, Playback playback, std::string name)
        : context_{context}, name_{std::move(name)}, file_{playback.shared_file()},
          replay_{std::move(playback), context.peer_options.stop_at, real_time},
          viewer_{context.window,
                  context.art,
                  replay_,
                  {.overlay = context.overlay,
                   .settings = &context.settings,
                   .probe = context.hud_probe}} {}

    [[nodiscard]] bool is_menu() const override { return false; }

    Transition start() override {
        replay_.start();
        return Transition::stay();
    }

    Transition frame() override {
        ++frames_;
        const std::optional<Finish> finish = replay_.finish();
        const Viewer::Choice choice = viewer_.frame(context_.events);
        if (choice.take_over) {
            return Transition::replace(take_over(*choice.take_over, choice.tick));
        }
        // A failure stays on screen, unless a script is waiting for the end.
        const bool ended = finish && (!finish->failed || context_.peer_options.stop_at);
        return choice.leave || ended ? Transition::pop() : Transition::stay();
    }

    bool close() override {
        context_.last_match = LastMatch{replay_.finish(), replay_.stop()};
        context_.last_match->report.frames = frames_;
        return true;
    }

private:
    [[nodiscard]] std::unique_ptr<Screen> take_over(engine::Seat seat, engine::Tick tick) const {
        // The match may have been rejoined or hosted since the file was opened.
        auto plan = check_not_in_play(*file_, data_folder()).and_then([&] {
            return load_match(file_, {.at = tick, .seat = seat, .name = name_});
        });
        return plan
                   ? make_solo_match_screen(context_, std::move(*plan))
                   : make_message_screen(context_, tr("Could not take over"), plan.error().message);
    }

    ScreenContext& context_;
    std::string name_;
    SharedMatchFile file_;
    Replay replay_;
    Viewer viewer_;
    std::uint64_t frames_ = 0;
};

} // namespace

std::unique_ptr<Screen> make_viewer_screen(ScreenContext& context, Playback playback,
                                           std::string name) {
    return std::make_unique<ViewerScreen>(context, std::move(playback), std::move(name));
}

} // namespace cohort::game
