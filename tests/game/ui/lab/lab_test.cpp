#include "game/ui/lab/lab.hpp"

#include <gmock/gmock.h>
#include <imgui.h>

#include "engine/view/view.hpp"
#include "game/render/drawing/art.hpp"
#include "game/ui/lab/commentary.hpp"
#include "game/ui/lab/lab_ui.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/support/unseen_window.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr net::Seat kFirst = net::seat_at(1);
constexpr net::Seat kSecond = net::seat_at(2);
constexpr net::Seat kThird = net::seat_at(3);
constexpr engine::Vec kClearing = engine::centre_of(engine::Tile{21, 21});

/// A lab whose match is under way.
struct RunningLab : Lab {
    explicit RunningLab(const LabOptions& options = {}) : Lab{engine::shipped_rules(), options} {
        watch(3s);
    }

    /// Runs it as the screen does, collecting frames. Stops early, with true, once `done`.
    bool watch(net::Duration duration, const std::function<bool()>& done = [] { return false; }) {
        for (const net::Time end = now() + duration; now() < end && !done();) {
            run_for(20ms);
            collect_frames();
        }
        return done();
    }
    [[nodiscard]] std::string said() const {
        return commentary(*this, Wording{node(kFirst).frame});
    }
    [[nodiscard]] bool all_agree() const {
        return std::ranges::all_of(nodes(),
                                   [&](const LabNode& s) { return hash_agrees(s.seat) == true; });
    }
};

TEST(Lab, TwoToFourPeersPlayWithEqualHashes) {
    for (int peers = LabOptions::kFewestPeers; peers <= LabOptions::kMostPeers; ++peers) {
        RunningLab lab{{.peers = peers, .classic = peers != 3}};
        lab.watch(3s);
        ASSERT_EQ(std::ssize(lab.nodes()), peers);
        EXPECT_TRUE(lab.all_agree());
        for (const LabNode& node : lab.nodes()) {
            EXPECT_GT(node.status.latency.count, 0U) << "it gives orders of its own";
            EXPECT_GT(node.frame.view->tick, 100);
        }
    }
}

TEST(Lab, AStepIsOneTurnOnEveryPeer) {
    RunningLab lab;
    lab.step_turn();
    for (int step = 0; step < 5; ++step) {
        const net::TurnNumber turn = lab.node(kFirst).status.turn;
        lab.step_turn();
        for (const LabNode& node : lab.nodes()) {
            EXPECT_EQ(node.status.turn, turn + 1);
        }
    }
}

TEST(Lab, FollowsACommandFromClickToExecution) {
    RunningLab lab;
    lab.order(kSecond, kClearing);
    lab.watch(1s);

    const CommandTrace& trace = lab.trace().value();
    EXPECT_EQ(trace.stamp, trace.given_in + 2);
    EXPECT_LE(trace.sent.value() - trace.given, 210ms);
    EXPECT_EQ(trace.arrived[kFirst].value() - *trace.sent, 60ms);
    for (const LabNode& node : lab.nodes()) {
        EXPECT_NEAR(net::to_ms(trace.ran[node.seat].value() - *trace.sent), 200, 70);
    }
    const auto steps = describe_trace(lab, Wording{lab.node(kFirst).frame});
    ASSERT_EQ(steps.size(), 4U);
    EXPECT_EQ(steps[2].words, "It reaches Blue, Yellow.");
    EXPECT_THAT(steps[3].words, HasSubstr("runs it on Blue, Red, Yellow"));
}

TEST(Lab, ADroppedDatagramIsSentAgain) {
    RunningLab lab{{.peers = 2}};
    lab.order(kFirst, kClearing);
    ASSERT_TRUE(lab.watch(1s, [&] { return lab.trace()->sent.has_value(); }));
    const Hop carrier = *std::ranges::find(lab.hops(), true, &Hop::followed);
    EXPECT_TRUE(lab.drop(carrier.id));
    EXPECT_FALSE(lab.drop(carrier.id));
    lab.watch(2s);
    EXPECT_GT(lab.trace()->arrived[kSecond].value(), carrier.arrives);
    EXPECT_TRUE(lab.trace()->ran[kSecond]);
    EXPECT_TRUE(lab.all_agree());
}

TEST(Lab, PeersTalkRoundACutLink) {
    RunningLab lab;
    lab.set_cut(kFirst, kSecond, true);
    lab.set_cut(kSecond, kFirst, true);
    lab.watch(2 * Lab::kKickAfter);
    EXPECT_EQ(lab.said(), "Blue cannot reach Red, so it talks through Yellow. Nobody is kicked.");
    EXPECT_EQ(lab.node(kFirst).status.members.size(), 3);
}

