#include "game/ui/screens/settings_screen.hpp"

#include <SDL_events.h>

#include "game/ui/screens/screen_context.hpp"
#include "game/ui/settings/settings_editor.hpp"
#include "game/ui/widgets/forms.hpp"

namespace cohort::game {
namespace {

class SettingsScreen final : public Screen {
public:
    explicit SettingsScreen(ScreenContext& context) : context_{context} {}

    Transition frame() override {
        bool key_taken = false;
        for (const SDL_Event& event : context_.events) {
            key_taken |= event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
                         editor_.take_key(context_.settings.controls.keys, chord_of(event.key));
        }
        const bool escape = !key_taken && escape_pressed();
        return editor_.draw(context_.settings) || escape ? Transition::pop() : Transition::stay();
    }

private:
    ScreenContext& context_;
    SettingsEditor editor_;
};

} // namespace

std::unique_ptr<Screen> make_settings_screen(ScreenContext& context) {
    return std::make_unique<SettingsScreen>(context);
}

} // namespace cohort::game
