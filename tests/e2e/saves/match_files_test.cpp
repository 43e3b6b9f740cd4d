#include <csignal>

#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

const Arguments kSolo{"play", "--headless", "--bot", "normal", "--seed", "3", "--ai", "easy"};

struct MatchFiles : testing::Test {
    static void SetUpTestSuite() {
        const ScratchFolder scratch;
        played = Ran{kSolo + Arguments{"--seconds", "45", "--record", scratch / "m"}}.report();
        recorded = scratch.read("m");
    }

    static inline json played;
    static inline std::string recorded;
    ScratchFolder folder;
    std::string file = folder.write("match.cohort", recorded);
};

TEST_F(MatchFiles, AReplayVerifiesAndReportsWhatTheMatchDid) {
    Ran replay{{"replay", file, "--verify", "--headless"}};
    EXPECT_THAT(replay.output(), HasSubstr("stored hashes from 0:00 to 0:45 agree"));
    EXPECT_EQ(replay.errors(), "");
    for (const char* field : {"hashes", "units", "players", "seconds", "seat", "peak_units"}) {
        EXPECT_EQ(replay.report().at(field), played.at(field)) << field;
    }
}

TEST_F(MatchFiles, APartOfAReplayCanBeCopiedOut) {
    Ran part{{"replay", file, "--headless", "--from", "12", "--seconds", "33", "--record",
              folder / "part"}};
    EXPECT_EQ(expect_same_hashes(part.report(), played), 22);
    Ran copy{{"replay", folder / "part", "--verify"}};
    EXPECT_EQ(copy.report().at("hashes"), part.report().at("hashes"));
}

TEST_F(MatchFiles, AMatchIsLoadedOrTakenOverAndItsFileStaysAsItIs) {
    Ran loaded{
        {"play", "--headless", "--load", file, "--seconds", "50", "--record", folder / "on"}};
    EXPECT_EQ(expect_same_hashes(loaded.report(), played), 1);
    EXPECT_EQ(Ran({"replay", folder / "on", "--verify"}).report().at("hashes").size(), 50U);

    Ran taken{{"replay", file, "--headless", "--from", "20", "--seat", "2", "--bot", "hard",
               "--seconds", "30"}};
    EXPECT_EQ(taken.report().at("seat"), 2);
    EXPECT_EQ(taken.report().at("hashes").at("20"), played.at("hashes").at("20"));
    EXPECT_EQ(folder.read("match.cohort"), recorded);
}

TEST_F(MatchFiles, AMatchIsLoadedFromItsMiddleInAnotherSeatOrAgainstAnotherOpponent) {
    const Arguments load{"play", "--headless", "--load", file, "--from", "20", "--seconds", "45"};
    const json swapped = Ran{load + Arguments{"--seat", "2"}}.report();
    EXPECT_EQ(swapped.at("seat"), 2);
    EXPECT_FALSE(swapped.at("hashes").contains("19"));
    EXPECT_EQ(swapped.at("hashes").at("20"), played.at("hashes").at("20"));

    const auto script = folder.write("new.lua", "function think() error('I have taken over') end");
    EXPECT_THAT(Ran(load + Arguments{"--ai", script}).errors(), HasSubstr("I have taken over"));
}

TEST_F(MatchFiles, BadFilesAndFlagsAreRefusedWithTheirCause) {
    const auto refuses = [](const Arguments& arguments, const std::string& cause) {
        Game game{arguments + Arguments{"--headless"}};
        expect_refusal(game, 2, cause);
    };
    std::string damaged = recorded;
    damaged[damaged.size() - 100] ^= 1;
    refuses({"replay", folder.write("damaged", damaged), "--verify"}, "is damaged; --salvage");
    refuses({"play", "--load", folder.write("text", "Dear all,\n")}, "not a Cohort match file");
    refuses({"replay", folder.path()}, "cannot open");
    refuses({"host", "--local", "--load", folder / "missing"}, "No such file");
    refuses({"replay", file, "--verify", "--seat", "1"}, "cannot go with --seat");
    refuses({"replay", file, "--from", "46"}, "ends at 0:45");
    refuses({"play", "--load", file, "--record", file}, "write over");
    refuses({"play", "--load", file, "--map", "river"}, "--map cannot go with --load");
    refuses({"play", "--load", file, "--seat", "3"}, "no seat 3");
    refuses({"host", "--local", "--load", file, "--players", "2"}, "seats for 1 people");
    EXPECT_EQ(folder.read("match.cohort"), recorded);

    EXPECT_THAT(Ran({"replay", folder / "damaged", "--headless", "--salvage"}).errors(),
                HasSubstr("opens only up to 0:45"));
    const std::string cut = folder.write("cut", recorded.substr(0, recorded.size() - 100));
    EXPECT_THAT(Ran({"replay", cut, "--verify"}).errors(), HasSubstr("cut short"));
}

