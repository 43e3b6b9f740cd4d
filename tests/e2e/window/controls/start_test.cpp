#include <gmock/gmock.h>

#include "tests/e2e/player/player.hpp"

namespace cohort::test {
namespace {

TEST(Start, TwoClicksLeadToATownThatTrainsAVillager) {
    Player ann{{"--local"}};
    ann.press("Single player");
    ann.press("Start");
    ann.await_match();
    const std::size_t before = ann.units("villager").size();

    ann.tap(SDL_SCANCODE_H);
    ann.press("villager");
    ann.until([&] { return ann.units("villager").size() > before; });
    ann.screenshot("start");
    EXPECT_THAT(ann.clipped(), testing::IsEmpty());
    EXPECT_EQ(ann.quit(), 0);
}

} // namespace
} // namespace cohort::test
