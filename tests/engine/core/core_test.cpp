#include "engine/core/grid.hpp"
#include "engine/core/inline_vector.hpp"
#include "engine/core/seat.hpp"
#include "engine/serial/dump.hpp"
#include "engine/serial/hasher.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"

#include <gmock/gmock.h>

namespace cohort::engine {
namespace {

using Bytes = std::vector<std::uint8_t>;

TEST(Fixed, RoundsAsItsNamesSay) {
    const Fixed minus_one_and_a_half = Fixed::from_ratio(-3, 2);
    EXPECT_EQ(minus_one_and_a_half.floor(), -2);
    EXPECT_EQ(minus_one_and_a_half.ceil(), -1);
    EXPECT_EQ(mul_floor(Fixed{-1}, kHalfTile), Fixed{-1});
    EXPECT_EQ(mul_trunc(Fixed{-1}, kHalfTile), Fixed{0});
    EXPECT_EQ(div_ceil(7, 2), 4);
    EXPECT_EQ(div_round(-7, 2), -4);
    EXPECT_EQ(div_round(4, 3), 1);
}

TEST(Fixed, TheSquareRootIsExactAtEverySize) {
    Random random{1};
    for (int trial = 0; trial < 20'000; ++trial) {
        const std::uint64_t root = (random.next() >> (32 + trial % 32)) | 1U;
        ASSERT_EQ(isqrt(root * root), root);
        ASSERT_EQ(isqrt(root * root - 1), root - 1);
    }
    EXPECT_EQ(isqrt(UINT64_MAX), UINT32_MAX);
}

TEST(Vec, LengthsHoldAcrossTheLargestMap) {
    EXPECT_EQ(distance(corner_of({0, 1'024}), corner_of({768, 0})), Fixed::from_int(1'280));
    EXPECT_EQ(with_length(corner_of({-300, 400}), Fixed::from_int(5)), corner_of({-3, 4}));
}

TEST(Vec, FacingsTurnFromXTowardsY) {
    std::uint8_t facing = 0;
    for (const Tile way : {Tile{5, 2}, Tile{5, 3}, Tile{0, 1}, Tile{-1, 1}, Tile{-5, -2},
                           Tile{-1, -1}, Tile{2, -5}, Tile{3, -5}}) {
        EXPECT_EQ(facing_of(corner_of(way)), facing++);
    }
}

TEST(Random, FollowsSplitMix64AndCoversItsRange) {
    Random random;
    EXPECT_EQ(random.next(), 0xE220'A839'7B1D'CDAFU);
    std::array<int, 5> counts{};
    for (int draw = 0; draw < 5'000; ++draw) {
        ++counts.at(random.between(-2, 2) + 2);
    }
    EXPECT_THAT(counts, testing::Each(testing::Gt(900)));
}

TEST(Grid, CopiesShareUntilOneChangesAndTheHashFollowsTheCells) {
    Grid<std::uint8_t> grid{4, 4};
    grid.set({1, 2}, 7);
    Grid<std::uint8_t> copy = grid;
    EXPECT_EQ(copy.cells().data(), grid.cells().data());

    copy.set({1, 2}, 0);
    copy.set({2, 1}, 7);
    EXPECT_EQ(grid[Tile(1, 2)], 7);
    EXPECT_NE(copy.content_hash(), grid.content_hash());
    copy.set({2, 1}, 0);
    copy.set({1, 2}, 7);
    EXPECT_EQ(copy.content_hash(), grid.content_hash());
}

enum class Mood : std::uint8_t { Calm, Cross, Count };

struct Sample {
    std::int32_t number = 0;
    Mood mood = Mood::Calm;
    Seat seat;
    InlineVector<std::uint16_t, 2> few;
    std::optional<Tile> place;
    std::string text;
    Grid<std::uint8_t> grid;

    static void fields(auto& self, auto& field) {
        field("number", self.number);
        field("mood", self.mood);
        field("seat", self.seat);
        field("few", self.few);
        field("place", self.place);
        field("text", self.text);
        field("grid", self.grid);
    }
};

Sample full_sample() {
    Sample sample{INT32_MIN, Mood::Cross, Seat{8}, {}, Tile{-1, 300}, "森", {2, 1}};
    sample.few.push_back(UINT16_MAX);
    sample.grid.set({1, 0}, 9);
    return sample;
}

TEST(Serial, WhatIsLoadedHashesAndDumpsLikeWhatWasSaved) {
    Sample loaded;
    ASSERT_TRUE(serial::from_bytes(serial::to_bytes(full_sample()), loaded));
    EXPECT_EQ(serial::hash_of(loaded), serial::hash_of(full_sample()));
    EXPECT_EQ(serial::dump(loaded), serial::dump(full_sample()));
    EXPECT_NE(serial::hash_of(loaded), serial::hash_of(Sample{}));
}

TEST(Serial, TheByteFormatIsFixed) {
    EXPECT_EQ(serial::to_bytes(Tile{-1, 300}), (Bytes{0x01, 0xD8, 0x04}));
}

TEST(Serial, AFaultNamesItsField) {
    const auto failed_field = [](const Bytes& bytes) {
        Sample sample;
        serial::Reader reader{bytes};
        reader("", sample);
        return std::string{reader.failed_field()};
    };
    EXPECT_EQ(failed_field({0xFF, 0xFF, 0xFF, 0xFF, 0x7F}), "number");
    EXPECT_EQ(failed_field({0, 2}), "mood");
    EXPECT_EQ(failed_field({0, 0, 9}), "seat");
    EXPECT_EQ(failed_field({0, 0, 0, 3, 1, 1, 1}), "few");
    EXPECT_EQ(failed_field({0, 0, 0, 0, 2}), "place");
    EXPECT_EQ(failed_field({0, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0x7F}), "text");
    EXPECT_EQ(failed_field({0, 0, 0, 0, 0, 0, 2, 2, 0}), "grid");
}

TEST(Serial, TheFirstDifferenceIsNamedWithBothValues) {
    Sample other = full_sample();
    other.place->y = 4;
    other.text = "later";
    const auto difference =
        serial::first_difference(serial::dump(full_sample()), serial::dump(other));

    EXPECT_THAT(difference, testing::Optional(testing::FieldsAre("place.y", "300", "4")));
    EXPECT_EQ(serial::first_difference(serial::dump(other), serial::dump(other)), std::nullopt);
}

} // namespace
} // namespace cohort::engine
