#include "net/session/failure_detector.hpp"

#include <gtest/gtest.h>

namespace cohort::net {
namespace {

constexpr Time kStart{};
constexpr Seat kAnn = seat_at(1);
constexpr Seat kBob = seat_at(2);
constexpr Seat kCy = seat_at(3);
constexpr Seat kDi = seat_at(4);

TEST(FailureDetector, SilenceCountsFromWhenEachSeatWasLastHeard) {
    FailureDetector detector{kStart, 10s, 500ms};
    detector.heard(kAnn, kStart + 1s);
    detector.heard(kBob, kStart + 4s);

    EXPECT_EQ(detector.silence(kStart + 5s, kAnn), 4s);
    EXPECT_EQ(detector.silence(kStart + 5s, kBob), 1s);
}

TEST(FailureDetector, AProcessThatStoodStillJudgesNobodyUntilItHasListenedAgain) {
    FailureDetector detector{kStart, 10s, 500ms};
    EXPECT_EQ(detector.look(kStart + 400ms), 0s);
    EXPECT_EQ(detector.look(kStart + 30s), 29600ms);

    EXPECT_FALSE(detector.may_judge(kStart + 31s, 10s));
    EXPECT_TRUE(detector.may_judge(kStart + 32s, 10s));
}

TEST(FailureDetector, KicksAreEitherOffOrLeaveALinkTimeToAnswer) {
    const FailureDetector off{kStart, 0s, 500ms};
    EXPECT_FALSE(off.may_judge(kStart + 1h, off.kick_after()));
    EXPECT_EQ((FailureDetector{kStart, 1ms, 500ms}.kick_after()), kContactWindow);
}

TEST(VoteTally, ItTakesMoreThanHalfWithTheAccusedCounted) {
    const SeatSet four{kAnn, kBob, kCy, kDi};
    VoteTally tally;
    tally.cast(kAnn, {kDi});
    tally.cast(kAnn, {kDi});
    tally.cast(kBob, {kDi, kCy});
    EXPECT_TRUE(tally.outvoted(four).empty());

    tally.cast(kCy, {kDi});
    EXPECT_EQ(tally.outvoted(four), SeatSet{kDi});
}

} // namespace
} // namespace cohort::net
