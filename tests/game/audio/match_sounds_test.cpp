#include "game/audio/match_sounds.hpp"

#include <gmock/gmock.h>

#include "tests/engine/support/test_match.hpp"

namespace cohort::game {
namespace {

using engine::CommandType;
using engine::Seat;
using testing::Each;
using testing::Field;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr Seat kUs{1};
constexpr Seat kThem{2};

/// A match, and all that one seat has heard of it through a camera.
struct Listener {
    Listener() {
        camera.set_viewport({0, 0, 1280, 560});
        camera.look_at({40, 40});
    }

    void listen(int seconds, Seat seat = kUs) {
        for (int tick = 0; tick < seconds * engine::kTicksPerSecond; ++tick) {
            match.events.clear();
            match.run_ticks(1);
            Frame frame{.view = std::make_shared<engine::View>(match.view(seat))};
            frame.events = frame.view->events;
            const float now_s = static_cast<float>(frame.view->tick) / engine::kTicksPerSecond;
            std::ranges::copy(sounds.hear(frame, camera, now_s), std::back_inserter(cues));
        }
    }

    [[nodiscard]] std::vector<Cue> heard(Sound sound) const {
        std::vector<Cue> alike = cues;
        std::erase_if(alike, [&](const Cue& cue) { return cue.sound != sound; });
        return alike;
    }

    void set_to_chop(Seat seat, engine::Tile tree) {
        match.deposit("tree", tree);
        match.command({.type = CommandType::Gather,
                       .units = {match.spawn(seat, "villager", tree + engine::Tile{1, 0})},
                       .point = centre_of(tree)});
    }

    engine::TestMatch match{80, 80};
    Camera camera{80, 80};
    MatchSounds sounds;
    std::vector<Cue> cues;
};

TEST(MatchSounds, WorkIsHeardAStrokeAtATimeFromItsSideOfTheScreen) {
    Listener left;
    left.set_to_chop(kUs, {33, 47});
    left.listen(6);
    EXPECT_THAT(left.heard(Sound::Chop), SizeIs(testing::AllOf(testing::Ge(4), testing::Le(6))));
    EXPECT_THAT(left.heard(Sound::Chop), Each(Field(&Cue::pan, testing::Lt(-0.3F))));

    Listener middle;
    middle.set_to_chop(kUs, {39, 40});
    middle.listen(3);
    EXPECT_NEAR(middle.heard(Sound::Chop).at(0).pan, 0, 0.05);
    EXPECT_GT(middle.heard(Sound::Chop).at(0).gain, left.heard(Sound::Chop).at(0).gain);
}

TEST(MatchSounds, NothingComesOutOfTheFog) {
    for (const Seat seat : {kUs, kThem}) {
        Listener ear;
        ear.match.spawn(kUs, "villager", {5, 5});
        ear.set_to_chop(kThem, {40, 40});
        ear.match.command({.type = CommandType::Attack,
                           .units = {ear.match.spawn(kThem, "archer", {42, 42})},
                           .target = ear.match.spawn(engine::kNature, "boar", {44, 44})});
        ear.listen(4, seat);
        EXPECT_EQ(ear.cues.empty(), seat == kUs);
    }
}

TEST(MatchSounds, AFarFightSoundsTheHornOnceAndNothingElse) {
    Listener ear;
    ear.match.spawn(kUs, "swordsman", {5, 5}, 3);
    ear.match.spawn(kThem, "swordsman", {8, 5}, 3);
    ear.listen(8);
    EXPECT_THAT(ear.cues, testing::ElementsAre(Field(&Cue::sound, Sound::Alarm)));

    ear.camera.look_at({6, 5});
    ear.listen(25);
    EXPECT_THAT(ear.heard(Sound::Clash), Not(IsEmpty()));
    EXPECT_THAT(ear.heard(Sound::Fall), Not(IsEmpty()));
    EXPECT_THAT(ear.heard(Sound::Alarm), SizeIs(1));
}

TEST(MatchSounds, TheAmbienceIsThatOfTheExploredLandOnScreen) {
    Listener ear;
    for (int step = 0; step < 25; ++step) {
        ear.match.deposit("tree", {43 + step % 5, 33 + step / 5});
    }
    EXPECT_EQ(surroundings_of(ear.match.view(kUs), ear.camera).birds.level, 0);
    ear.match.spawn(kUs, "scout", {41, 39});
    const Surroundings around = surroundings_of(ear.match.view(kUs), ear.camera);
    EXPECT_GT(around.birds.level, 0.2F);
    EXPECT_GT(around.birds.pan, 0.05F);
    EXPECT_EQ(around.water.level, 0);
    EXPECT_EQ(around.fire.level, 0);
}

} // namespace
} // namespace cohort::game
