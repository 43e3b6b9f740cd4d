#include "game/ui/hud/panels/banners.hpp"

#include <algorithm>
#include <cmath>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "game/match/notices.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr ui::TextStyle kCentred{.align = ui::Align::Centre};
constexpr ui::TextStyle kCentredAside{
    .font = Font::Small, .colour = ui::kFaint, .align = ui::Align::Centre};
/// Shorter stalls are over before a banner could be read.
constexpr net::Duration kStallWorthTelling = 600ms;
constexpr net::Duration kStallWorthVoting = 3s;

int whole_seconds(net::Duration duration) {
    return static_cast<int>(std::chrono::duration_cast<std::chrono::seconds>(duration).count());
}

void show_awaited(const Hud& hud, net::SeatSet awaited, bool voting) {
    if (awaited.empty() && hud.status.star) {
        ui::label(tr("The server"), {.font = Font::Bold, .align = ui::Align::Centre});
    }
    for (const net::Seat seat : awaited) {
        const engine::Seat player = to_engine(seat);
        const ui::TextStyle style{.font = Font::Bold,
                                  .colour = ui::legible(seat_colour(hud.view, player))};
        if (!voting || seat == hud.status.seat) {
            ui::label(seat_name(hud.view, player), {style.font, style.colour, ui::Align::Centre});
            continue;
        }
        ui::draw_text(ui::reserve(ui::px(190), ui::px(30)), seat_name(hud.view, player), style);
        ImGui::SameLine();
        vote_button(hud, player);
    }
}

void draw_waiting(const Hud& hud, const net::Waiting& waiting, const ui::DialogStyle& place) {
    const bool for_server = waiting.awaited.empty() && hud.status.star;
    const ui::Dialog dialog{
        "waiting", for_server ? tr("Waiting for the server") : tr("Waiting for players"), place};
    if (!for_server) {
        // In a star only the hub is ever awaited, and it is the hub that counts votes.
        show_awaited(hud, waiting.awaited,
                     waiting.length >= kStallWorthVoting && may_vote(hud) && !hud.status.star);
    }
    ui::paragraph(
        waiting.cause == net::StallCause::SlowComputer
            ? tr("A computer has been falling behind for {} s.", whole_seconds(waiting.length))
            : tr("Nothing has arrived for {} s.", whole_seconds(waiting.length)),
        kCentred);
    if (hud.status.star) {
        ui::paragraph(waiting.kick_in ? tr("Another player's game takes the match over in {} s.",
                                           whole_seconds(*waiting.kick_in + 999ms))
                                      : tr("You can still look around and give orders."),
                      kCentredAside);
    } else if (waiting.kick_in) {
        ui::paragraph(tr("Play goes on without them in {} s. They can rejoin later.",
                         whole_seconds(*waiting.kick_in + 999ms)),
                      kCentredAside);
    } else {
        ui::paragraph(tr("You can still look around, give orders and chat."), kCentredAside);
    }
}

void draw_start(const Hud& hud, net::SeatSet loading, const ui::DialogStyle& place) {
    const ui::Dialog dialog{"starting", tr("Waiting for players"), place};
    const bool by_vote = hud.status.kick_after == 0s && may_vote(hud);
    show_awaited(hud, loading, by_vote);
    ui::paragraph(tr("Their game has not loaded the match yet."), kCentred);
    ui::paragraph(by_vote
                      ? tr("You can still look around, give orders and chat.")
                      : tr("If it takes too long, play starts without them. They can join later."),
                  kCentredAside);
}

std::string pause_title(const Hud& hud, bool just_loaded) {
    if (hud.match.networked()) {
        return tr("Paused by {}", seat_name(hud.view, to_engine(*hud.status.paused_by)));
    }
    return just_loaded ? tr("Loaded and paused") : tr("Paused");
}

/// A slim strip, since players go on giving orders behind it.
void draw_pause(const Hud& hud, const std::string& title, bool low) {
    const Point size{ui::px(400), ui::px(50)};
    const float y = low ? hud.layout.commands.y - size.y : hud.layout.viewport.y + ui::px(4);
    const ui::Panel panel{
        "paused",
        {std::floor(hud.layout.viewport.centre().x - size.x / 2), y, size.x, size.y},
        {.padding = 10}};
    ui::draw_text(ui::reserve(ui::px(270), ui::px(30)), title,
                  {.font = Font::Heading, .colour = ui::kGold, .align = ui::Align::Centre});
    ui::hint(tr("Orders given now are kept for later."));
    ImGui::SameLine();
    if (ui::button(tr("Resume"),
                   {.height = 30, .primary = true, .enabled = hud.own_seat != engine::kNature})) {
        hud.match.set_paused(false);
    }
}