TEST_F(MatchFiles, AFullDiskWarnsOnceAndTheMatchGoesOn) {
    Ran game{kSolo + Arguments{"--seconds", "45", "--record", "/dev/full"}};
    EXPECT_THAT(game.errors(),
                testing::MatchesRegex("[^\n]*cannot be recorded[^\n]*space[^\n]*\n"));
    EXPECT_EQ(game.report().at("hashes"), played.at("hashes"));
}

TEST(Verify, FailsAndNamesTheMomentAtWhichTheRecordedWorldWasCorrupted) {
    const Ran ann{hosting(1, {"--speed", "400", "--fault", "desync=2", "--seconds", "4"})};
    Game replay{{"replay", ann.match_file(), "--verify"}};
    expect_refusal(replay, 1, "first differs from the file at tick 40 (0:02)");
}

TEST(Record, AHostAndAJoinerEachWriteTheMatchWhereTheyAreTold) {
    const ScratchFolder folder;
    const Arguments each{"--bot", "hard", "--seconds", "4", "--record"};
    Game ann{hosting(2, each + Arguments{folder / "ann", "--speed", "400"})};
    Seated bob{ann, "Bob", each + Arguments{folder / "bob"}};
    ASSERT_EQ(ann.wait(), 0) << ann.errors();
    ASSERT_EQ(bob.wait(), 0) << bob.errors();

    for (const auto& [name, seat] : {std::pair{"ann", 1}, {"bob", 2}}) {
        const json replayed = Ran{{"replay", folder / name, "--verify"}}.report();
        EXPECT_EQ(replayed.at("seat"), seat);
        EXPECT_EQ(expect_same_hashes(replayed, ann.report()), 4);
    }
}

TEST(SavedMatch, AKilledGuestHostsItsOwnFileAndEveryoneHasTheirOldSeat) {
    const Arguments bot{"--bot", "normal"};
    Game ann{hosting(3, bot + Arguments{"--speed", "200"})};
    Seated bob{ann, "Bob", bot};
    Seated cy{ann, "Cy", bot};
    watch_until(ann.address(), 3);
    Game* const all[]{&ann, &bob, &cy};
    // The spectator may have been ahead of this guest.
    ASSERT_TRUE(eventually([&] {
        Game replay{{"replay", cy.match_file(), "--verify"}};
        return replay.wait() == 0 && replay.report().at("seconds") >= 3;
    }));
    for (Game* game : all) {
        game->signal(SIGKILL);
        game->wait();
    }
    const fs::path file = cy.match_file();
    const json saved = Ran{{"replay", file, "--verify"}}.report();
    const Arguments until =
        bot + Arguments{"--seconds", std::to_string(saved.at("seconds").get<int>() + 3)};

    Game host{Arguments{"host", "--local", "--headless", "--port", "0", "--load", file} + until,
              {.home = cy.home()}};
    Seated second{host, "Robert", until, {.home = bob.home()}};
    Game first{joining(host.address(), "Ann", until)};
    for (Game* game : std::initializer_list<Game*>{&host, &second, &first}) {
        EXPECT_EQ(game->wait(), 0) << game->errors();
        EXPECT_GE(expect_same_hashes(game->report(), host.report()), 3);
        EXPECT_EQ(game->report().at("net").at("desyncs"), 0);
        expect_same_hashes(game->report(), saved);
    }
    EXPECT_EQ(host.report().at("seat"), 3);
    EXPECT_EQ(second.report().at("seat"), 2) << "known by the key in his data folder";
    EXPECT_EQ(first.report().at("seat"), 1) << "known by her name";
    EXPECT_GE(
        expect_same_hashes(Ran{{"replay", first.match_file(), "--verify"}}.report(), host.report()),
        3);
}

} // namespace
} // namespace cohort::test
