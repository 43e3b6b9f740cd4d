#include "game/ui/screens/solo_match_screen.hpp"

#include <optional>
#include <utility>

#include "game/base/system/real_time.hpp"
#include "game/ui/screens/running_match.hpp"
#include "game/ui/screens/screen_context.hpp"

namespace cohort::game {
namespace {

class SoloMatchScreen final : public Screen {
public:
    SoloMatchScreen(ScreenContext& context, Plan plan)
        : context_{context}, plan_{std::move(plan)} {}

    [[nodiscard]] bool is_menu() const override { return false; }

    Transition start() override {
        const PeerOptions& options = context_.peer_options;
        MatchEntry entry = solo_entry(real_time(), plan_);
        // A person gets time to look around. Nobody would resume a scripted run.
        if (plan_.resumed && !options.bot && !options.stop_at) {
            entry.session->set_paused(true);
        }
        match_.emplace(context_, std::move(entry), RunningMatch::Options{.peer = options});
        return Transition::stay();
    }

    Transition frame() override {
        const MatchChoice choice = match_->frame();
        if (choice == MatchChoice::Rematch) {
            return Transition::replace(
                make_solo_match_screen(context_, match_->quick_loaded().value_or(plan_)));
        }
        return choice == MatchChoice::Leave ? Transition::pop() : Transition::stay();
    }

    bool close() override { return !match_ || match_->close(); }

private:
    ScreenContext& context_;
    Plan plan_;
    std::optional<RunningMatch> match_;
};

} // namespace

std::unique_ptr<Screen> make_solo_match_screen(ScreenContext& context, Plan plan) {
    return std::make_unique<SoloMatchScreen>(context, std::move(plan));
}

} // namespace cohort::game
