#include "game/ui/screens/cards/caller_card.hpp"

#include <utility>

#include <imgui.h>

#include "game/audio/audio_device.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/gate_news.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {
namespace {

/// So that a click meant for what was there before, or for the last caller, admits nobody.
constexpr net::Duration kCardArmedAfter = std::chrono::milliseconds{600};

} // namespace

std::optional<CallerCard::Answer> CallerCard::draw(std::span<const net::lobby::Caller> callers,
                                                   float top) {
    if (callers.empty()) {
        return std::nullopt;
    }
    const net::lobby::Caller& caller = callers.front();
    if (std::exchange(shown_, caller.id) != caller.id) {
        shown_since_ = real_time();
        play_sound({Sound::Chat});
    }
    const ui::Dialog card{"caller", {}, {.width = 360, .modal = false, .top = top, .right = 8}};
    const std::string who = ui::one_line(caller_name(caller));
    ui::paragraph(caller.spectate ? tr("{} asks to watch.", who) : tr("{} asks to play.", who),
                  {.font = Font::Bold, .colour = ui::kGold});
    ui::paragraph(caller.spectate
                      ? tr("They are outside your network, and have no invite code. A spectator "
                           "sees the whole map, and the players' addresses.")
                      : tr("They are outside your network, and have no invite code. A player "
                           "learns the other players' addresses."),
                  {.font = Font::Small});
    if (callers.size() > 1) {
        ui::label(tr("Also waiting: {}", callers.size() - 1),
                  {.font = Font::Small, .colour = ui::kFaint});
    }
    const bool armed = real_time() - shown_since_ >= kCardArmedAfter;
    const bool admit =
        ui::button(tr("Admit"), {.width = ui::share_of_row(2), .height = 30, .enabled = armed});
    ImGui::SameLine();
    const bool refuse = ui::button(tr("Turn away"), {.height = 30, .enabled = armed});
    return admit || refuse ? std::optional{Answer{caller.id, admit}} : std::nullopt;
}

} // namespace cohort::game
