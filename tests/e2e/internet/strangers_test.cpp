#include "tests/e2e/internet/homes.hpp"

namespace cohort::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Strangers : NeedsInternet {
    const Arguments to_ann{Internet::kServer};
    const Arguments watching = Arguments{"--spectate"} + until_second(1);
};

TEST_F(Strangers, WhoeverFindsAHostsPortNeedsItsCodeToPlayOrToWatch) {
    const Internet internet;
    for (const Arguments& shape : {Arguments{}, Arguments{"--star"}}) {
        Game ann{host_for(2, shape), internet.on("server")};
        const std::string code = ann.await_line("invite: ");
        Game eve{join_as("Eve", to_ann), internet.on("b1")};
        expect_refusal(eve, 1, "you need the invite code");
        ann.await_words("\"Eve\" was refused");

        Game amy{join_as("Amy", {code}), internet.on("a1")};
        amy.await_line("Entering the match");
        Game spy{join_as("Spy", to_ann + watching), internet.on("b1")};
        expect_refusal(spy, 1, "you need the invite code");
        // Next door to a guest is not next door to the host.
        Game housemate{join_as("Hal", watching), internet.on("a2")};
        expect_refusal(housemate, 1, "you need the invite code");

        Game eye{join_as("Eye", Arguments{code} + watching), internet.on("b1")};
        EXPECT_EQ(eye.wait(), 0) << eye.errors();
        ann.signal(SIGTERM);
        EXPECT_EQ(ann.report().at("net").at("spectators"), nlohmann::json::array({"Eye"}));
    }
}

TEST_F(Strangers, AnOpenLobbyTakesThemButStillAsksForItsPassword) {
    const Internet internet;
    Game ann{host_for(2, Arguments{"--open", "--password", "sesame"}), internet.on("server")};
    Game eve{join_as("Eve", {ann.await_line("invite: ")}), internet.on("b1")};
    expect_refusal(eve, 1, "needs a password");
    ann.signal(SIGTERM);
    ann.wait();

    Game open{host_for(2, {"--open"}), internet.on("server")};
    open.await_line("invite: ");
    Game bob{join_as("Bob", to_ann + until_second(1)), internet.on("b1")};
    EXPECT_EQ(bob.wait(), 0) << bob.errors();
}

TEST_F(Strangers, TheCodeOfAnEarlierLobbyOnTheSameServerAdmitsNobody) {
    const Internet internet;
    const Server server{internet};
    const Arguments unlisted = kOnServer + Arguments{"--unlisted", "--on-server"};
    Game earlier{host_for(2, unlisted), internet.on("a1")};
    const std::string old_code = earlier.await_line("invite: ");
    earlier.signal(SIGTERM);
    earlier.wait();

    Game ann{host_for(2, unlisted), internet.on("a1", earlier.home())};
    const std::string code = ann.await_line("invite: ");
    Game eve{join_as("Eve", {old_code}), internet.on("b1")};
    expect_refusal(eve, 1, "not this lobby's present one");

    Game bob{join_as("Bob", {code}), internet.on("b1")};
    bob.await_line("Entering the match");
    Game spy{join_as("Spy", Arguments{old_code} + watching), internet.on("b2")};
    expect_refusal(spy, 1, "not this lobby's present one");
    Game eye{join_as("Eye", Arguments{code} + watching), internet.on("b2")};
    EXPECT_EQ(eye.wait(), 0) << eye.errors();
    EXPECT_THAT(ann.output(), Not(HasSubstr("Eve has joined")));
}

} // namespace
} // namespace cohort::test
