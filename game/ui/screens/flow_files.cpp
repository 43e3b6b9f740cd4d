// The ways to and from match files: Continue, the browser and the viewer.

#include "game/ui/screens/flow.hpp"

#include "game/base/files/folders.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/replay/loading.hpp"
#include "game/platform/window.hpp"
#include "game/records/match_lock.hpp"
#include "game/records/resumed.hpp"
#include "game/ui/viewer/file_browser.hpp"
#include "game/ui/viewer/viewer.hpp"

namespace cohort::game {

void Flow::browse(OnlineOptions& online) {
    using enum FileBrowser::Choice::Action;
    for (FileBrowser browser{data_folder()}; !loop_.quitting(); browser.refresh()) {
        FileBrowser::Choice choice;
        loop_.show([&] {
            choice = browser.draw();
            return choice.action != Stay;
        });
        if (choice.action == Play || choice.action == Host) {
            play_on_from(choice.file, choice.action == Host, online);
        } else if (choice.action == Watch) {
            auto playback = open_unless_in_play(choice.file, data_folder(), {.salvage = true})
                                .and_then([](SharedMatchFile file) {
                                    return Playback::open(std::move(file), 0);
                                });
            if (playback) {
                watch(std::move(*playback), online.name);
            } else {
                loop_.tell(tr("Could not open the match"), playback.error().message);
            }
        } else {
            return;
        }
    }
}

void Flow::play_on_from(const std::filesystem::path& path, bool hosted, OnlineOptions& online) {
    auto plan = open_unless_in_play(path, data_folder(), {.salvage = true})
                    .and_then([&](const SharedMatchFile& file) {
                        return load_match(file, {.hosted = hosted});
                    });
    if (!plan) {
        loop_.tell(tr("Could not open the match"), plan.error().message);
    } else if (hosted) {
        host(std::move(*plan), online);
    } else {
        play_solo(*plan);
    }
}

void Flow::watch(Playback playback, const std::string& name) {
    const SharedMatchFile file = playback.shared_file();
    Viewer::Choice choice;
    {
        Window& window = loop_.window();
        const std::uint64_t frames_before = window.frames();
        Replay replay{std::move(playback), options_.stop_at, real_time};
        replay.start();
        Viewer viewer{window, loop_.art(), replay, {.overlay = overlay_, .settings = &settings_}};
        loop_.run([&] {
            // The screen itself tells of a failure, unless a script is waiting for the end.
            const std::optional<Finish> finish = replay.finish();
            choice = viewer.frame(loop_.events());
            return choice.leave || choice.take_over ||
                   (finish && (!finish->failed || options_.stop_at));
        });
        last_match_ = Played{replay.finish(), replay.stop()};
        last_match_->report.frames = window.frames() - frames_before;
    }
    if (!choice.take_over) {
        return;
    }
    // The match may have been rejoined or hosted since the file was opened.
    const auto plan = check_not_in_play(*file, data_folder()).and_then([&] {
        return load_match(file, {.at = choice.tick, .seat = choice.take_over, .name = name});
    });
    if (plan) {
        play_solo(*plan);
    } else {
        loop_.tell(tr("Could not take over"), plan.error().message);
    }
}

} // namespace cohort::game
