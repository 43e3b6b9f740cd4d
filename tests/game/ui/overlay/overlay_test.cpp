#include <gmock/gmock.h>
#include <imgui.h>

#include "game/ui/lab/lab.hpp"
#include "game/ui/overlay/net_overlay.hpp"
#include "game/ui/overlay/readouts.hpp"
#include "game/ui/overlay/timeline.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/support/unseen_window.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr net::Seat kOwn = net::seat_at(1);
constexpr net::Seat kOther = net::seat_at(2);
constexpr net::Seat kLost = net::seat_at(3);

TEST(Overlay, SumsASessionUpInOneLine) {
    const net::SessionStatus status{
        .turn = 412,
        .pace = net::kClassicPace,
        .latency = {.count = 3, .mean_ms = 301.2},
        .stalls = 2,
        .peers = {{.seat = kOther, .member = true, .link = {.rtt = 48ms}, .loss = 0.031},
                  {.seat = kLost, .link = {.rtt = 900ms}, .loss = 1}}};
    EXPECT_EQ(Wording{Frame{}}.summary(status),
              "Turn 412 · 200 ms + 2 · latency 301 ms · round trip 48 ms · loss 3% · stalls 2");
}

TEST(Overlay, ShowsWhoIsMissingWhoStalledTheMatchAndWhyTheyWereKicked) {
    Lab lab{engine::shipped_rules(), {}};
    lab.run_for(2s);
    lab.collect_frames();
    const Wording wording{lab.node(kOwn).frame};
    const net::SessionStatus& status = lab.node(kOwn).status;
    const auto cell = [&](net::TurnNumber turn, net::Seat seat) {
        return timeline_cell(
            status, *std::ranges::find(status.timeline, turn, &net::TimelineTurn::turn), seat);
    };
    EXPECT_EQ(wording.trouble(status), "");
    lab.crash(kLost);
    lab.run_for(2s);
    EXPECT_THAT(wording.trouble(status), testing::StartsWith("waiting for Yellow, 1."));
    EXPECT_EQ(cell(status.turn - 1, kLost), TimelineCell::OnTime);
    EXPECT_EQ(cell(status.turn, kLost), TimelineCell::Missing);
    EXPECT_EQ(cell(status.turn, kOther), TimelineCell::Early);

    lab.run_for(Lab::kKickAfter);
    EXPECT_EQ(cell(status.turn - 1, kLost), TimelineCell::Absent);
    EXPECT_THAT(wording.stall(status.recent_stalls.back()),
                testing::EndsWith(" ms for Yellow (link)"));
    EXPECT_EQ(wording.note(status.log.back().note), "Yellow kicked: silent");
    EXPECT_EQ(wording.route(status.peers.back()), "absent");
}

TEST(Overlay, GraphsKeepSpikesAndRatesSurviveARejoin) {
    History history;
    net::SessionStatus status{.peers = {{.seat = kOther, .member = true}}};
    for (int frame = 0; frame <= 20 * 60; ++frame) {
        // The link is replaced after 19.5 s, and counts from zero again.
        status.peers[0].link.bytes_sent = 50 * (frame < 1170 ? frame : frame - 1170);
        history.record(status, {}, frame == 1001 ? 80.0f : 5.0f, frame / 60.0);
        if (frame == 600) {
            EXPECT_NEAR(history.peer(kOther).sent_per_second, 3000, 1);
        }
    }
    EXPECT_EQ(history.frame_ms().size(), History::kSamples);
    EXPECT_EQ(std::ranges::count(history.frame_ms(), 80.0f), 1);
    EXPECT_LE(history.peer(kOther).sent_per_second, 3001);
    EXPECT_EQ(readout::round_top(130), 200);
    EXPECT_EQ(readout::round_top(0.5f), 0.5f);
}

TEST(Overlay, ItsSlidersSpoilTheLinkAndItCollapsesAndMoves) {
    const UnseenWindow window;
    Lab lab{engine::shipped_rules(), {}};
    lab.run_for(2s);
    lab.collect_frames();
    const LabNode& node = lab.node(kOwn);
    NetOverlay overlay;
    const auto drawn_height = [&] {
        for (int frame = 0; frame < 5; ++frame) {
            window.frame(
                [&] { overlay.draw(*node.peer, node.status, node.frame, window->area()); });
        }
        const Image picture = window->picture();
        int height = 0;
        while (picture.at(3, height) != kOpaque) {
            ++height;
        }
        return static_cast<float>(height);
    };
    const float open_height = drawn_height();
    EXPECT_LT(open_height, 480) << "it clears the panels at the bottom of the screen";

    UnseenWindow::push_click({140, open_height - 15});
    drawn_height();
    EXPECT_GT(node.peer->faults().delay, 50ms);
    UnseenWindow::push_click({16, 14});
    EXPECT_LT(drawn_height(), 36);

    SDL_Event press{
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 100, .y = 14}};
    UnseenWindow::push_motion({100, 14});
    SDL_PushEvent(&press);
    UnseenWindow::push_motion({100, 5000});
    EXPECT_EQ(drawn_height(), 0);
    EXPECT_NE(window->picture().at(3, 710), kOpaque) << "it is dragged, but never off the screen";
}

} // namespace
} // namespace cohort::game
