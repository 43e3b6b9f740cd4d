#include <list>

#include "engine/save/snapshot.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "game/base/files/files.hpp"
#include "game/match/live_match.hpp"
#include "game/records/resume_point.hpp"
#include "net/lobby/invite.hpp"
#include "net/socket/udp_socket.hpp"
#include "tests/game/online/anns_lobby.hpp"

namespace cohort::game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct PlayingAgain : AnnsLobby {
    /// Starts the match, and gives each one's entry to it, the host's first.
    std::vector<Admission> start_with(const std::vector<LobbyJob*>& guests) {
        EXPECT_TRUE(soon([&] {
            std::ranges::for_each(guests, [](LobbyJob* guest) { guest->set_ready(true); });
            ann->start();
            return ann->view().stage == Stage::Started;
        }));
        std::vector<Admission> admissions;
        for (LobbyJob* guest : guests) {
            EXPECT_TRUE(soon([&] { return guest->view().stage == Stage::Started; }));
            admissions.push_back(guest->admission().value());
        }
        admissions.insert(admissions.begin(), ann->admission().value());
        return admissions;
    }

    /// Plays the match up to `tick`, and leaves it. Returns each one's last frame.
    static std::vector<Frame> play_to(engine::Tick tick, std::vector<Admission> admissions) {
        std::list<LiveMatch> matches;
        for (Admission& admission : admissions) {
            matches.emplace_back(std::move(admission.entry), PeerOptions{}, admission.transport);
        }
        std::vector<Frame> frames;
        for (LiveMatch& live : matches) {
            Frame& frame = frames.emplace_back();
            EXPECT_TRUE(soon([&] {
                frame = live.match().frame();
                return frame.view && frame.view->tick >= tick;
            }));
        }
        return frames;
    }

    static void come_back(LobbyJob& guest) {
        guest.rematch();
        ASSERT_TRUE(soon([&] { return guest.view().stage != Stage::Connecting; }));
        ASSERT_EQ(guest.view().failure, "");
    }
};

TEST_F(PlayingAgain, ARematchKeepsPeopleTeamsOptionsAndTheCodeButNothingDrawnOrPlayed) {
    const auto bob = arrive("Bob");
    const auto cy = arrive("Cy");
    const auto di = arrive("Di");
    ASSERT_TRUE(ann->edit([](Plan& plan, net::MatchOptions& options) {
        add_idle_bot(plan, options);
        plan.setup.seats[1].team = 5;
        plan.setup.seats[2].team = 6;
        plan.setup.map = engine::MapType::River;
        options.kick_after = std::chrono::seconds{60};
    }));
    const LobbyView before = ann->view();
    play_to(4, start_with({bob.get(), cy.get(), di.get()}));

    ann->rematch();
    EXPECT_THAT(names_in(ann->view().plan->setup),
                ElementsAre("Ann", "Kept for Bob", "Kept for Cy", "Kept for Di", "Bot"));
    come_back(*cy);
    const auto eve = LobbyJob::join(online("Eve"), {before.invite}).value();
    ASSERT_TRUE(soon([&] { return eve->view().stage == Stage::Lobby; }));
    come_back(*bob);

    const LobbyView after = ann->view();
    const engine::MatchSetup& setup = after.plan->setup;
    EXPECT_THAT(names_in(setup), ElementsAre("Ann", "Cy", "Eve", "Bob", "Kept for Di", "Bot"));
    EXPECT_THAT((std::array{setup.seats[1].team, setup.seats[2].team, setup.seats[3].team}),
                ElementsAre(6, 0, 5));
    EXPECT_EQ(setup.seats[3].colour, before.plan->setup.seats[1].colour);
    EXPECT_FALSE(setup.seats[0].civilisation);
    EXPECT_EQ(setup.map, engine::MapType::River);
    EXPECT_EQ(after.options.kick_after, std::chrono::seconds{60});
    EXPECT_EQ(after.invite, before.invite);

    std::vector<Admission> second = start_with({cy.get(), eve.get(), bob.get()});
    EXPECT_EQ(first_tick(*second.back().entry.plan), 0);
    const Frame last = play_to(4, std::move(second)).back();
    EXPECT_THAT(names_in(*last.view->setup), ElementsAre("Ann", "Cy", "Eve", "Bob", "Bot"));
    EXPECT_EQ(last.seat.number, 4);
}

/// Ann's match has a password, which those who come back to it do not give again.
struct PlayingAgainAfterACrash : PlayingAgain {
    PlayingAgainAfterACrash() {
        ann.reset();
        ann = LobbyJob::host(with_password("Ann"), {plan_for(1)}).value();
        for (auto [guest, name] : {std::pair{&bob, "Bob"}, std::pair{&cy, "Cy"}}) {
            *guest = LobbyJob::join(with_password(name), {ann->view().address}).value();
            EXPECT_TRUE(soon([&lobby = **guest] { return lobby.view().stage == Stage::Lobby; }));
        }
        EXPECT_TRUE(ann->edit([](Plan& plan, net::MatchOptions& options) {
            add_idle_bot(plan, options);
            plan.setup.seats[0].team = 4;
            plan.setup.seats[2].team = 6;
            options.kick_after = std::chrono::seconds{1};
        }));
        before = ann->view();
        for (Admission& admission : start_with({bob.get(), cy.get()})) {
            matches.push_back(play(std::move(admission)));
        }
    }

