#include "game/ui/tutorial/tutorial.hpp"

#include <cmath>

#include "game/audio/audio_device.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/text/text.hpp"
#include "game/content/rules_loader.hpp"
#include "game/content/scenario_loader.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/ui/tutorial/card.hpp"
#include "game/ui/tutorial/lessons.hpp"
#include "net/session/status.hpp"

namespace cohort::game {

using tutorial::draw_card;
using tutorial::lessons;

Result<Plan> tutorial_plan(const std::string& name) {
    auto rules = load_rules();
    if (!rules) {
        return tl::unexpected{rules.error()};
    }
    Plan plan{.rules = std::make_shared<const engine::Rules>(std::move(*rules))};
    engine::SeatSetup& seat = engine::add_seat(plan.setup, engine::Controller::Person);
    seat.name = name.empty() ? tr("Player") : name;
    return load_scenario(assets_folder() / "scenarios" / "tutorial.toml", *plan.rules)
        .and_then([&](engine::Scenario scenario) {
            for (engine::ScenarioSeat& other : scenario.seats) {
                other.name = std::string{tr(other.name.c_str())};
            }
            engine::use_scenario(plan.setup, std::move(scenario));
            return check(plan);
        })
        .map([&] {
            settle(plan);
            return std::move(plan);
        });
}

bool Tutorial::finished() const {
    return lesson_ == lessons().size();
}

void Tutorial::turn_page() {
    ++lesson_;
    first_sight_.reset();
    asked_ = false;
    praise_until_.reset();
}

MatchChoice Tutorial::frame(const Hud& hud) {
    constexpr engine::Tick kPraiseTicks = 3 * engine::kTicksPerSecond / 2;
    if (dismissed_) {
        return MatchChoice::Stay;
    }
    const WorldPoint sight = hud.camera.centre();
    const WorldPoint first = *(first_sight_ = first_sight_.value_or(sight));
    const tutorial::LessonContext context{hud.view, hud.commander, hud.preferences.keys,
                                          std::hypot(sight.x - first.x, sight.y - first.y)};
    if (praise_until_ && hud.view.tick >= *praise_until_) {
        turn_page();
    }
    tutorial::NextStep step;
    while (!finished() && !praise_until_ && !(step = lessons()[lesson_].next_step(context))) {
        if (asked_) {
            praise_until_ = hud.view.tick + kPraiseTicks;
            play_sound({lesson_ + 1 == lessons().size() ? Sound::Victory : Sound::Lesson});
        } else {
            turn_page();
        }
    }
    asked_ = true;

    if (finished()) {
        const char* leave = tr("Leave the tutorial");
        const char* pressed = draw_card(hud, {.title = tr("Tutorial complete"),
                                              .about = farewell(context),
                                              .step = {tr("Well done!")},
                                              .achieved = true,
                                              .buttons = {leave, tr("Keep playing")}});
        dismissed_ = pressed != nullptr;
        return pressed == leave ? MatchChoice::Leave : MatchChoice::Stay;
    }
    const char* skip = tr("Skip this lesson");
    const char* show = tr("Show me where");
    const char* restart = tr("Start again");
    tutorial::Card card{.title = tr(lessons()[lesson_].title),
                        .count = fmt::format("{}/{}", lesson_ + 1, lessons().size()),
                        .about = lessons()[lesson_].about(context),
                        .step = step.value_or(tutorial::Step{tr("Well done!")}),
                        .achieved = !step,
                        .buttons = {skip}};
    if (!hud.playing()) {
        card.step = {.prompt = tr("You have left the field. Start again."), .hopeless = true};
    } else if (hud.status.paused_by) {
        card.step = {tr("The game is paused. Press {} to go on.", context.key(KeyAction::Pause))};
    }
    if (card.step.hopeless || card.step.place) {
        card.buttons.push_back(card.step.hopeless ? restart : show);
    }
    const char* pressed = draw_card(hud, card);
    if (pressed == skip) {
        turn_page();
    } else if (pressed == show) {
        hud.camera.look_at(world_point(*card.step.place));
    }
    return pressed == restart ? MatchChoice::Rematch : MatchChoice::Stay;
}

} // namespace cohort::game
