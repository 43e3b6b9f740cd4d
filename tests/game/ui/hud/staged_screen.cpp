#include "tests/game/ui/hud/staged_screen.hpp"

#include <algorithm>

#include <SDL_stdinc.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "game/render/drawing/decorations.hpp"
#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {
namespace {

std::unique_ptr<Window> open_unseen(WindowOptions options, WindowProbe& probe) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    options.probe = &probe;
    return Window::open(options).value();
}

const ImGuiContext& imgui_context() {
    return *ImGui::GetCurrentContext();
}

} // namespace

std::optional<Rect> CaptionLog::find(std::string_view panel, std::string_view text) const {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(), [&](const Entry& entry) {
        return entry.panel == panel && entry.text == text;
    });
    return found != entries_.rend() ? std::optional{found->place} : std::nullopt;
}

void CaptionLog::read(std::string_view text, Rect place, Caption /*caption*/) {
    entries_.push_back({imgui_context().CurrentWindow->RootWindow->Name, std::string{text}, place});
}

StagedMatch::StagedMatch(std::string_view scenario) : game{scenario} {
    session.phase = net::Phase::Playing;
    session.seat = to_net(own);
    session.members = {session.seat};
}

Frame StagedMatch::frame() {
    if (!session.paused_by && !session.waiting) {
        game.run_ticks(1);
    }
    const auto view = std::make_shared<const engine::View>(game.view(watched));
    game.events.clear();
    Frame frame{.view = view, .previous = view, .seat = own, .events = view->events};
    frame.chat.assign(said.begin() + static_cast<std::ptrdiff_t>(lines_heard_), said.end());
    lines_heard_ = said.size();
    return frame;
}

void StagedMatch::give(engine::Command command) {
    game.command(*engine::decode(engine::encode(command), own));
}

void StagedMatch::set_paused(bool paused) {
    session.paused_by = paused ? std::optional{session.seat} : std::nullopt;
}

void StagedMatch::chat(std::string text, bool allies_only) {
    said.push_back({own, allies_only, std::move(text)});
}

StagedScreen::StagedScreen(std::string_view scenario, const WindowOptions& options)
    : window{open_unseen(options, captions)}, match{scenario},
      match_ui_{*window, art_, match, {.rematch = true, .settings = &settings}} {
    run_frames();
}

void StagedScreen::run_frames(int count) {
    for (int frame = 0; frame < count; ++frame) {
        captions.clear();
        const MatchChoice chosen = match_ui_.frame(window->begin_frame());
        choice = chosen == MatchChoice::Stay ? choice : chosen;
        window->end_frame();
    }
}

void StagedScreen::tap(SDL_Scancode key, std::uint16_t modifiers) {
    for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event event{
            .key = {.type = type, .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}};
        event.key.keysym.mod = type == SDL_KEYDOWN ? modifiers : 0;
        SDL_PushEvent(&event);
    }
    run_frames(3);
}

void StagedScreen::write(std::string_view text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    text.copy(event.text.text, sizeof event.text.text - 1);
    SDL_PushEvent(&event);
    run_frames();
}

void StagedScreen::move_to(Point point) {
    SDL_Event event{.motion = {.type = SDL_MOUSEMOTION,
                               .x = static_cast<int>(point.x),
                               .y = static_cast<int>(point.y)}};
    SDL_PushEvent(&event);
    run_frames(1);
}

void StagedScreen::drag(Point from, Point to, std::uint8_t button, std::uint8_t clicks) {
    for (const auto& [type, point] :
         {std::pair{SDL_MOUSEBUTTONDOWN, from}, {SDL_MOUSEBUTTONUP, to}}) {
        move_to(point);
        SDL_Event event{.button = {.type = type,
                                   .button = button,
                                   .clicks = clicks,
                                   .x = static_cast<int>(point.x),
                                   .y = static_cast<int>(point.y)}};
        SDL_PushEvent(&event);
        run_frames(1);
    }
    run_frames(1);
}

bool StagedScreen::press(const char* dialog, std::string_view text) {
    // A dialog that has just changed takes some frames to find its size and place.
    run_frames(3);
    const std::optional<Rect> place = captions.find(dialog, text);
    if (place) {
        click(place->centre());
        run_frames();
    }
    return place.has_value();
}

bool StagedScreen::shows(const char* panel) const {
    return std::ranges::any_of(imgui_context().Windows, [&](const ImGuiWindow* shown) {
        return shown->Active && std::string_view{shown->Name} == panel;
    });
}

std::vector<std::string> StagedScreen::clipped_panels() const {
    std::vector<std::string> clipped;
    const ImRect whole{{0, 0}, ImGui::GetIO().DisplaySize};
    for (const ImGuiWindow* panel : imgui_context().Windows) {
        if (panel->Active && !whole.Contains(panel->Rect())) {
            clipped.emplace_back(panel->Name);
        }
    }
    return clipped;
}

Point StagedScreen::on_screen(engine::Tile tile) const {
    const engine::World& world = match.game.world;
    Camera camera{world.terrain.width(), world.terrain.height()};
    camera.set_viewport(HudLayout::of(window->area()).viewport);
    camera.look_at(world_point(centre_of(*world.setup->scenario->camera)));
    return camera.to_screen(world_point(centre_of(tile)));
}

} // namespace cohort::game
