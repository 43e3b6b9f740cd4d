#include "game/ui/screens/lab_screen.hpp"

#include <utility>

#include "game/ui/lab/lab_ui.hpp"
#include "game/ui/screens/screen_context.hpp"

namespace cohort::game {
namespace {

class LabScreen final : public Screen {
public:
    LabScreen(ScreenContext& context, std::shared_ptr<const engine::Rules> rules)
        : window_{context.window}, ui_{context.art, std::move(rules)} {}

    [[nodiscard]] bool is_menu() const override { return false; }

    Transition frame() override {
        return ui_.draw(window_) ? Transition::stay() : Transition::pop();
    }

private:
    const Window& window_;
    LabUi ui_;
};

} // namespace

std::unique_ptr<Screen> make_lab_screen(ScreenContext& context,
                                        std::shared_ptr<const engine::Rules> rules) {
    return std::make_unique<LabScreen>(context, std::move(rules));
}

} // namespace cohort::game