TEST(Lab, APeerThatIsCutOffComesBackByItselfWhenALinkIsMended) {
    for (const int peers : {2, 3}) {
        RunningLab lab{{.peers = peers}};
        const auto cut_off_first = [&](bool cut) {
            for (const net::Seat other : {kSecond, kThird}) {
                lab.set_cut(kFirst, other, cut);
                lab.set_cut(other, kFirst, cut);
            }
        };
        cut_off_first(true);
        lab.watch(2 * Lab::kKickAfter);
        EXPECT_TRUE(lab.node(kFirst).status.without_majority_for);
        EXPECT_EQ(lab.node(kSecond).status.members.contains(kFirst), peers == 2);
        cut_off_first(false);
        lab.watch(10s);
        EXPECT_EQ(lab.node(kSecond).status.members.size(), peers);
        EXPECT_FALSE(lab.node(kFirst).status.waiting);
        EXPECT_TRUE(lab.all_agree());
    }
}

TEST(Lab, ACrashedPeerIsAwaitedThenKickedAndRejoinsWhenRestarted) {
    RunningLab lab;
    lab.crash(kThird);
    lab.watch(2s);
    EXPECT_THAT(lab.said(), HasSubstr("without the bundle of Yellow"));
    lab.watch(Lab::kKickAfter);
    EXPECT_THAT(lab.said(), HasSubstr("dropped that peer"));

    lab.restart(kThird);
    ASSERT_TRUE(lab.watch(10s, [&] { return lab.node(kFirst).status.members.contains(kThird); }));
    lab.watch(2s);
    EXPECT_THAT(lab.said(), HasSubstr("Yellow fetched a snapshot"));
    EXPECT_TRUE(lab.all_agree());
}

TEST(Lab, ACorruptedPeerAloneIsMarkedAndThenRepaired) {
    RunningLab lab;
    lab.corrupt(kSecond);
    ASSERT_TRUE(lab.watch(3s, [&] { return lab.hash_agrees(kSecond) == false; }));
    EXPECT_EQ(lab.hash_agrees(kFirst), true);
    ASSERT_TRUE(lab.watch(5s, [&] { return lab.node(kSecond).status.repairs == 1; }));
    lab.watch(2s);
    EXPECT_TRUE(lab.all_agree());
    EXPECT_THAT(lab.said(), HasSubstr("Red loaded the right world"));
}

TEST(Lab, NothingBreaksWhenEveryoneIsDown) {
    RunningLab lab{{.peers = 2}};
    lab.order(kFirst, kClearing);
    lab.crash(kFirst);
    lab.crash(kSecond);
    lab.order(kSecond, kClearing);
    lab.corrupt(kSecond);
    lab.step_turn();
    EXPECT_THAT(lab.said(), HasSubstr("Every peer is down"));
    EXPECT_THAT(describe_trace(lab, Wording{Frame{}}).back().words, HasSubstr("never sent"));
    lab.restart(kFirst);
    EXPECT_TRUE(lab.watch(20s, [&] { return !lab.node(kFirst).alive(); }));
}

TEST(LabUi, HasNothingInImGuisOwnBlue) {
    const UnseenWindow window{1024, 600};
    Art art;
    LabUi screen{art, engine::shipped_rules()};
    for (int frame = 0; frame < 2; ++frame) {
        window.frame([&] { EXPECT_TRUE(screen.draw(*window)); });
    }
    ImGuiStyle stock;
    ImGui::StyleColorsDark(&stock);
    const ImDrawData& drawn = *ImGui::GetDrawData();
    ASSERT_GT(drawn.TotalVtxCount, 0);
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_SliderGrab}) {
        const ImU32 blue = ImGui::ColorConvertFloat4ToU32(stock.Colors[part]);
        for (int list = 0; list < drawn.CmdListsCount; ++list) {
            EXPECT_EQ(std::ranges::count(drawn.CmdLists[list]->VtxBuffer, blue, &ImDrawVert::col),
                      0);
        }
    }
}

TEST(LabUi, TakesOrdersStepsAndLeaves) {
    const UnseenWindow window{1024, 600};
    Art art;
    LabUi screen{art, engine::shipped_rules()};
    bool staying = true;
    const auto run_frames = [&] {
        for (int frame = 0; frame < 4 && staying; ++frame) {
            window.frame([&] { staying = screen.draw(*window); });
        }
    };
    UnseenWindow::push_key(SDL_SCANCODE_SPACE);
    run_frames();
    const net::Time stopped_at = screen.lab().now();
    UnseenWindow::push_click({512, 200});
    run_frames();
    EXPECT_EQ(screen.lab().trace().value().seat, kSecond);
    EXPECT_EQ(screen.lab().now(), stopped_at);

    UnseenWindow::push_key(SDL_SCANCODE_RIGHT);
    run_frames();
    EXPECT_TRUE(screen.lab().trace()->sent);
    UnseenWindow::push_key(SDL_SCANCODE_ESCAPE);
    run_frames();
    EXPECT_FALSE(staying);
}

} // namespace
} // namespace cohort::game
