#include "game/ui/lab/lab_ui.hpp"

#include <algorithm>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/platform/fonts.hpp"
#include "game/platform/window.hpp"
#include "game/ui/lab/buttons.hpp"
#include "game/ui/lab/commentary.hpp"
#include "game/ui/lab/network_map.hpp"
#include "game/ui/lab/node_panel.hpp"
#include "game/ui/lab/turn_chart.hpp"
#include "game/ui/overlay/readouts.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {
namespace {

using readout::px;

struct ClockRate {
    const char* label;
    double share;
};

constexpr std::array kClockRates{ClockRate{"1×", 1}, ClockRate{"1/5", 0.2},
                                 ClockRate{"1/20", 0.05}};
constexpr std::size_t kFollowingRate = 1;
/// A longer frame is a hiccup of this computer, which the lab's clock sits out.
constexpr float kLongestFrameSeconds = 0.1f;
constexpr float kDeskHeightPx = 236;

bool struck(ImGuiKey key, bool repeats = false) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeats);
}

void caption(const char* words) {
    ImGui::SameLine(0, px(18));
    ImGui::AlignTextToFramePadding();
    readout::text(words, ui::kFaint);
    ImGui::SameLine();
}

void pane_heading(const char* title, const char* explanation) {
    readout::text(title, ui::kGold);
    readout::explain(explanation);
}

/// Gives the instruments' compact style the colours of the game.
void wear_colours_of(const ImGuiStyle& theme) {
    ImGuiStyle& style = ImGui::GetStyle();
    std::ranges::copy(theme.Colors, style.Colors);
    style.Colors[ImGuiCol_ChildBg] = ImColor{imgui_colour(ui::kWell)};
    style.FrameBorderSize = theme.FrameBorderSize;
}

void begin_pane(const char* id, ImVec2 size) {
    ImGui::BeginChild(id, size, true, ImGuiWindowFlags_NoScrollbar);
}

void draw_trace(const Lab& lab, const Wording& wording) {
    pane_heading(tr("One command, from click to execution"),
                 tr("Its datagrams and its turn are green in the chart. Stop the clock and "
                    "drop one of them, to see it sent again."));
    const std::vector<TraceStep> steps = describe_trace(lab, wording);
    if (steps.empty()) {
        readout::wrapped(tr("Click in a world to send that player's soldiers there. The clock "
                            "slows down while the command travels."),
                         ui::kFaint);
    }
    for (const TraceStep& step : steps) {
        readout::text(step.after ? fmt::format("{:.0f} ms", net::to_ms(*step.after)) : "…",
                      kFollowedColour);
        ImGui::SameLine(px(62));
        readout::wrapped(step.words, step.after ? ui::kText : ui::kFaint);
    }
}

} // namespace

struct LabUi::Parts {
    Art& art;
    std::shared_ptr<const engine::Rules> rules;
    LabOptions options;
    std::unique_ptr<Lab> lab;
    std::vector<NodePanel> panels;
    std::optional<std::size_t> overlay; ///< The panel whose overlay is open.
    std::size_t rate = 0;
    bool stopped = false;
    bool slowed_to_follow = false;
    bool prediction = true;

    void start_over();
    void run_clock();
    bool draw_clock_row();
    void draw_network_row();
    void draw_panels(const Wording& wording, float frame_ms, float height);
    void draw_desk(const Wording& wording);
};

void LabUi::Parts::start_over() {
    const bool wandering = !lab || lab->wandering();
    lab = std::make_unique<Lab>(rules, options);
    lab->set_wandering(wandering);
    panels.clear();
    for (const LabNode& node : lab->nodes()) {
        panels.emplace_back(art, node.seat);
    }
    overlay.reset();
    // Past the handshakes, so that there are worlds and turns to see even with the clock stopped.
    lab->run_for(std::chrono::seconds{2});
}

void LabUi::Parts::run_clock() {
    for (const LabNode& node : lab->nodes()) {
        if (node.peer && node.frame.prediction.active != prediction) {
            node.peer->set_prediction(prediction);
        }
    }
    if (!stopped) {
        const float seconds = std::min(ImGui::GetIO().DeltaTime, kLongestFrameSeconds);
        lab->run_for(net::from_ms(seconds * 1000 * kClockRates[rate].share));
    }
    // Long enough for a command to run everywhere, unless something is in its way.
    const auto& trace = lab->trace();
    const net::Pace pace = lab->node(trace ? trace->seat : net::seat_at(1)).status.pace;
    if (slowed_to_follow && (!trace || lab->now() > trace->given + pace.turn * (pace.delay + 1))) {
        slowed_to_follow = false;
        rate = 0;
    }
    lab->collect_frames();
}

bool LabUi::Parts::draw_clock_row() {
    const bool leaving = small_button(tr("Back")) || struck(ImGuiKey_Escape);
    ImGui::SameLine(0, px(14));
    ImGui::AlignTextToFramePadding();
    readout::text(tr("Lockstep lab"), ui::kGold);

    caption(tr("Clock"));
    if (small_button(tr("Stop"), stopped) || struck(ImGuiKey_Space)) {
        stopped = !stopped;
    }
    readout::explain(tr("Stop or start time itself, for every peer and the network (Space)."));
    for (std::size_t index = 0; index < kClockRates.size(); ++index) {
        ImGui::SameLine(0, px(2));
        if (small_button(kClockRates[index].label, !stopped && rate == index)) {
            rate = index;
            stopped = slowed_to_follow = false;
        }
    }
    ImGui::SameLine();
    if (small_button(tr("Step a turn")) || struck(ImGuiKey_RightArrow, true)) {
        stopped = true;
        lab->step_turn();
    }
    readout::explain(tr("Run until every peer has begun its next turn (Right arrow)."));

    const LabOptions before = options;
    caption(tr("Peers"));
    for (int peers = LabOptions::kFewestPeers; peers <= LabOptions::kMostPeers; ++peers) {
        options.peers =
            small_button(std::to_string(peers), options.peers == peers) ? peers : options.peers;
        ImGui::SameLine(0, px(2));
    }
    caption(tr("Pace"));
    options.classic = small_button(tr("Classic"), options.classic) || options.classic;
    readout::explain(tr("Turns of 200 ms, and commands run two turns later."));
    ImGui::SameLine(0, px(2));
    options.classic = !small_button(tr("Auto"), !options.classic) && options.classic;
    readout::explain(
        tr("Turns as short as the worst link allows. Move the sliders, and watch it follow."));
    ImGui::SameLine(0, px(18));
    if (small_button(tr("Start over")) || options.peers != before.peers ||
        options.classic != before.classic) {
        start_over();
        lab->collect_frames();
    }
    return !leaving;
}