void draw_lateness_warning(const Hud& hud, const ui::DialogStyle& place) {
    const ui::Dialog dialog{"late", {}, place};
    ui::glyph_label("warning",
                    hud.status.star ? tr("You are falling behind the other players")
                                    : tr("You are holding up the other players"),
                    {.font = Font::Bold, .colour = ui::kGold});
    ui::paragraph(tr("If it goes on you will be kicked. Close downloads and other programs, or "
                     "use a cable."),
                  {.font = Font::Small});
}

} // namespace

bool may_vote(const Hud& hud) {
    return hud.status.members.contains(hud.status.seat) &&
           hud.status.votes_needed < hud.status.members.size();
}

void vote_button(const Hud& hud, engine::Seat seat) {
    const auto peer = std::ranges::find(hud.status.peers, to_net(seat), &net::PeerStatus::seat);
    const net::SeatSet voters = peer != hud.status.peers.end() ? peer->voters : net::SeatSet{};
    const bool voted = voters.contains(hud.status.seat);
    ImGui::PushID(seat.number);
    if (ui::button(tr("Vote to kick ({}/{})", voters.size(), hud.status.votes_needed),
                   {.height = 30, .chosen = voted, .font = Font::Small})) {
        hud.match.vote_kick(seat, !voted);
    }
    ImGui::PopID();
}

bool is_joining(const net::SessionStatus& status) {
    return status.phase < net::Phase::Playing;
}

void show_join_progress(const net::SessionStatus& status) {
    std::string step = tr("Waiting for everyone to load…");
    if (status.phase == net::Phase::Connecting) {
        step = tr("Reaching the other players…");
    } else if (status.phase == net::Phase::Downloading) {
        step = tr("Receiving the world…");
    } else if (status.phase == net::Phase::CatchingUp) {
        step = tr("Catching up with the others…");
    }
    ui::paragraph(step, kCentred);
    ui::progress_bar(static_cast<float>(status.join_progress),
                     fmt::format("{:.0f}%", 100 * status.join_progress));
}

bool Banners::draw_lost_majority(const Hud& hud, ui::DialogStyle place) {
    place.width = 580;
    const ui::Dialog dialog{"no majority", tr("Connection lost"), place};
    if (hud.status.waiting) {
        show_awaited(hud, hud.status.waiting->awaited, false);
    } else if (const net::SeatSet loading = still_loading(hud.status); !loading.empty()) {
        show_awaited(hud, loading, false);
        ui::paragraph(tr("Their game has not loaded the match yet."), kCentred);
    }
    const net::Duration length =
        hud.status.waiting ? hud.status.waiting->length : *hud.status.without_majority_for;
    ui::paragraph(tr("Still trying, after {}. If the link returns, nothing is lost.",
                     ui::clock_text(whole_seconds(length))),
                  kCentred);
    if (content_to_wait_) {
        content_to_wait_ = !ui::button(tr("Other choices"), {.height = 28});
        return false;
    }
    ui::paragraph(
        tr("Too few players answer to agree on who is gone. If you continue, bots take their "
           "places and the result is marked as split."),
        {.font = Font::Small, .colour = ui::kFaint});
    content_to_wait_ = ui::button(tr("Keep waiting"), {.width = 150, .primary = true});
    ImGui::SameLine();
    if (ui::button(tr("Continue without them"), {.width = 220})) {
        hud.match.continue_alone();
    }
    ImGui::SameLine();
    return ui::button(tr("Save and quit"));
}

bool Banners::draw(const Hud& hud, bool low) {
    const ui::DialogStyle place{
        .width = 440, .modal = false, .top = 50, .bottom = low ? 134.F : -1};
    const net::SessionStatus& status = hud.status;
    if (status.without_majority_for && !hud.view.outcome.over()) {
        return draw_lost_majority(hud, place);
    }
    content_to_wait_ = false;
    if (hud.view.outcome.over()) {
        return false;
    }
    if (const net::SeatSet loading = still_loading(status); !loading.empty()) {
        draw_start(hud, loading, place);
    } else if (is_joining(status) && hud.match.networked()) {
        const ui::Dialog dialog{"joining", tr("Joining the match"), place};
        show_join_progress(status);
    } else if (status.waiting && status.waiting->length >= kStallWorthTelling &&
               hud.match.networked()) {
        draw_waiting(hud, *status.waiting, place);
    } else if (status.paused_by) {
        draw_pause(hud, pause_title(hud, loaded_at_ == hud.view.tick), low);
    } else if (status.warned) {
        draw_lateness_warning(hud, place);
    }
    return false;
}

} // namespace cohort::game
