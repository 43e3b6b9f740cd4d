#include "game/ui/screens/tutorial_screen.hpp"

#include <optional>
#include <utility>

#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/ui/screens/message_screen.hpp"
#include "game/ui/screens/running_match.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/tutorial/tutorial.hpp"

namespace cohort::game {
namespace {

class TutorialScreen final : public Screen {
public:
    TutorialScreen(ScreenContext& context, Plan plan) : context_{context}, plan_{std::move(plan)} {}

    [[nodiscard]] bool is_menu() const override { return false; }

    Transition start() override {
        RunningMatch::Options options{
            .peer = context_.peer_options,
            .draw_tutorial = [this](const Hud& hud) { return tutorial_.frame(hud); }};
        // A match file would not hold its lessons.
        options.peer.match_folder.clear();
        match_.emplace(context_, solo_entry(real_time(), plan_), std::move(options));
        return Transition::stay();
    }

    Transition frame() override {
        const MatchChoice choice = match_->frame();
        if (choice == MatchChoice::Rematch) {
            return Transition::replace(std::make_unique<TutorialScreen>(context_, plan_));
        }
        return choice == MatchChoice::Leave ? Transition::pop() : Transition::stay();
    }

    bool close() override {
        context_.settings.tutorial_done |= tutorial_.finished();
        return !match_ || match_->close();
    }

private:
    ScreenContext& context_;
    Plan plan_;
    Tutorial tutorial_;
    std::optional<RunningMatch> match_;
};

} // namespace

std::unique_ptr<Screen> make_tutorial_screen(ScreenContext& context, const std::string& name) {
    Result<Plan> plan = tutorial_plan(name);
    if (!plan) {
        return make_message_screen(context, tr("Could not start the tutorial"),
                                   plan.error().message);
    }
    return std::make_unique<TutorialScreen>(context, std::move(*plan));
}

} // namespace cohort::game
