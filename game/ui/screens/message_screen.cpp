#include "game/ui/screens/message_screen.hpp"

#include <algorithm>
#include <chrono>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "game/base/files/log.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/panels.hpp"
#include "game/ui/widgets/sentence.hpp"

namespace cohort::game {
namespace {

constexpr std::chrono::seconds kUnattendedReadingTime{4};

/// True once the player has read it.
bool draw_message_dialog(std::string_view title, std::string_view message) {
    const ui::Dialog dialog{"mishap", title, {.width = 620}};
    while (!message.empty()) {
        const std::size_t end = std::min(message.find('\n'), message.size());
        ui::paragraph(as_sentence(message.substr(0, end)), {.align = ui::Align::Centre});
        message.remove_prefix(std::min(end + 1, message.size()));
    }
    ui::gap();
    return ui::button(tr("OK"), {.primary = true}) || enter_pressed() || escape_pressed();
}

class MessageScreen final : public Screen {
public:
    MessageScreen(ScreenContext& context, std::string title, std::string message)
        : context_{context}, title_{std::move(title)}, message_{std::move(message)} {}

    Transition start() override {
        shown_since_ = real_time();
        return Transition::stay();
    }

    Transition frame() override {
        const bool read = draw_message_dialog(title_, message_);
        const bool ignored =
            context_.unattended && real_time() - shown_since_ > kUnattendedReadingTime;
        return read || ignored ? Transition::pop() : Transition::stay();
    }

private:
    ScreenContext& context_;
    std::string title_;
    std::string message_;
    net::Time shown_since_;
};

} // namespace

std::unique_ptr<Screen> make_message_screen(ScreenContext& context, std::string title,
                                            std::string message) {
    log_line(fmt::format("{}: {}", title, message));
    return std::make_unique<MessageScreen>(context, std::move(title), std::move(message));
}

std::unique_ptr<Screen> make_settings_problems_screen(ScreenContext& context) {
    if (context.settings_problems.empty()) {
        return nullptr;
    }
    std::string lines = fmt::format("{}", fmt::join(context.settings_problems, "\n"));
    context.settings_problems.clear();
    return make_message_screen(context, tr("A problem with your settings"), std::move(lines));
}

} // namespace cohort::game