    OnlineOptions with_password(const std::string& name) const {
        OnlineOptions someone = online(name);
        someone.password = "sesame";
        return someone;
    }

    static std::unique_ptr<LiveMatch> play(Admission admission) {
        return std::make_unique<LiveMatch>(std::move(admission.entry), PeerOptions{},
                                           std::move(admission.transport));
    }

    /// Only the data folder is left of the game, and the new one is told nothing.
    void restart(std::unique_ptr<LobbyJob>& game, std::size_t seat, const std::string& name,
                 bool port_taken = false) {
        std::unique_ptr<LiveMatch>& live = matches.at(seat - 1);
        ASSERT_TRUE(soon([&] { return live->match().frame().view != nullptr; }));
        const std::uint16_t port = game->view().port;
        live.reset();
        game.reset();
        const auto squatter =
            port_taken ? net::UdpSocket::open(port, net::Reach::ThisMachine) : nullptr;
        game =
            LobbyJob::join({.local = true, .folder = homes / name}, {.only_rejoin = true}).value();
        ASSERT_TRUE(soon([&] { return game->view().stage != Stage::Connecting; }));
        live = play(game->admission().value());
        ASSERT_TRUE(soon([&] { return live->match().frame().view != nullptr; }));
    }

    void expect_the_same_lobby() {
        matches.clear();
        ann->rematch();
        ASSERT_TRUE(ann->view().hosting);
        come_back(*bob);
        come_back(*cy);
        const LobbyView after = ann->view();
        EXPECT_THAT(names_in(after.plan->setup), ElementsAre("Ann", "Bob", "Cy", "Bot"));
        EXPECT_EQ(encode(*after.plan), encode(*before.plan));
        EXPECT_EQ(after.options.kick_after, std::chrono::seconds{1});
        EXPECT_THAT(arrive("Eve")->view().failure, HasSubstr("needs a password"));
        play_to(4, start_with({bob.get(), cy.get()}));
    }

    std::unique_ptr<LobbyJob> bob;
    std::unique_ptr<LobbyJob> cy;
    LobbyView before;
    std::vector<std::unique_ptr<LiveMatch>> matches;
};

TEST_F(PlayingAgainAfterACrash, TheHostOpensTheSameLobbyUnderTheSameCode) {
    restart(ann, 1, "Ann");
    expect_the_same_lobby();
    EXPECT_EQ(ann->view().invite, before.invite);
}

TEST_F(PlayingAgainAfterACrash, TheGuestsFindAHostWhosePortHasChanged) {
    restart(ann, 1, "Ann", true);
    EXPECT_NE(ann->view().port, before.port);
    expect_the_same_lobby();
}

TEST_F(PlayingAgainAfterACrash, AGuestKeepsTheirNameAndThePassword) {
    restart(cy, 3, "Cy");
    expect_the_same_lobby();
}

TEST_F(PlayingAgainAfterACrash, AGuestWhoseGameEndedWithTheMatchIsAskedNothingAtTheRematch) {
    matches.clear();
    bob.reset();
    ann->rematch();
    const auto call = [&] {
        bob = LobbyJob::join(online("Bob"), {ann->view().address}).value();
        EXPECT_TRUE(soon([&] { return bob->view().stage != Stage::Connecting; }));
        return std::exchange(bob, nullptr)->view().failure;
    };
    EXPECT_EQ(call(), "");
    ann->renew_code();
    EXPECT_THAT(call(), HasSubstr("needs a password"));
}

TEST_F(PlayingAgainAfterACrash, NoDataFolderHoldsThePassword) {
    int tokens = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{homes.path()}) {
        tokens += entry.path().filename() == "token" ? 1 : 0;
        EXPECT_THAT(read_file(entry, 1 << 24).value_or(""), testing::Not(HasSubstr("sesame")));
    }
    EXPECT_EQ(tokens, 3);
}

TEST_F(PlayingAgainAfterACrash, AReturnedPlayerPassesASpectatorOnToOneWhoKnowsThePassword) {
    restart(cy, 3, "Cy");
    const Joining through_cy{"127.0.0.1:" + std::to_string(cy->view().port), true};
    const auto try_with = [&](const std::string& password) {
        OnlineOptions eye = online("Eye");
        eye.password = password;
        auto lobby = LobbyJob::join(eye, through_cy).value();
        EXPECT_TRUE(soon([&] { return lobby->view().stage != Stage::Connecting; }));
        return lobby;
    };
    ASSERT_TRUE(soon([&] { return matches[2]->match().status().phase == net::Phase::Playing; }));
    EXPECT_EQ(try_with("barley")->view().failure, "the password is wrong");
    // Whichever player's game judged it, the host hears.
    std::string heard;
    EXPECT_TRUE(soon([&] {
        for (const Notice& notice : matches[0]->match().frame().notices) {
            heard += notice.text;
        }
        return heard.find("wrong password") != std::string::npos;
    }));
    const auto eye = try_with("sesame");
    const auto watching = play(eye->admission().value());
    EXPECT_TRUE(soon([&] { return watching->match().frame().view != nullptr; }));
}

