#include "game/ui/screens/file_browser_screen.hpp"

#include <utility>

#include "game/base/files/folders.hpp"
#include "game/base/text/text.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/playback.hpp"
#include "game/records/match_lock.hpp"
#include "game/ui/screens/host_screen.hpp"
#include "game/ui/screens/message_screen.hpp"
#include "game/ui/screens/solo_match_screen.hpp"
#include "game/ui/screens/viewer_screen.hpp"
#include "game/ui/viewer/file_browser.hpp"

namespace cohort::game {
namespace {

std::unique_ptr<Screen> open_replay(ScreenContext& context, const std::filesystem::path& path,
                                    const std::string& name) {
    auto playback =
        open_unless_in_play(path, data_folder(), {.salvage = true})
            .and_then([](SharedMatchFile file) { return Playback::open(std::move(file), 0); });
    if (!playback) {
        return make_message_screen(context, tr("Could not open the match"),
                                   playback.error().message);
    }
    return make_viewer_screen(context, std::move(*playback), name);
}

class FileBrowserScreen final : public Screen {
public:
    FileBrowserScreen(ScreenContext& context, OnlineOptions& online)
        : context_{context}, online_{online}, browser_{data_folder()} {}

    Transition frame() override {
        using Action = FileBrowser::Choice::Action;
        const auto [action, file] = browser_.draw();
        switch (action) {
        case Action::Play:
        case Action::Host:
            return Transition::push(
                open_saved_match(context_, file, action == Action::Host, online_));
        case Action::Watch:
            return Transition::push(open_replay(context_, file, online_.name));
        case Action::Back:
            return Transition::pop();
        case Action::Stay:
            break;
        }
        return Transition::stay();
    }

    Transition resume() override {
        browser_.refresh();
        return Transition::stay();
    }

private:
    ScreenContext& context_;
    OnlineOptions& online_;
    FileBrowser browser_;
};

} // namespace

std::unique_ptr<Screen> make_file_browser_screen(ScreenContext& context, OnlineOptions& online) {
    return std::make_unique<FileBrowserScreen>(context, online);
}

std::unique_ptr<Screen> open_saved_match(ScreenContext& context, const std::filesystem::path& path,
                                         bool hosted, OnlineOptions& online) {
    auto plan = open_unless_in_play(path, data_folder(), {.salvage = true})
                    .and_then([&](const SharedMatchFile& file) {
                        return load_match(file, {.hosted = hosted});
                    });
    if (!plan) {
        return make_message_screen(context, tr("Could not open the match"), plan.error().message);
    }
    return hosted ? make_host_screen(context, std::move(*plan), online)
                  : make_solo_match_screen(context, std::move(*plan));
}

} // namespace cohort::game