void LabUi::Parts::draw_network_row() {
    if (readout::fault_sliders(options.faults, px(130))) {
        lab->set_faults(options.faults);
    }
    ImGui::SameLine(0, px(18));
    ui::checkbox(tr("Prediction"), prediction);
    readout::explain(tr("Each peer draws its own soldiers ahead of the confirmed world. Turn it "
                        "off to feel the latency, and to see identical pictures."));
    ImGui::SameLine(0, px(18));
    if (bool wandering = lab->wandering(); ui::checkbox(tr("Peers give orders"), wandering)) {
        lab->set_wandering(wandering);
    }
}

void LabUi::Parts::draw_panels(const Wording& wording, float frame_ms, float height) {
    const auto count = static_cast<float>(panels.size());
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x - px(4) * (count - 1)) / count);
    for (std::size_t index = 0; index < panels.size(); ++index) {
        if (index > 0) {
            ImGui::SameLine(0, px(4));
        }
        ImGui::PushID(static_cast<int>(index));
        begin_pane("peer", {width, height});
        const NodePanel::Outcome outcome =
            panels[index].draw(*lab, wording, frame_ms, overlay == index);
        ImGui::EndChild();
        ImGui::PopID();
        if (outcome.toggled_overlay) {
            overlay = overlay == index ? std::nullopt : std::optional{index};
        }
        if (outcome.ordered && rate == 0) {
            rate = kFollowingRate;
            slowed_to_follow = true;
        }
    }
}

void LabUi::Parts::draw_desk(const Wording& wording) {
    const float trace_width = px(340);
    begin_pane("links", {px(230), 0});
    pane_heading(tr("Links: click one to cut it"),
                 tr("Dots are datagrams. With the clock slowed or stopped, click one to drop it."));
    draw_network_map(*lab, wording, !stopped && rate == 0);
    ImGui::EndChild();

    ImGui::SameLine(0, px(4));
    begin_pane("chart", {-trace_width - px(4), 0});
    pane_heading(tr("Turns and datagrams"),
                 tr("Time runs to the right. Each lane is one peer's turns, and each line a "
                    "datagram. Click one in flight to drop it."));
    draw_turn_chart(*lab, wording);
    ImGui::EndChild();

    ImGui::SameLine(0, px(4));
    begin_pane("story", {0, 0});
    draw_trace(*lab, wording);
    ImGui::EndChild();
}

LabUi::LabUi(Art& art, std::shared_ptr<const engine::Rules> rules)
    : parts_{std::make_unique<Parts>(Parts{.art = art, .rules = std::move(rules)})} {
    parts_->start_over();
}

LabUi::~LabUi() = default;

const Lab& LabUi::lab() const {
    return *parts_->lab;
}

bool LabUi::draw(const Window& window) {
    Parts& parts = *parts_;
    parts.run_clock();

    ui::apply_theme();
    const ImGuiStyle theme = ImGui::GetStyle();
    const readout::Style style;
    wear_colours_of(theme);
    ImGui::GetStyle().FramePadding = {px(9), px(3)};
    ImGui::GetStyle().ItemSpacing.y = px(4);
    const Rect area = window.area();
    ImGui::SetNextWindowPos({area.x, area.y});
    ImGui::SetNextWindowSize({area.width, area.height});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::Begin("lockstep lab", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushClipRect({area.x, area.y}, {area.x + area.width, area.y + area.height}, false);
    ui::draw_backing(ui::inset(area, -px(12)), ui::Backing::Oak);
    ImGui::PopClipRect();
    const bool staying = parts.draw_clock_row();
    parts.draw_network_row();

    const Wording wording{parts.lab->nodes().front().frame};
    const ImVec2 top = ImGui::GetCursorScreenPos();
    const float commentary_height = font(Font::Body)->FontSize + ImGui::GetStyle().ItemSpacing.y;
    const float height = ImGui::GetContentRegionAvail().y - px(kDeskHeightPx) - commentary_height;
    parts.draw_panels(wording, window.frame_work_ms(), height);
    ImGui::PushFont(font(Font::Body));
    readout::wrapped(commentary(*parts.lab, wording));
    ImGui::PopFont();
    parts.draw_desk(wording);
    ImGui::End();

    if (parts.overlay) {
        // Over the far side of the window, so that its own peer stays in sight.
        const float width = std::min(px(NetOverlay::kWidthPx), area.width - 2 * top.x);
        const bool on_left = *parts.overlay * 2 >= parts.panels.size();
        parts.panels[*parts.overlay].draw_overlay(*parts.lab,
                                                  {on_left ? top.x : area.width - top.x - width,
                                                   top.y, width, area.height - top.y - top.x});
    }
    return staying;
}

} // namespace cohort::game