TEST_F(PlayingAgainAfterACrash, AReturnedHostAdmitsNewPeopleOnceItHasTypedThePasswordAgain) {
    restart(ann, 1, "Ann");
    matches.clear();
    ann->rematch();
    come_back(*bob);
    EXPECT_EQ(ann->view().admission_mode, LobbyView::AdmissionMode::PasswordForgotten);
    const auto call = [&] {
        auto di = LobbyJob::join(with_password("Di"), {ann->view().invite}).value();
        EXPECT_TRUE(soon([&] { return di->view().stage != Stage::Connecting; }));
        return di->view().failure;
    };
    EXPECT_THAT(call(), HasSubstr("must type the password again"));
    ann->set_password("sesame");
    EXPECT_EQ(call(), "");
}

TEST_F(PlayingAgain, ANewCodeLastsThroughARematchAndAnotherLobbyHasAnother) {
    const auto secret_in = [](const std::string& code) {
        return std::get<net::Invite>(net::read_invite(code)).secret.value();
    };
    const auto bob = arrive("Bob");
    const std::string first = ann->view().invite;
    ann->renew_code();
    const std::string second = ann->view().invite;
    EXPECT_NE(secret_in(second), secret_in(first));
    play_to(4, start_with({bob.get()}));
    ann->rematch();
    come_back(*bob);
    EXPECT_EQ(ann->view().invite, second);

    ann.reset();
    ann = LobbyJob::host(online("Ann"), {plan_for(1)}).value();
    EXPECT_NE(secret_in(ann->view().invite), secret_in(second));
}

TEST_F(PlayingAgain, APlayerCannotWatchTheirOwnMatchFromItsLobbyOrLater) {
    const auto watch_as = [&](const std::string& name) {
        auto eye = LobbyJob::join(online(name), {ann->view().invite, true}).value();
        EXPECT_TRUE(soon([&] { return eye->view().stage != Stage::Connecting; }));
        return eye;
    };
    EXPECT_THAT(watch_as("Ann")->view().failure, HasSubstr("you have a seat"));
    const auto early = watch_as("Bob");
    EXPECT_EQ(early->view().stage, Stage::Lobby);
    const auto bob = arrive("Bob");
    std::list<LiveMatch> matches;
    for (Admission& admission : start_with({bob.get()})) {
        matches.emplace_back(std::move(admission.entry), PeerOptions{}, admission.transport);
    }
    ASSERT_TRUE(soon([&] { return early->view().stage != Stage::Lobby; }));
    EXPECT_THAT(early->view().failure, HasSubstr("you have a seat"));
    EXPECT_THAT(watch_as("Bob")->view().failure, HasSubstr("you have a seat"));
    EXPECT_EQ(watch_as("Cy")->view().stage, Stage::Started);
}

TEST_F(PlayingAgain, ASavedMatchGivesEveryoneTheirOldSeatAndItsRematchStartsAfresh) {
    constexpr engine::Tick kSavedAt = 200;
    Plan plan = plan_for(4);
    plan.setup.seats[0].controller = engine::Controller::Bot;
    plan.setup.seats[0].bot = "idle";
    plan.setup.seats[1].name = "Bob";
    plan.setup.seats[2].name = "Cy";
    engine::World world = engine::start_world(plan.rules, plan.setup);
    for (engine::Events events; world.tick < kSavedAt;) {
        engine::step(world, {}, events);
    }
    plan.resumed = std::make_shared<const ResumePoint>(
        ResumePoint{.tick = kSavedAt, .world = engine::save_world(world), .seat = {4}});
    ann.reset();
    ann = LobbyJob::host(online("Ann"), {plan}).value();

    const auto cy = arrive("Cy");
    EXPECT_THAT(names_in(cy->view().plan->setup), ElementsAre("Player 1", "Bob", "Cy", "Ann"));
    EXPECT_THAT(ann->edit(add_idle_bot).error().message, HasSubstr("saved match"));
    const std::vector<Frame> frames = play_to(kSavedAt + 4, start_with({cy.get()}));
    EXPECT_EQ(frames[0].seat.number, 4);
    EXPECT_EQ(frames[1].seat.number, 3);

    ann->rematch();
    come_back(*cy);
    EXPECT_FALSE(cy->view().plan->resumed);
    EXPECT_THAT(names_in(cy->view().plan->setup), ElementsAre("Ann", "Cy", "Player 1"));
}

} // namespace
} // namespace cohort::game
